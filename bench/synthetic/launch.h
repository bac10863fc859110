// The totals of one kernel launch that several hardware blocks observe. Counters are derived from these
// alone, which is why the blocks agree with each other.
#pragma once

#include <cstdint>

#include "bench/synthetic/gpu.h"
#include "bench/synthetic/kernels.h"

namespace ridge::synthetic {

// Counts are whole numbers, held as doubles because they are about to be scaled.
struct Launch {
  const Gpu* gpu = nullptr;
  const Kernel* kernel = nullptr;
  double waves = 0;
  double workgroups = 0;
  double cycles = 0;          // on one XCD; never more than the duration allows at the peak clock
  double busy_cu_cycles = 0;  // summed over CUs
  double wave_cycles = 0;     // summed over wavefronts
  double l1_read_misses = 0;
  double l2_reads = 0;
  double l2_writes = 0;
  double hbm_reads = 0;    // requests of the GPU's read_request_bytes
  double hbm_writes = 0;   // requests of 64 bytes
  double hbm_load = 0;     // share of the peak bandwidth in use, which drives every stall
  double hbm_latency = 0;  // of a read, in cycles
};

// `traffic_factor` scales what the caches let through, which varies between launches as instruction
// counts do not.
Launch model_launch(const Gpu& gpu, const Kernel& kernel, std::uint64_t duration_ns, double traffic_factor);

}  // namespace ridge::synthetic
