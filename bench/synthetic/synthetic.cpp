#include "bench/synthetic/synthetic.h"

#include "bench/synthetic/workload.h"
#include "bench/synthetic/writers.h"

namespace ridge::synthetic {

void write_workload(const std::filesystem::path& folder, const Options& options) {
  const Workload workload(options);
  std::filesystem::create_directories(folder);
  switch (options.layout) {
    case Layout::kOmniperf1:
      write_omniperf1(folder, workload);
      break;
    case Layout::kWide:
      write_wide(folder, workload);
      break;
    case Layout::kLong:
      write_long(folder, workload);
      break;
    case Layout::kPerPass:
    case Layout::kPerPassGz:
      write_per_pass(folder, workload, options.layout);
      break;
    case Layout::kRocprofv3:
      write_rocprofv3(folder, workload);
      break;
    case Layout::kRocpd:
      write_rocpd(folder, workload);
      break;
  }
}

}  // namespace ridge::synthetic
