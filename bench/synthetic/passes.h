// Shares the counters out among twelve runs of the program, as rocprof-compute does. Every counter is in a
// pass, and a counter's channels stay with its sum. The hardware's limits on slots are not modelled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "bench/synthetic/readings.h"

namespace ridge::synthetic {

struct Pass {
  std::uint32_t number = 0;  // from 1
  std::string name;          // SQ_LEVEL_WAVES, or pmc_perf_3
  // A level pass records a counter of another pass once more (the one that the integral is divided by),
  // then the level, then its integral.
  bool is_level = false;
  std::uint32_t pid = 0;
  std::string guid;
  std::uint64_t start_ns = 0;
  std::vector<std::size_t> counters;  // positions among a dispatch's readings
};

// `readings` are those of any one dispatch.
std::vector<Pass> plan_passes(std::span<const Reading> readings);

}  // namespace ridge::synthetic
