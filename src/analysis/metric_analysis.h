// Metric tables for each kernel. Every value says whether it is sound, estimated, impossible or missing, and
// why.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "analysis/averages.h"
#include "analysis/metric_results.h"
#include "analysis/row_judge.h"

namespace ridge {

// What -n divides counts by. Rates and ratios never change.
enum class Normalization : std::uint8_t { kPerKernel, kPerWave, kPerCycle, kPerSecond };
inline constexpr std::array<std::string_view, 4> kNormalizationNames = {"per_kernel", "per_wave", "per_cycle",
                                                                        "per_second"};

class MetricAnalysis {
 public:
  // `tables` come from TableChoice.
  MetricAnalysis(const Catalog& catalog, const Capture& capture, const Device& device,
                 std::vector<MetricTable> tables, Normalization normalization);

  // The capture's counters that no metric can use: on an unknown chip, all of them.
  std::vector<std::uint32_t> raw_counters() const;
  void add_raw_table(std::span<const std::uint32_t> counters);

  const std::vector<MetricTable>& tables() const { return tables_; }
  // For a caller that wants the averages of terms of its own.
  MetricPlan& plan() { return plan_; }

  // Calls `use` for many hotspots at once, and passes the texts that it makes to `emit` in order.
  void run(std::span<const Hotspot> hotspots,
           const std::function<void(const KernelMetrics&, Averages&, std::string&)>& use,
           const std::function<void(const Hotspot&, std::string_view)>& emit);

 private:
  void plan_rows(MetricTable& table, MetricRow row, std::span<const int> channels);
  void plan_checks();
  std::size_t watch_range(Program::Column column);
  void add_row(MetricTable& table, const MetricRow& row, PlannedRow planned);
  std::string explain_absence(const Term& term) const;

  const Catalog& catalog_;
  const Capture& capture_;
  const Device& device_;
  std::optional<ChipIndex> chip_;
  Normalization normalization_;
  MetricPlan plan_;
  std::vector<MetricTable> tables_;
  std::deque<PlannedMetric> metrics_;
  std::vector<PlannedRow> rows_;
  std::vector<PlannedCheck> checks_;
  Watched watched_;
  boost::unordered_flat_map<Program::Column, std::size_t> ranged_slots_;
};

}  // namespace ridge
