// AMD captures for tests: tiny ones written by hand, and whole ones from the generator.
#pragma once

#include <string>

#include "bench/synthetic/synthetic.h"
#include "tests/support/command.h"

namespace ridge::test {

inline constexpr const char* kMi250x =
    "gpu_arch,cu_per_gpu,num_xcd,max_sclk,max_mclk\ngfx90a,110,1,1700,1600\n";

class AmdTest : public CommandTest {
 protected:
  // The workload `name`. Each row is: dispatch id, kernel, grid size, start, end, then the `counters`.
  void workload(const std::string& name, const std::string& counters, const std::string& rows,
                const char* system = kMi250x) const {
    write(name + "/sysinfo.csv", system);
    pass(name + "/pmc_perf.csv", counters, rows);
  }

  void pass(const std::string& file, const std::string& counters, const std::string& rows) const {
    write(file, "Dispatch_ID,Kernel_Name,Grid_Size,Start_Timestamp,End_Timestamp," + counters + "\n" + rows);
  }

  void generate(const std::string& name, const synthetic::Options& options) const {
    synthetic::write_workload(folder() / name, options);
  }
};

}  // namespace ridge::test
