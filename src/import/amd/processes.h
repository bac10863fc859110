// Sorts counter files into processes. Files with different counters are passes of one process; files with the
// same counters are different ranks. Files that belong to separate runs are refused.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "import/amd/inventory.h"

namespace ridge::amd {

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

// By rank. Throws UsageError for separate runs.
std::vector<Process> find_processes(Inventory& inventory, Notes& notes);

}  // namespace ridge::amd
