// Whether a chip has a counter, and if not, which one was meant. Meaning comes before spelling: a name that
// is one letter away often counts something else.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "catalog/known_names.h"

namespace ridge {

struct CheckedName {
  std::string name;
  bool is_known = false;
  std::string suggestion;  // A name that the chip has, or empty.
  std::string reason;      // What the suggestion rests on, or why there is none.
};

std::vector<CheckedName> check_names(const Catalog& catalog, const KnownNames& known, ChipIndex chip,
                                     std::span<const std::string> names);

}  // namespace ridge
