// What an analysis of metrics gives: one layout of tables and rows, and values for it from each kernel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/hotspots.h"
#include "base/string_pool.h"
#include "catalog/catalog.h"

namespace ridge {

enum class Stat : std::uint8_t { kAvg, kMin, kMax, kPeak, kPercentOfPeak, kQ1, kMedian, kQ3 };
inline constexpr std::array<std::string_view, 8> kStatNames = {"avg",         "min", "max",    "peak",
                                                               "pct_of_peak", "q1",  "median", "q3"};

inline constexpr std::array<Stat, kStatNames.size()> kStats = {
    Stat::kAvg,           Stat::kMin, Stat::kMax,    Stat::kPeak,
    Stat::kPercentOfPeak, Stat::kQ1,  Stat::kMedian, Stat::kQ3};

// From best to worst.
enum class Status : std::uint8_t { kOk, kEstimated, kSuspect, kAbsent };
inline constexpr std::array<std::string_view, 4> kStatusNames = {"ok", "estimated", "suspect", "missing"};

inline std::string_view name_of(Stat stat) {
  return kStatNames[static_cast<std::size_t>(stat)];
}

inline std::string_view name_of(Status status) {
  return kStatusNames[static_cast<std::size_t>(status)];
}

struct Value {
  double number = kMissing;  // In the row's unit. Missing exactly when the status is.
  Status status = Status::kAbsent;
  std::string_view reason;  // Empty exactly when the status is kOk.
};

struct MetricRow {
  std::size_t position = 0;  // In its table: the 5 of 2.1.5.
  std::string title;
  std::string key;
  int channel = Counter::kWholeChip;
  std::string unit;
  bool has_peak = false;
  std::size_t index = 0;  // Into KernelMetrics::rows.
};

// How much is computed for each row. Each step costs more.
enum class Depth : std::uint8_t { kAverage, kRange, kQuartiles };

struct MetricTable {
  std::string id;
  std::string title;
  std::string block_title;
  TableStyle style = TableStyle::kRange;
  Depth depth = Depth::kRange;
  std::vector<MetricRow> rows;  // In a table of channels: every channel of one metric, then the next metric.

  bool has(const MetricRow& row, Stat stat) const {
    if (stat == Stat::kPeak || stat == Stat::kPercentOfPeak) return row.has_peak;
    return stat == Stat::kAvg || depth >= (stat <= Stat::kMax ? Depth::kRange : Depth::kQuartiles);
  }

  bool is_numbered() const { return id.find('.') != std::string::npos; }
  // What -b takes for the row: "17.2.0", or in a table such as the summary, its key.
  std::string id_of(const MetricRow& row) const {
    if (is_numbered()) return id + '.' + std::to_string(row.position);
    return row.key == row.title ? "" : row.key;
  }
  // "17.2 L2 cache: Fabric interface".
  std::string heading() const {
    if (!is_numbered()) return title;
    return id + ' ' + (block_title.empty() || block_title == title ? title : block_title + ": " + title);
  }
};

struct RowValues {
  std::array<Value, kStatNames.size()> values;
  bool recorded = false;  // The kernel has what the formula needs, even if it then divides by zero.

  Value& operator[](Stat stat) { return values[static_cast<std::size_t>(stat)]; }
  const Value& operator[](Stat stat) const { return values[static_cast<std::size_t>(stat)]; }
};

struct KernelMetrics {
  const Hotspot* hotspot = nullptr;
  bool is_first = false;
  std::vector<RowValues> rows;
  StringPool reasons;  // Holds those that the analysis itself does not.

  const RowValues& operator[](const MetricRow& row) const { return rows[row.index]; }
};

}  // namespace ridge
