#include "catalog/catalog.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace ridge {

const std::string* Formula::on(ChipIndex chip) const {
  const auto found =
      std::ranges::find_if(variants, [&](const Variant& v) { return contains(v.chips, chip); });
  return found == variants.end() ? nullptr : &found->text;
}

std::optional<ChipIndex> Catalog::find_chip(std::string_view name) const {
  for (ChipIndex chip = 0; chip < chips.size(); ++chip) {
    const auto is_it = [&](const std::string& known) { return equals_ignoring_case(known, name); };
    if (is_it(chips[chip].name) || std::ranges::any_of(chips[chip].aliases, is_it)) return chip;
  }
  return std::nullopt;
}

const SpecDefinition* Catalog::find_spec(std::string_view name) const {
  const auto found = std::ranges::find(specs, name, &SpecDefinition::name);
  return found == specs.end() ? nullptr : &*found;
}

const Metric* Catalog::find_metric(std::string_view key) const {
  const auto found = metrics.find(key);
  return found == metrics.end() ? nullptr : &found->second;
}

std::string Catalog::chip_names(ChipSet set) const {
  std::vector<std::string> names;
  for (ChipIndex chip = 0; chip < chips.size(); ++chip) {
    if (contains(set, chip)) names.push_back(chips[chip].name);
  }
  return list_some(names, names.size());
}

ChipIndex require_chip(const Catalog& catalog, std::string_view name) {
  if (const auto chip = catalog.find_chip(name)) return *chip;
  throw UsageError("there are no metrics for chip {}; there are for {}", quoted_excerpt(name),
                   catalog.chip_names());
}

}  // namespace ridge
