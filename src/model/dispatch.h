// Kernel launches. What many dispatches share is kept once, so each costs 24 bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/missing.h"

namespace ridge {

// What is known of a launch without counters. Formulas may use these names.
struct LaunchFact {
  enum Index : std::uint8_t { kGridSize, kWorkgroupSize, kLds, kScratch, kVgprs, kAgprs, kSgprs, kCount };
  std::string_view name;
  std::string_view unit;
};

inline constexpr std::array<LaunchFact, LaunchFact::kCount> kLaunchFacts = {{
    {"grid_size", "item"},
    {"workgroup_size", "item"},
    {"lds_per_workgroup", "B"},
    {"scratch_per_item", "B/item"},
    {"arch_vgprs", "reg"},
    {"accum_vgprs", "reg"},
    {"sgprs", "reg"},
}};
inline constexpr LaunchFact kDurationFact = {"duration", "ns"};

using LaunchFacts = std::array<double, LaunchFact::kCount>;

struct Launch {
  std::uint32_t kernel = 0;  // Index into Capture::kernels.
  std::uint32_t device = 0;  // Index into Capture::devices.
  std::uint64_t rank = 0;
  std::uint64_t gpu_id = 0;  // As the capture numbers GPUs.
  LaunchFacts facts{};
  std::uint64_t ranges = 0;  // Index into Capture::ranges.
};

struct Dispatch {
  std::uint64_t id = 0;           // As the capture numbers dispatches; ranks repeat them.
  double duration_ns = kMissing;  // Whole, unless it is a mean over passes.
  std::uint32_t launch = 0;       // Index into Capture::launches.
};

using DispatchIndex = std::uint32_t;

}  // namespace ridge
