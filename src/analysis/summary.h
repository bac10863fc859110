// Runs a plan over dispatches and keeps, for each kernel, just enough to state every statistic.
// Memory is bounded whatever the number of dispatches and kernels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "analysis/hotspots.h"
#include "analysis/metric_plan.h"

namespace ridge {

// Quartiles are exact up to this many dispatches of a kernel. Past it they come from an even sample of this
// size.
inline constexpr std::size_t kExactQuartileLimit = 1024;

// The columns of the program whose spread is wanted.
struct Watched {
  std::vector<Program::Column> ranged;
  std::vector<Program::Column> sampled;
};

// Dispatches that recorded the same inputs. There are several if passes did not match or counters were
// rotated.
struct Stratum {
  std::uint64_t pattern = 0;  // A hash of which inputs are missing.
  std::uint64_t shape = 0;    // A hash of the grid and workgroup sizes, if counters are among them.
  std::size_t dispatches = 0;
  std::vector<double> sums;  // By input; missing for those not recorded.
};

struct Summary {
  std::vector<Stratum> strata;
  std::vector<double> lows;  // By Watched::ranged. Infinite where no dispatch had a value.
  std::vector<double> highs;
  std::size_t sample_size = 0;
  std::vector<double> samples;  // sample_size values for each of Watched::sampled.
};

// Gives `use` a summary for each hotspot, in order, some at a time.
void summarize(const Capture& capture, const MetricPlan& plan, const Watched& watched,
               std::span<const Hotspot> hotspots, const std::function<void(std::span<const Summary>)>& use);

}  // namespace ridge
