#include "analysis/row_judge.h"

#include <fmt/core.h>

#include <algorithm>

namespace ridge {
namespace {

// Operands that come from different passes disagree by about this much.
constexpr double kTolerance = 0.005;

constexpr std::string_view kDividesByZero = "its divisor is zero: nothing of this kind happened";
constexpr std::string_view kRotated = "its counters were recorded in different dispatches";
constexpr std::string_view kRoughAverage = "the counts that should weight its dispatches were not recorded";

bool is_above(double value, double limit) {
  return value > limit + (std::abs(limit) * kTolerance);
}

bool is_below(double value, double limit) {
  return is_above(-value, -limit);
}

Value missing(std::string_view reason) {
  return {kMissing, Status::kAbsent, reason};
}

}  // namespace

RowJudge::RowJudge(const Summary& summary, Averages& averages, std::span<const PlannedCheck> checks,
                   KernelMetrics& metrics)
    : summary_(summary),
      averages_(averages),
      metrics_(metrics),
      dispatches_(metrics.hotspot->dispatches.size()),
      sampled_(keep(fmt::format("from a sample of {} dispatches", summary.sample_size))) {
  for (const PlannedCheck& planned : checks) {
    const double min = averages.of(planned.min).value;
    const double max = averages.of(planned.max).value;
    const double average = averages.of(planned.value).value;
    const bool ever = summary.lows[planned.range_slot] < min || summary.highs[planned.range_slot] > max;
    const bool on_average = average < min || average > max || (ever && planned.check->strict);
    const std::string_view reason = planned.check->reason;
    doubts_.push_back({on_average ? reason : "", ever || on_average ? reason : ""});
  }
}

RowValues RowJudge::judge(const PlannedRow& row) {
  RowValues values;
  const Average average = averages_.of(row.value);
  const Doubts doubts = doubts_about(row);
  const Limits limits{averages_.of(row.metric->min).value, averages_.of(row.metric->max).value,
                      averages_.of(row.metric->peak).value};

  if (!row.value.column) {
    values.values.fill(missing(row.why_absent));
  } else if (!average.unrecorded_input.empty()) {
    values.values.fill(missing(keep(fmt::format("not recorded: {}", average.unrecorded_input))));
  } else {
    values.recorded = !row.value.inputs.empty();
    std::string_view partial = row.value.estimate;
    if (average.dispatches == 0) {
      partial = kRotated;
    } else if (average.dispatches != dispatches_) {
      partial =
          keep(fmt::format("only {} of {} dispatches have its counters", average.dispatches, dispatches_));
    }
    const bool unpaired = average.dispatches == 0 && is_missing(average.value);
    const bool is_rough = partial.empty() && row.value.rough_average && dispatches_ > 1;
    values[Stat::kAvg] =
        unpaired ? missing(kRotated)
                 : judged(average.value, limits, doubts.of_average, is_rough ? kRoughAverage : partial);
    judge_spread(row, average, doubts.of_spread, partial, values);
  }

  const bool has_peak = limits.peak > 0;
  values[Stat::kPeak] =
      has_peak ? judged(limits.peak, {}, "", row.metric->peak.estimate)
               : missing(row.metric->why_no_peak.empty() ? kDividesByZero : row.metric->why_no_peak);
  const bool by_peak = !has_peak || values[Stat::kAvg].status == Status::kOk;
  Value share = values[by_peak ? Stat::kPeak : Stat::kAvg];
  share.number = 100 * (values[Stat::kAvg].number / values[Stat::kPeak].number);
  for (Value& value : values.values) value.number = row.metric->unit.from_base(value.number);
  values[Stat::kPercentOfPeak] = share;
  return values;
}

void RowJudge::judge_spread(const PlannedRow& row, const Average& average, std::string_view doubt,
                            std::string_view partial, RowValues& values) {
  if (!row.range_slot) return;
  // A limit that varies with the dispatch is known only on average.
  const auto fixed = [&](const Term& term) {
    return term.inputs.empty() ? averages_.of(term).value : kMissing;
  };
  const Limits limits{fixed(row.metric->min), fixed(row.metric->max), fixed(row.metric->peak)};
  const auto judge_one = [&](double number, std::string_view estimate) {
    return average.dispatches == 0 ? missing(kRotated) : judged(number, limits, doubt, estimate);
  };
  values[Stat::kMin] = judge_one(summary_.lows[*row.range_slot], partial);
  values[Stat::kMax] = judge_one(summary_.highs[*row.range_slot], partial);
  if (values[Stat::kAvg].status < Status::kSuspect && is_above(average.value, values[Stat::kMax].number)) {
    values[Stat::kAvg] = {average.value, Status::kSuspect,
                          "the average is above the maximum: some dispatches have a zero divisor"};
  }
  if (!row.sample_slot) return;

  const std::string_view estimate = summary_.sample_size == dispatches_ ? partial : sampled_;
  const std::array<double, 3> quartiles =
      quartiles_of(*row.sample_slot, values[Stat::kMin].number, values[Stat::kMax].number);
  values[Stat::kQ1] = judge_one(quartiles[0], estimate);
  values[Stat::kMedian] = judge_one(quartiles[1], estimate);
  values[Stat::kQ3] = judge_one(quartiles[2], estimate);
}

std::array<double, 3> RowJudge::quartiles_of(std::size_t slot, double low, double high) {
  if (!(low < high)) return {low, low, low};
  sample_.clear();
  for (const double value :
       std::span(summary_.samples).subspan(slot * summary_.sample_size, summary_.sample_size)) {
    if (!is_missing(value)) sample_.push_back(value);
  }
  // The median first: it leaves the sample in halves, which makes the others quicker.
  const double median = quantile(sample_, 0.5);
  return {quantile(sample_, 0.25), median, quantile(sample_, 0.75)};
}

Value RowJudge::judged(double number, const Limits& limits, std::string_view doubt,
                       std::string_view estimate) {
  if (!std::isfinite(number)) return missing(doubt.empty() ? kDividesByZero : doubt);
  if (!doubt.empty()) return {number, Status::kSuspect, doubt};
  if (is_below(number, limits.min)) {
    return {number, Status::kSuspect,
            limits.min == 0 ? "negative: its counters disagree with each other"
                            : "below the least possible value"};
  }
  if (is_above(number, limits.peak)) return {number, Status::kSuspect, "above the hardware's peak"};
  if (is_above(number, limits.max))
    return {number, Status::kSuspect,
            "above the greatest possible value: its counters disagree with each other"};
  return {number, estimate.empty() ? Status::kOk : Status::kEstimated, estimate};
}

RowJudge::Doubts RowJudge::doubts_about(const PlannedRow& row) const {
  Doubts doubts;
  for (const std::uint32_t check : row.checks) {
    if (doubts.of_average.empty()) doubts.of_average = doubts_[check].of_average;
    if (doubts.of_spread.empty()) doubts.of_spread = doubts_[check].of_spread;
  }
  return doubts;
}

std::string_view RowJudge::keep(const std::string& reason) {
  return metrics_.reasons[metrics_.reasons.intern(reason)];
}

}  // namespace ridge
