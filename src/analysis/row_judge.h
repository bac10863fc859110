// Turns a kernel's summary into values, and decides how far each can be trusted. Nothing is clamped or
// replaced.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/averages.h"
#include "analysis/metric_results.h"
#include "formula/unit.h"

namespace ridge {

// What all channels of a metric share.
struct PlannedMetric {
  Term peak;
  Term min;
  Term max;
  Unit unit;
  std::string why_no_peak;
};

struct PlannedRow {
  const PlannedMetric* metric;
  Term value;
  std::string why_absent;
  std::optional<std::size_t> range_slot;                    // Into Watched::ranged.
  std::optional<std::size_t> sample_slot;                   // Into Watched::sampled.
  boost::container::small_vector<std::uint32_t, 4> checks;  // Those that taint one of its inputs.
};

struct PlannedCheck {
  const Check* check;
  Term value;
  Term min;
  Term max;
  std::size_t range_slot = 0;
};

class RowJudge {
 public:
  RowJudge(const Summary& summary, Averages& averages, std::span<const PlannedCheck> checks,
           KernelMetrics& metrics);

  RowValues judge(const PlannedRow& row);

 private:
  // Why all of a row's averages, or all of its statistics over dispatches, cannot be trusted.
  struct Doubts {
    std::string_view of_average;
    std::string_view of_spread;
  };
  struct Limits {
    double min = kMissing;
    double max = kMissing;
    double peak = kMissing;
  };

  static Value judged(double number, const Limits& limits, std::string_view doubt, std::string_view estimate);
  Doubts doubts_about(const PlannedRow& row) const;
  void judge_spread(const PlannedRow& row, const Average& average, std::string_view doubt,
                    std::string_view partial, RowValues& values);
  std::array<double, 3> quartiles_of(std::size_t slot, double low, double high);
  std::string_view keep(const std::string& reason);

  const Summary& summary_;
  Averages& averages_;
  KernelMetrics& metrics_;
  std::size_t dispatches_;
  std::string_view sampled_;
  std::vector<Doubts> doubts_;  // By check.
  std::vector<double> sample_;
};

}  // namespace ridge
