#include "analysis/averages.h"

#include <algorithm>

namespace ridge {

namespace {

constexpr char kTaken = '1';
constexpr char kLeft = '0';

}  // namespace

Averages::Averages(const MetricPlan& plan, const Summary& summary) : plan_(plan), summary_(summary) {
  for (const Stratum& stratum : summary.strata) dispatches_ += stratum.dispatches;
}

Average Averages::of(const Term& part, const Term& whole) {
  if (!part.column) return {};
  if (const std::optional<double> constant = plan_.program().constant_in(*part.column))
    return {*constant, dispatches_, {}};
  Average average;
  strata_.clear();
  for (const Stratum& stratum : summary_.strata) {
    const bool has_all = std::ranges::none_of(
        whole.inputs, [&](std::uint32_t input) { return is_missing(stratum.sums[input]); });
    strata_ += has_all ? kTaken : kLeft;
    if (has_all) average.dispatches += stratum.dispatches;
  }
  if (average.dispatches == 0) std::ranges::fill(strata_, kTaken);
  const ColumnBatch& means = evaluate(strata_);
  average.value = means.at(*part.column, 0);
  for (const std::uint32_t input : part.inputs) {
    if (is_missing(means.at(plan_.inputs()[input].column, 0)))
      average.unrecorded_input = plan_.inputs()[input].name;
  }
  return average;
}

const ColumnBatch& Averages::evaluate(const std::string& strata) {
  const auto [entry, added] = evaluated_.try_emplace(strata);
  ColumnBatch& means = entry->second;
  if (!added) return means;
  means.reset(plan_.program().columns(), 1);
  for (std::size_t input = 0; input < plan_.inputs().size(); ++input) {
    double sum = 0;
    std::size_t count = 0;
    for (std::size_t i = 0; i < strata.size(); ++i) {
      const Stratum& stratum = summary_.strata[i];
      if (strata[i] == kLeft || is_missing(stratum.sums[input])) continue;
      sum += stratum.sums[input];
      count += stratum.dispatches;
    }
    means.at(plan_.inputs()[input].column, 0) = count != 0 ? sum / static_cast<double>(count) : kMissing;
  }
  plan_.program().run(means);
  return means;
}

}  // namespace ridge
