#include "bench/synthetic/kernels.h"

#include <fmt/core.h>

#include <array>
#include <stdexcept>
#include <string_view>

#include "bench/synthetic/jitter.h"

namespace ridge::synthetic {
namespace {

constexpr std::uint32_t kSide = 4096;
constexpr std::uint32_t kPoints = kSide * kSide;

Kernel fill() {
  return {
      .name = "__amd_rocclr_fillBufferAligned",
      .grid_size = kPoints,
      .workgroup_size = 256,
      .vgprs = 8,
      .sgprs = 32,
      .mi250x_ns = 108'320,
      .busy = 0.95,
      .occupancy = 0.71,
      .mix =
          {.valu = 9, .int32 = 4, .int64 = 2, .stores = 1, .salu = 7, .smem = 3, .branches = 2, .waits = 2},
      .traffic = {.stored_bytes = 512,
                  .l2_reads = 0.002,
                  .l2_hit_rate = 0.5,
                  .hbm_read_bytes = 0.02,
                  .hbm_write_bytes = 496}};
}

// Five loads a point, of which the caches serve all but one.
Kernel local_laplacian() {
  return {.name = "LocalLaplacianKernel(int, int, int, double, double, double const*, double*)",
          .grid_size = kPoints,
          .workgroup_size = 256,
          .vgprs = 28,
          .sgprs = 16,
          .mi250x_ns = 269'619,
          .busy = 0.96,
          .occupancy = 0.78,
          .mix = {.valu = 56,
                  .int32 = 14,
                  .int64 = 4,
                  .add_f64 = 3,
                  .mul_f64 = 4,
                  .fma_f64 = 12,
                  .trans_f64 = 2,
                  .loads = 5,
                  .stores = 1,
                  .salu = 8,
                  .smem = 4,
                  .branches = 1,
                  .waits = 5},
          .traffic = {.l1_miss_bytes = 1088,
                      .stored_bytes = 512,
                      .l2_reads = 11.2,
                      .l2_hit_rate = 0.57,
                      .hbm_read_bytes = 524,
                      .hbm_write_bytes = 504}};
}

// Two of the four sides are columns, where every point lies in a cache line of its own.
Kernel halo_laplacian() {
  return {.name = "HaloLaplacianKernel(int, int, int, double, double, double const*, double const*, double*)",
          .grid_size = 4 * kSide,
          .workgroup_size = 256,
          .vgprs = 32,
          .sgprs = 32,
          .mi250x_ns = 13'295,
          .busy = 0.62,
          .occupancy = 0.55,
          .active_threads = 61,
          .mix = {.valu = 88,
                  .int32 = 31,
                  .int64 = 6,
                  .add_f64 = 3,
                  .mul_f64 = 4,
                  .fma_f64 = 12,
                  .trans_f64 = 2,
                  .loads = 5,
                  .stores = 1,
                  .salu = 27,
                  .smem = 5,
                  .branches = 7,
                  .waits = 7},
          .traffic = {.l1_miss_bytes = 4864,
                      .stored_bytes = 1024,
                      .l2_reads = 52,
                      .l2_hit_rate = 0.31,
                      .hbm_read_bytes = 4608,
                      .hbm_write_bytes = 960}};
}

// Reads three arrays and writes two. The mix adds up to the published 73 instructions, 3008 FLOPs and 704
// integer operations, and l2_reads to the published L2 bandwidth.
Kernel update() {
  return {
      .name = "JacobiIterationKernel(int, double, double, double const*, double const*, double*, double*)",
      .grid_size = kPoints,
      .workgroup_size = 512,
      .vgprs = 32,
      .sgprs = 32,
      .mi250x_ns = 503'043,
      .busy = 0.9396,
      .occupancy = 2102.73 / 3520,
      .mix = {.valu = 54,
              .int32 = 9,
              .int64 = 2,
              .add_f64 = 3,
              .mul_f64 = 7,
              .fma_f64 = 17,
              .trans_f64 = 3,
              .loads = 3,
              .stores = 2,
              .salu = 4,
              .smem = 4,
              .branches = 1,
              .waits = 4},
      .traffic = {.l1_miss_bytes = 1536,
                  .stored_bytes = 1024,
                  .l2_reads = 15.39848,
                  .l2_hit_rate = 0.4903,
                  .hbm_read_bytes = 1536.03,
                  .hbm_write_bytes = 1013.66}};
}

// 128 workgroups stride over the whole array: too few wavefronts to hide the memory's latency.
Kernel norm_stage_1() {
  constexpr std::uint32_t kWorkItems = 128 * 128;
  constexpr double kTrips = double{kPoints} / kWorkItems;
  return {.name = "NormKernel1(int, double, double, double const*, double*)",
          .grid_size = kWorkItems,
          .workgroup_size = 128,
          .lds_bytes = 1024,
          .vgprs = 12,
          .sgprs = 32,
          .mi250x_ns = 412'481,
          .busy = 0.98,
          .occupancy = 0.97,
          .active_threads = 63.8,
          .mix = {.valu = (8 * kTrips) + 30,
                  .int32 = (3 * kTrips) + 12,
                  .int64 = kTrips,
                  .add_f64 = 4,
                  .mul_f64 = 2 * kTrips,
                  .fma_f64 = kTrips,
                  .loads = kTrips,
                  .stores = 0.5,
                  .lds = 12,
                  .salu = (2 * kTrips) + 24,
                  .smem = 4,
                  .branches = kTrips + 8,
                  .waits = kTrips + 16},
          .traffic = {.l1_miss_bytes = 512 * kTrips,
                      .stored_bytes = 32,
                      .l2_reads = 4.5 * kTrips,
                      .l2_hit_rate = 0.111,
                      .hbm_read_bytes = 512 * kTrips,
                      .hbm_write_bytes = 31}};
}

// One workgroup adds up the first stage's 128 partial sums.
Kernel norm_stage_2() {
  return {.name = "NormKernel2(int, double const*, double*)",
          .grid_size = 128,
          .workgroup_size = 128,
          .lds_bytes = 1024,
          .vgprs = 8,
          .sgprs = 16,
          .mi250x_ns = 2'867,
          .busy = 0.52,
          .occupancy = 0.48,
          .active_threads = 41,
          .mix = {.valu = 27,
                  .int32 = 11,
                  .int64 = 1,
                  .add_f64 = 4,
                  .loads = 1,
                  .stores = 0.5,
                  .lds = 12,
                  .salu = 22,
                  .smem = 3,
                  .branches = 8,
                  .waits = 16},
          .traffic = {.l1_miss_bytes = 512,
                      .stored_bytes = 32,
                      .l2_reads = 9,
                      .l2_hit_rate = 0.26,
                      .hbm_read_bytes = 896,
                      .hbm_write_bytes = 32}};
}

// As long as the names in machine learning libraries, with the commas and brackets that trouble a parser.
std::string template_name(std::size_t number) {
  constexpr auto kFunctions = std::to_array<std::string_view>({"gemm", "attention", "convolve", "project"});
  const std::uint64_t choice = scramble(number);
  const std::string shape =
      fmt::format("tiles::Shape<{}, {}, 32>", 64U << (choice % 3), 64U << (choice / 3 % 3));
  const std::string operand = fmt::format("tiles::View<_Float16 const, {}, tiles::RowMajor>", shape);
  const std::string epilogue = fmt::format(
      "tiles::(anonymous namespace)::launch<{}ul>(tiles::Stream&, float)::{{lambda(float, int)#1}}", number);
  return fmt::format(
      "void tiles::{0}_kernel<{1}, {2}, {3}>({2}, {2}, tiles::View<float, {1}, tiles::RowMajor>, {3})",
      kFunctions.at(number % kFunctions.size()), shape, operand, epilogue);
}

// A tiled matrix product, so that large workloads also exercise the matrix cores and the LDS.
Kernel library_kernel(std::size_t number) {
  const std::uint64_t choice = scramble(scramble(number));
  const auto waves = static_cast<std::uint32_t>(1024 * (10 + (choice % 24)));
  const auto ns_per_wave = static_cast<double>(10 + (choice / 24 % 16));
  return {.name = template_name(number),
          .grid_size = waves * kWaveSize,
          .workgroup_size = 256,
          .lds_bytes = 16'384,
          .vgprs = 64,
          .agprs = 64,
          .sgprs = 48,
          .mi250x_ns = waves * ns_per_wave,
          .busy = 0.93,
          .occupancy = 0.44,
          .lds_conflicts_per_access = static_cast<double>(number % 4) / 4,
          .mix = {.valu = 420,
                  .int32 = 130,
                  .int64 = 18,
                  .convert = 32,
                  .fma_f32 = 64,
                  .mfma_f16 = 64,
                  .loads = 48,
                  .stores = 4,
                  .lds = 112,
                  .salu = 90,
                  .smem = 9,
                  .branches = 17,
                  .waits = 60},
          .traffic = {.l1_miss_bytes = 20'480,
                      .stored_bytes = 2048,
                      .l2_reads = 176,
                      .l2_hit_rate = 0.615,
                      .hbm_read_bytes = 8192,
                      .hbm_write_bytes = 2016}};
}

}  // namespace

std::vector<Kernel> make_kernels(std::size_t per_iteration) {
  if (per_iteration < kSolverKernels) {
    throw std::invalid_argument(fmt::format("a workload needs at least {} kernels", kSolverKernels));
  }
  std::vector<Kernel> kernels{fill(),   local_laplacian(), halo_laplacian(),
                              update(), norm_stage_1(),    norm_stage_2()};
  for (std::size_t number = kSolverKernels; number < per_iteration; ++number) {
    kernels.push_back(library_kernel(number));
  }
  return kernels;
}

std::size_t kernel_of_dispatch(std::uint64_t dispatch, std::size_t per_iteration) {
  // Before its loop the solver clears an array and takes the norm of the first residual.
  constexpr auto kStartUp = std::to_array<std::size_t>({0, 4, 5});
  return dispatch < kStartUp.size() ? kStartUp.at(dispatch)
                                    : 1 + ((dispatch - kStartUp.size()) % per_iteration);
}

double typical_duration_ns(const Kernel& kernel, const Gpu& gpu) {
  const Gpu& mi250x = describe(GpuModel::kMi250x);
  // Only a grid that fills the GPU gains from more bandwidth; a small one gains from the clock alone.
  if (kernel.grid_size / kWaveSize >= wave_slots(gpu)) {
    return kernel.mi250x_ns * hbm_bytes_per_ns(mi250x) / hbm_bytes_per_ns(gpu);
  }
  return kernel.mi250x_ns * mi250x.clock_mhz / gpu.clock_mhz;
}

}  // namespace ridge::synthetic
