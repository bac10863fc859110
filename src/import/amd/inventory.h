// The files of a capture, and which of them only repeat what another holds.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "import/amd/counter_file.h"
#include "import/amd/device_info.h"

namespace ridge::amd {

struct Inventory {
  std::vector<CounterFile> files;
  std::map<std::filesystem::path, SystemInfo> systems;  // By folder.

  // Whether Omniperf or rocprof-compute made the file, and not the profiler beneath them.
  bool in_workload(const CounterFile& file) const;
  // Wide files can be judged before they are indexed, the others only afterwards.
  void drop_redundant_files(Notes& notes);
};

// A workload's pmc_perf.csv: its passes, already joined.
bool is_joined_file(const CounterFile& file);
bool has_workload_name(const InputFile& file);
std::filesystem::path folder_of(const InputFile& file);

}  // namespace ridge::amd
