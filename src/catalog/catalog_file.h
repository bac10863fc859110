// Reads metric files into a catalog. Unknown fields and repeated keys are errors, so a typo cannot hide.
#pragma once

#include <span>
#include <string>

#include "catalog/catalog.h"

namespace ridge {

// Formulas are not looked at: that is find_faults()'s job. Throws InputError.
void load_metric_files(Catalog& catalog, std::span<const std::string> paths);

// Loads and checks a user's files, and lists in table "user" those of their metrics that no table has.
void add_user_metrics(Catalog& catalog, std::span<const std::string> paths);

}  // namespace ridge
