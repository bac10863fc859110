// One writer for each layout. Each streams the workload into an existing folder and throws if it cannot.
#pragma once

#include <filesystem>
#include <string>

#include "bench/synthetic/options.h"
#include "bench/synthetic/workload.h"

namespace ridge::synthetic {

// A row for each dispatch.
void write_omniperf1(const std::filesystem::path& folder, const Workload& workload);
void write_wide(const std::filesystem::path& folder, const Workload& workload);

// A row for each dispatch and counter.
void write_long(const std::filesystem::path& folder, const Workload& workload);
void write_per_pass(const std::filesystem::path& folder, const Workload& workload, Layout layout);

// What rocprofv3 itself leaves behind.
void write_rocprofv3(const std::filesystem::path& folder, const Workload& workload);
void write_rocpd(const std::filesystem::path& folder, const Workload& workload);

// Creates pmc_N/host/ and returns the start of the names of rocprofv3's files there: pmc_1/host/41037_
std::string prepare_rocprofv3_prefix(const std::filesystem::path& folder, const Pass& pass);

}  // namespace ridge::synthetic
