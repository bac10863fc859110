// A GPU, as a capture describes it or as Ridge has corrected it.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/missing.h"

namespace ridge {

// Recorded values that only help to identify the GPU.
inline constexpr std::string_view kPciIdSpec = "gpu_chip_id";
inline constexpr std::string_view kMemoryPartitionsSpec = "memory_partitions";

struct Spec {
  double value = kMissing;  // In the unit that the catalog gives for its name.
  std::string origin;       // "sysinfo.csv", "the chip table", ...

  bool operator==(const Spec& other) const { return value == other.value; }
};

struct Device {
  std::string chip;  // "gfx942"; empty if the capture does not say.
  std::string model;
  std::map<std::string, Spec, std::less<>> specs;

  double spec(std::string_view name) const {
    const auto found = specs.find(name);
    return found == specs.end() ? kMissing : found->second.value;
  }

  bool operator==(const Device&) const = default;
};

}  // namespace ridge
