// The output of `metrics list` and `metrics show`.
#pragma once

#include <span>

#include "analysis/explanation.h"
#include "render/output.h"

namespace ridge {

void render_metric_list(Output& output, const Style& style, const Catalog& catalog,
                        std::span<const MetricTable> tables);
void render_explanation(Output& output, const Style& style, const Explanation& explanation,
                        const Notes& notes);

}  // namespace ridge
