// What a synthetic workload holds and how it is laid out on disk. Options that differ only in `layout`
// describe the same dispatches, durations and counter values.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ridge::synthetic {

enum class Layout : std::uint8_t { kOmniperf1, kWide, kLong, kPerPass, kPerPassGz, kRocprofv3, kRocpd };

struct NamedLayout {
  Layout layout;
  std::string_view name;
};

inline constexpr auto kLayouts = std::to_array<NamedLayout>({
    {.layout = Layout::kOmniperf1, .name = "omniperf1"},
    {.layout = Layout::kWide, .name = "wide"},
    {.layout = Layout::kLong, .name = "long"},
    {.layout = Layout::kPerPass, .name = "per_pass"},
    {.layout = Layout::kPerPassGz, .name = "per_pass_gz"},
    {.layout = Layout::kRocprofv3, .name = "rocprofv3"},
    {.layout = Layout::kRocpd, .name = "rocpd"},
});

// The old rocprof numbers dispatches from 0; everything built on rocprofiler-sdk numbers them from 1.
constexpr std::uint64_t first_dispatch_id(Layout layout) {
  return layout == Layout::kOmniperf1 || layout == Layout::kWide ? 0 : 1;
}

enum class GpuModel : std::uint8_t { kMi250x, kMi300x };

struct NamedGpuModel {
  GpuModel model;
  std::string_view name;
};

inline constexpr auto kGpuModels = std::to_array<NamedGpuModel>({
    {.model = GpuModel::kMi250x, .name = "mi250x"},
    {.model = GpuModel::kMi300x, .name = "mi300x"},
});

inline constexpr std::uint64_t kSolverKernels = 5;

struct Options {
  Layout layout = Layout::kWide;
  GpuModel gpu = GpuModel::kMi250x;
  // The default is the start-up (a fill and a norm) and three iterations.
  std::uint64_t dispatches = 18;
  // Distinct kernels in an iteration. Those beyond the solver's own have long C++ template names.
  std::uint64_t kernels = kSolverKernels;
  // Whether TCC_HIT[0], TCC_HIT[1], ... are recorded beside TCC_HIT_sum. The sums are the same either way.
  bool per_channel = true;
};

}  // namespace ridge::synthetic
