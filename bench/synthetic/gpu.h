// The GPUs that workloads are modelled on, with the specifications that their profilers record.
#pragma once

#include <cstdint>
#include <string_view>

#include "bench/synthetic/options.h"

namespace ridge::synthetic {

inline constexpr std::uint32_t kWaveSize = 64;
inline constexpr std::uint32_t kSimdsPerCu = 4;
inline constexpr std::uint32_t kWavesPerCu = 32;
inline constexpr std::uint32_t kMaxWorkgroupSize = 1024;

// ROCm numbers CPUs and GPUs together, and the modelled node has four CPU agents before its GPU.
inline constexpr std::uint32_t kGpuAgent = 4;

struct Gpu {
  std::string_view product;
  std::string_view series;
  std::string_view arch;
  std::string_view compute_partition;
  std::string_view memory_partition;
  std::string_view fabric_prefix;  // of the counters between the L2 and the fabric
  std::uint32_t target_version;
  std::uint32_t device_id;
  std::uint32_t xcds;
  std::uint32_t shader_engines;
  std::uint32_t cus;
  std::uint32_t scalar_caches;
  std::uint32_t l1_kib;
  std::uint32_t l2_kib;
  std::uint32_t l2_channels;
  std::uint32_t hbm_channels;
  std::uint32_t clock_mhz;
  std::uint32_t memory_clock_mhz;
  std::uint32_t read_request_bytes;  // from the L1 to the L2, and from the L2 to the fabric
  std::uint32_t mfma_f16_flops_per_simd_cycle;
  bool is_cdna3;  // has TCC_BUBBLE and 8-bit floats, and lacks the vector L1's latency counters
};

const Gpu& describe(GpuModel model);

constexpr double hbm_bytes_per_ns(const Gpu& gpu) {
  return gpu.memory_clock_mhz * 32.0 * gpu.hbm_channels / 1000;
}

constexpr std::uint32_t wave_slots(const Gpu& gpu) {
  return gpu.cus * kWavesPerCu;
}

}  // namespace ridge::synthetic
