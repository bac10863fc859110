#include "bench/synthetic/launch.h"

#include <algorithm>
#include <cmath>

namespace ridge::synthetic {

Launch model_launch(const Gpu& gpu, const Kernel& kernel, std::uint64_t duration_ns, double traffic_factor) {
  constexpr double kWriteRequestBytes = 64;
  const auto ns = static_cast<double>(duration_ns);
  const double waves = kernel.grid_size / double{kWaveSize};
  const double workgroups = kernel.grid_size / static_cast<double>(kernel.workgroup_size);
  const double cycles = std::floor(ns * gpu.clock_mhz / 1000);

  const Traffic& traffic = kernel.traffic;
  const double read_bytes = waves * traffic.hbm_read_bytes * traffic_factor;
  const double write_bytes = waves * traffic.hbm_write_bytes * traffic_factor;
  const double load = (read_bytes + write_bytes) / ns / hbm_bytes_per_ns(gpu);
  return {
      .gpu = &gpu,
      .kernel = &kernel,
      .waves = waves,
      .workgroups = workgroups,
      .cycles = cycles,
      .busy_cu_cycles = std::round(std::min<double>(workgroups, gpu.cus) * kernel.busy * cycles),
      .wave_cycles = std::round(std::min<double>(waves, wave_slots(gpu)) * kernel.occupancy * cycles),
      .l1_read_misses = std::round(waves * traffic.l1_miss_bytes / gpu.read_request_bytes),
      .l2_reads = std::round(waves * traffic.l2_reads * traffic_factor),
      .l2_writes = std::round(waves * traffic.stored_bytes / kWriteRequestBytes),
      .hbm_reads = std::round(read_bytes / gpu.read_request_bytes),
      .hbm_writes = std::round(write_bytes / kWriteRequestBytes),
      .hbm_load = load,
      // Queues build up as the bus fills.
      .hbm_latency = std::round(300 + (500 * load * load)),
  };
}

}  // namespace ridge::synthetic
