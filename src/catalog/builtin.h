// The catalogs that were checked and embedded when Ridge was built: one for each folder under metrics/.
#pragma once

#include <span>
#include <string_view>

#include "catalog/archive.h"

namespace ridge {

struct BuiltinCatalog {
  std::string_view vendor;
  std::string_view archive;
  std::string_view known_names;  // For KnownNames.

  Catalog load() const { return restore_catalog(archive); }
};

std::span<const BuiltinCatalog> builtin_catalogs();

}  // namespace ridge
