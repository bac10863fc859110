// Joins the passes of each process into dispatches. The key is the kernel, its grid and workgroup sizes, its
// GPU, and which launch of that kind it is, counted in order of dispatch id. The order of rows plays no part.
#pragma once

#include <span>

#include "import/amd/processes.h"
#include "model/capture.h"

namespace ridge::amd {

// Adds devices, kernels, launches, dispatches and notes to the capture. Afterwards each pass's records are
// sorted by Record::dispatch, which is an index into the capture's dispatches.
void join_passes(std::span<const Process> processes, Capture& capture);

}  // namespace ridge::amd
