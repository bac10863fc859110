#include "catalog/names.h"

#include "model/dispatch.h"

namespace ridge {

Meaning resolve_name(const Catalog& catalog, std::string_view name) {
  if (const auto counter = catalog.counters.find(name); counter != catalog.counters.end()) {
    return {Meaning::kCounter, counter->second.unit, counter->second.chips};
  }
  if (const Metric* const metric = catalog.find_metric(name)) {
    return {Meaning::kMetric, metric->unit, metric->formula.variants.back().chips};
  }
  if (const SpecDefinition* const spec = catalog.find_spec(name)) return {Meaning::kSpec, spec->unit};
  if (name == kDurationFact.name) return {Meaning::kDuration, kDurationFact.unit};
  for (std::size_t fact = 0; fact < kLaunchFacts.size(); ++fact) {
    if (name == kLaunchFacts[fact].name) {
      return {.kind = Meaning::kLaunchFact, .unit = kLaunchFacts[fact].unit, .fact = fact};
    }
  }
  return {};
}

}  // namespace ridge
