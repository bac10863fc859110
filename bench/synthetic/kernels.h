// The kernels of a Jacobi solver on a 4096 x 4096 grid of doubles, each reduced to the few traits from which
// all its counters follow. examples/jacobi-mi250x/README.md says which figures are published ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "bench/synthetic/gpu.h"

namespace ridge::synthetic {

// Instructions that one wavefront executes.
struct InstructionMix {
  double valu = 0;  // includes the kinds from here to mfma_f16
  double int32 = 0;
  double int64 = 0;
  double convert = 0;
  double fma_f32 = 0;
  double add_f64 = 0;
  double mul_f64 = 0;
  double fma_f64 = 0;
  double trans_f64 = 0;
  double mfma_f16 = 0;
  double loads = 0;
  double stores = 0;
  double lds = 0;
  double salu = 0;
  double smem = 0;
  double branches = 0;
  double waits = 0;  // s_waitcnt and s_barrier, which occupy no pipeline
};

// Memory traffic that one wavefront causes.
struct Traffic {
  double l1_miss_bytes = 0;
  double stored_bytes = 0;  // the L1 writes through, so all of these reach the L2
  double l2_reads = 0;
  double l2_hit_rate = 0;
  double hbm_read_bytes = 0;
  double hbm_write_bytes = 0;
};

struct Kernel {
  std::string name;
  std::uint32_t grid_size = 0;
  std::uint32_t workgroup_size = 0;
  std::uint32_t lds_bytes = 0;
  std::uint32_t vgprs = 0;
  std::uint32_t agprs = 0;
  std::uint32_t sgprs = 0;
  double mi250x_ns = 0;
  double busy = 0;       // share of the time for which a CU that gets work has some
  double occupancy = 0;  // mean resident wavefronts, as a share of those that could be resident
  double active_threads = kWaveSize;
  double lds_conflicts_per_access = 0;
  InstructionMix mix;
  Traffic traffic;
};

// The runtime's fill kernel, then the `per_iteration` kernels of the loop in launch order.
// Throws std::invalid_argument if that leaves no room for the solver's own.
std::vector<Kernel> make_kernels(std::size_t per_iteration);

// Which of those kernels a dispatch (from 0) launches.
std::size_t kernel_of_dispatch(std::uint64_t dispatch, std::size_t per_iteration);

double typical_duration_ns(const Kernel& kernel, const Gpu& gpu);

}  // namespace ridge::synthetic
