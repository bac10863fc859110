// The catalog as bytes that load far faster than TOML. Only the build that wrote them reads them.
#pragma once

#include <string>
#include <string_view>

#include "catalog/catalog.h"

namespace ridge {

std::string archive_catalog(const Catalog& catalog);
Catalog restore_catalog(std::string_view archive);

}  // namespace ridge
