// One kernel's metric tables for people. A value that is not sound is marked, with a numbered reason that is
// spelled out the first time.
#pragma once

#include <span>

#include "analysis/metric_results.h"
#include "render/page.h"

namespace ridge {

// Unless the user `asked_for` these tables, what was not recorded is only mentioned.
// A table of channels that has only averages shows its extremes.
void draw_metric_tables(Page& page, std::span<const MetricTable> tables, const KernelMetrics& kernel,
                        bool asked_for);

}  // namespace ridge
