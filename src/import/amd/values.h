// Counter values for joined dispatches, read on demand from the files or the spool.
#pragma once

#include <memory>
#include <span>

#include "base/spool.h"
#include "import/amd/processes.h"
#include "model/capture.h"

namespace ridge::amd {

// What must outlive the importer for values to be read.
struct ValueStore {
  Inventory inventory;
  std::vector<Process> processes;
  Spool spool;
};

// Sets the capture's counters and counter_source. The passes must have been joined.
void attach_values(const std::shared_ptr<const ValueStore>& store, Capture& capture);

}  // namespace ridge::amd
