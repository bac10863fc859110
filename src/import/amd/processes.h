// Sorts counter files into processes. Files with different counters are passes of one process; files with the
// same counters are different ranks. Files that belong to separate runs are refused.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "import/amd/counter_file.h"
#include "import/amd/device_info.h"

namespace ridge::amd {

struct Inventory {
  std::vector<CounterFile> files;
  std::map<std::filesystem::path, SystemInfo> systems;  // By folder.
};

struct PassInFile {
  CounterFile* file;
  Pass* pass;
};

struct Process {
  std::uint64_t rank = 0;
  std::string label;               // Its folder or file.
  std::vector<PassInFile> passes;  // The first that has a counter gives its value.
  const SystemInfo* system = nullptr;
};

// A workload's pmc_perf.csv: its passes, already joined.
bool is_joined_file(const CounterFile& file);
bool has_workload_name(const InputFile& file);
std::filesystem::path folder_of(const InputFile& file);

// Removes what another file of the same run already holds. Wide files can be judged before they are indexed.
void drop_redundant_files(Inventory& inventory);

// By rank. Throws UsageError for separate runs.
std::vector<Process> find_processes(Inventory& inventory);

[[noreturn]] void refuse_separate_runs(const std::filesystem::path& first,
                                       const std::filesystem::path& second, std::string_view evidence);

}  // namespace ridge::amd
