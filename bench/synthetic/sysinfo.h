// The description of the machine that Omniperf and rocprof-compute leave beside their counters. Each form
// says that the workload is constructed.
#pragma once

#include <filesystem>

#include "bench/synthetic/gpu.h"
#include "bench/synthetic/options.h"

namespace ridge::synthetic {

// Writes sysinfo.csv with the columns that go with the layout.
void write_sysinfo(const std::filesystem::path& folder, const Gpu& gpu, Layout layout);

}  // namespace ridge::synthetic
