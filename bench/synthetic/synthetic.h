// Writes a constructed AMD counter capture. Every layout holds the same dispatches, durations and values, so
// an analysis must give the same results on each; only the numbering differs (see first_dispatch_id).
#pragma once

#include <filesystem>

#include "bench/synthetic/options.h"

namespace ridge::synthetic {

// Creates the folder if need be, replaces files of the same names, and throws if it cannot.
void write_workload(const std::filesystem::path& folder, const Options& options);

}  // namespace ridge::synthetic
