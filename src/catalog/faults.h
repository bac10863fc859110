// A catalog without faults can be evaluated on every chip: all names exist there, all units agree, and no
// metric depends on itself.
#pragma once

#include <string>
#include <vector>

#include "catalog/catalog.h"

namespace ridge {

// One line for each fault, with its file, its metric and the chips it occurs on.
std::vector<std::string> find_faults(const Catalog& catalog);

}  // namespace ridge
