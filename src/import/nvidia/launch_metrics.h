// Nsight Compute stores a launch's time, its sizes and its GPU's attributes as metrics among the others.
// Whatever a file lacks of them is missing, never assumed.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/device.h"
#include "model/dispatch.h"

namespace ridge::nvidia {

inline constexpr std::string_view kDeviceNameMetric = "device__attribute_display_name";

class LaunchMetrics {
 public:
  enum Role : std::uint8_t {
    kDuration,
    kBlocks,
    kBlockSize,
    kRegisters,
    kShared,
    kStaticShared,
    kDynamicShared,
    kDriverShared,
    kDeviceIndex,
    // The rest describe the GPU.
    kMajorVersion,
    kMinorVersion,
    kSms,
    kWarpsPerSm,
    kSmKilohertz,
    kMemoryKilohertz,
    kIsIntegrated,
    kBusBits,
    kL2Bytes,
    kSharedPerSm,
    kRegistersPerSm,
    kNone,
  };
  using DeviceValues = std::array<double, kNone - kMajorVersion>;

  static Role role_of(std::string_view metric);

  LaunchMetrics() { values_.fill(kMissing); }

  // The first value that is not missing stays.
  void offer(Role role, double value) {
    if (is_missing(values_[role])) values_[role] = value;
  }

  void replace(Role role, double value) { values_[role] = value; }

  double duration_ns() const { return values_[kDuration]; }
  std::uint64_t gpu_id() const;
  LaunchFacts facts() const;
  DeviceValues device_values() const;

 private:
  std::array<double, kNone> values_{};
};

Device describe_device(const LaunchMetrics::DeviceValues& values, std::string_view model);

}  // namespace ridge::nvidia
