// The memory hierarchy as a drawing, from the compute units down to HBM, with traffic on its arrows.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/metric_results.h"

namespace ridge {

inline constexpr std::size_t kMemoryChartWidth = 79;

// Shows the table's averages, found by their titles. "!" marks a suspect one and "~" an estimate.
std::vector<std::string> draw_memory_chart(const MetricTable& table, const KernelMetrics& kernel);

}  // namespace ridge
