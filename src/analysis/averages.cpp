#include "analysis/averages.h"

#include <algorithm>
#include <set>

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
  if (average.dispatches == 0) take_whole_shapes(whole);
  average.value = evaluate(strata_).at(*part.column, 0);
  for (std::size_t i = 0; is_missing(average.value) && i < part.inputs.size(); ++i) {
    const auto lacks = [&](const Stratum& stratum) { return is_missing(stratum.sums[part.inputs[i]]); };
    if (!plan_.inputs()[part.inputs[i]].name.empty() && std::ranges::all_of(summary_.strata, lacks))
      average.unrecorded_input = plan_.inputs()[part.inputs[i]].name;
  }
  return average;
}

// With rotated counters, only launches of one size can stand in for each other.
void Averages::take_whole_shapes(const Term& term) {
  std::map<std::uint64_t, std::set<std::uint32_t>> recorded;
  for (const Stratum& stratum : summary_.strata) {
    for (const std::uint32_t input : term.inputs) {
      if (!is_missing(stratum.sums[input])) recorded[stratum.shape].insert(input);
    }
  }
  for (std::size_t i = 0; i < strata_.size(); ++i) {
    if (recorded[summary_.strata[i].shape].size() == term.inputs.size()) strata_[i] = kTaken;
  }
}

double Averages::mean_of(std::size_t input, const std::string& strata) {
  // Each shape weighs as much as all its dispatches, however few of them have this input.
  shapes_.clear();
  for (std::size_t i = 0; i < strata.size(); ++i) {
    if (strata[i] == kLeft) continue;
    const Stratum& stratum = summary_.strata[i];
    ShapeTotals& shape = shapes_[stratum.shape];
    shape.dispatches += static_cast<double>(stratum.dispatches);
    if (is_missing(stratum.sums[input])) continue;
    shape.sum += stratum.sums[input];
    shape.recorded += static_cast<double>(stratum.dispatches);
  }
  double sum = 0;
  double dispatches = 0;
  for (const auto& [hash, shape] : shapes_) {
    sum += shape.sum * (shape.dispatches / shape.recorded);
    dispatches += shape.dispatches;
  }
  return sum / dispatches;
}

const ColumnBatch& Averages::evaluate(const std::string& strata) {
  const auto [entry, added] = evaluated_.try_emplace(strata);
  ColumnBatch& means = entry->second;
  if (!added) return means;
  means.reset(plan_.program().columns(), 1);
  for (std::size_t input = 0; input < plan_.inputs().size(); ++input)
    means.at(plan_.inputs()[input].column, 0) = mean_of(input, strata);
  plan_.program().run_on_means(means);
  return means;
}

}  // namespace ridge
