#include "import/nvidia/launch_metrics.h"

#include <fmt/core.h>

#include <algorithm>

namespace ridge::nvidia {
namespace {

using enum LaunchMetrics::Role;

struct Source {
  std::string_view metric;
  LaunchMetrics::Role role;
};

constexpr auto kSources = std::to_array<Source>({
    // A GPU has one timer, so all roll-ups of it are equal.
    {"gpu__time_duration.sum", kDuration},
    {"gpu__time_duration.avg", kDuration},
    {"gpu__time_duration", kDuration},
    {"launch__grid_size", kBlocks},
    {"launch__block_size", kBlockSize},
    {"launch__registers_per_thread", kRegisters},
    {"launch__shared_mem_per_block", kShared},
    {"launch__shared_mem_per_block_static", kStaticShared},
    {"launch__shared_mem_per_block_dynamic", kDynamicShared},
    {"launch__shared_mem_per_block_driver", kDriverShared},
    {"device__attribute_device_index", kDeviceIndex},
    {"device__attribute_compute_capability_major", kMajorVersion},
    {"device__attribute_compute_capability_minor", kMinorVersion},
    {"device__attribute_multiprocessor_count", kSms},
    {"device__attribute_max_warps_per_multiprocessor", kWarpsPerSm},
    {"device__attribute_max_gpu_frequency_khz", kSmKilohertz},
    {"device__attribute_max_mem_frequency_khz", kMemoryKilohertz},
    {"device__attribute_integrated", kIsIntegrated},
    {"device__attribute_global_memory_bus_width", kBusBits},
    {"device__attribute_l2_cache_size", kL2Bytes},
    {"device__attribute_max_shared_memory_per_multiprocessor", kSharedPerSm},
    {"device__attribute_max_registers_per_multiprocessor", kRegistersPerSm},
});

struct SpecSource {
  std::string_view spec;
  LaunchMetrics::Role role;
  double divisor = 1;
};

constexpr auto kSpecSources = std::to_array<SpecSource>({
    {"sm_count", kSms},
    {"max_warps_per_sm", kWarpsPerSm},
    {"max_sclk", kSmKilohertz, 1000},
    {"max_mclk", kMemoryKilohertz, 1000},
    {"memory_bus_bytes", kBusBits, 8},
    {"l2_bytes", kL2Bytes},
    {"shared_bytes_per_sm", kSharedPerSm},
    {"registers_per_sm", kRegistersPerSm},
});

// A kernel that failed has sizes of 0.
double if_positive(double value) {
  return value > 0 ? value : kMissing;
}

}  // namespace

LaunchMetrics::Role LaunchMetrics::role_of(std::string_view metric) {
  const auto* const found = std::ranges::find(kSources, metric, &Source::metric);
  return found == kSources.end() ? kNone : found->role;
}

std::uint64_t LaunchMetrics::gpu_id() const {
  const double index = values_[kDeviceIndex];
  return index >= 0 && index < 0x1p32 ? static_cast<std::uint64_t>(index) : 0;
}

LaunchFacts LaunchMetrics::facts() const {
  // The driver takes a share only from Ampere on.
  const double driver = is_missing(values_[kDriverShared]) ? 0 : values_[kDriverShared];
  LaunchFacts facts;
  facts.fill(kMissing);
  facts[LaunchFact::kGridSize] = if_positive(values_[kBlocks] * values_[kBlockSize]);
  facts[LaunchFact::kWorkgroupSize] = if_positive(values_[kBlockSize]);
  facts[LaunchFact::kLds] = is_missing(values_[kShared])
                                ? values_[kStaticShared] + values_[kDynamicShared] + driver
                                : values_[kShared];
  facts[LaunchFact::kVgprs] = values_[kRegisters];
  return facts;
}

LaunchMetrics::DeviceValues LaunchMetrics::device_values() const {
  DeviceValues values;
  std::copy(values_.begin() + kMajorVersion, values_.end(), values.begin());
  return values;
}

Device describe_device(const LaunchMetrics::DeviceValues& values, std::string_view model) {
  const auto value_of = [&](LaunchMetrics::Role role) { return values[role - kMajorVersion]; };
  Device device{.model = std::string(model)};
  if (value_of(kMajorVersion) > 0 && value_of(kMinorVersion) >= 0) {
    device.chip = fmt::format("sm_{}{}", value_of(kMajorVersion), value_of(kMinorVersion));
  }
  for (const SpecSource& source : kSpecSources) {
    if (value_of(source.role) > 0) {
      device.specs.emplace(source.spec, Spec{value_of(source.role) / source.divisor, "the report"});
    }
  }
  // Such a GPU gives its own clock for that of the memory, which it shares with the host.
  if (value_of(kIsIntegrated) == 1) device.specs.erase("max_mclk");
  return device;
}

}  // namespace ridge::nvidia
