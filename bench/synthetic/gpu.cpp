#include "bench/synthetic/gpu.h"

namespace ridge::synthetic {
namespace {

// One of the package's two dies, which is what ROCm calls a GPU.
constexpr Gpu kMi250x{
    .product = "MI250X",
    .series = "MI200",
    .arch = "gfx90a",
    .compute_partition = "NA",
    .memory_partition = "NA",
    .fabric_prefix = "TCC_EA_",
    .target_version = 90010,
    .device_id = 0x7408,
    .xcds = 1,
    .shader_engines = 8,
    .cus = 110,
    .scalar_caches = 56,
    .l1_kib = 16,
    .l2_kib = 8192,
    .l2_channels = 32,
    .hbm_channels = 32,
    .clock_mhz = 1700,
    .memory_clock_mhz = 1600,
    .read_request_bytes = 64,
    .mfma_f16_flops_per_simd_cycle = 256,
    .is_cdna3 = false,
};

constexpr Gpu kMi300x{
    .product = "MI300X",
    .series = "MI300",
    .arch = "gfx942",
    .compute_partition = "SPX",
    .memory_partition = "NPS1",
    .fabric_prefix = "TCC_EA0_",
    .target_version = 90402,
    .device_id = 0x74a1,
    .xcds = 8,
    .shader_engines = 32,
    .cus = 304,
    .scalar_caches = 160,
    .l1_kib = 32,
    .l2_kib = 4096,
    .l2_channels = 128,
    .hbm_channels = 128,
    .clock_mhz = 2100,
    .memory_clock_mhz = 1300,
    .read_request_bytes = 128,
    .mfma_f16_flops_per_simd_cycle = 512,
    .is_cdna3 = true,
};

}  // namespace

const Gpu& describe(GpuModel model) {
  return model == GpuModel::kMi250x ? kMi250x : kMi300x;
}

}  // namespace ridge::synthetic
