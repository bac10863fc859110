// One run of a program, whatever vendor and format it came from.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/counters.h"
#include "model/device.h"
#include "model/dispatch.h"

namespace ridge {

// What the user must know to trust a result: corrections made, and data that was lost or unmatched.
using Notes = std::vector<std::string>;

struct Capture {
  std::string vendor;  // The catalog's folder for it: "amd".
  std::vector<Device> devices;
  std::vector<std::string> kernels;  // Full demangled names in UTF-8, each once.
  // Each entry is the marker ranges that were open at some launch, outermost first. The first is empty.
  std::vector<std::vector<std::string>> ranges = {{}};
  std::vector<Launch> launches;      // By rank.
  std::vector<Dispatch> dispatches;  // By rank, then by id.
  std::vector<Counter> counters;     // Where two have one name, the first is the one to use.
  CounterSource counter_source;
  InstanceSource instance_source;  // Null if the format has no instances.
  std::vector<std::filesystem::path> files;
  Notes notes;

  bool has_ranks() const { return launches.front().rank != launches.back().rank; }
  const Launch& launch_of(DispatchIndex dispatch) const { return launches[dispatches[dispatch].launch]; }
};

}  // namespace ridge
