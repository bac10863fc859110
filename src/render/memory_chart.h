// The memory hierarchy as a drawing, from the cores down to memory, with traffic on its arrows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/chart.h"

namespace ridge {

struct MemoryChart {
  std::vector<std::string> lines;
  std::string_view legend;
};

// The table's rows, found by their titles, decide which vendor's hierarchy it is.
MemoryChart draw_memory_chart(const MetricTable& table, const KernelMetrics& kernel);

}  // namespace ridge
