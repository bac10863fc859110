// The output of `metrics check`. Text lists only the unknown names; CSV and JSON have all.
#pragma once

#include <span>
#include <string_view>

#include "analysis/name_check.h"
#include "render/output.h"

namespace ridge {

void render_name_check(Output& output, const Style& style, std::string_view chip,
                       std::span<const CheckedName> names);

}  // namespace ridge
