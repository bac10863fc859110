// rocprof-compute's layouts with a row for each dispatch and counter: all passes in one file (3.3), or a
// file for each (2026).

#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "bench/synthetic/sysinfo.h"
#include "bench/synthetic/text_file.h"
#include "bench/synthetic/writers.h"

namespace ridge::synthetic {
namespace {

constexpr std::string_view kCommonColumns =
    "Dispatch_ID,Grid_Size,Workgroup_Size,LDS_Per_Workgroup,Scratch_Per_Workitem,Arch_VGPR,Accum_VGPR,SGPR,"
    "Kernel_Name,Start_Timestamp,End_Timestamp,Kernel_ID,Counter_Name,Counter_Value\n";

// rocprof-compute tells these layouts from the wide one by this setting alone.
void write_config(const std::filesystem::path& folder) {
  write_text_file(folder / "profiling_config.yaml", "filter_blocks: {}\nformat_rocprof_output: rocpd\n");
}

// `leading` holds the fields before Dispatch_ID.
void write_rows(TextFile& file, const Workload& workload, const Pass& pass, const Dispatch& dispatch,
                std::string_view leading) {
  const Kernel& kernel = workload.kernels()[dispatch.kernel];
  const std::string_view quote = kernel.name.find(',') == std::string::npos ? "" : "\"";
  const std::string shared = fmt::format(
      "{},{},{},{},{},0,{},{},{},{}{}{},{},{},{},", leading, dispatch.id, kernel.grid_size,
      kernel.workgroup_size, kernel.lds_bytes, kernel.vgprs, kernel.agprs, kernel.sgprs, quote, kernel.name,
      quote, pass.start_ns + dispatch.start_ns, pass.start_ns + dispatch.end_ns, dispatch.kernel + 1);
  for (const std::size_t counter : pass.counters) {
    file << shared << workload.counter_names()[counter] << "," << dispatch.readings[counter].value << ".0\n";
  }
}

std::string per_pass_file_name(const Pass& pass, Layout layout) {
  const std::string name = pass.is_level ? fmt::format("pmc_perf_{}_ACCUM", pass.name) : pass.name;
  return fmt::format("results_{}.csv{}", name, layout == Layout::kPerPassGz ? ".gz" : "");
}

}  // namespace

void write_long(const std::filesystem::path& folder, const Workload& workload) {
  write_sysinfo(folder, workload.gpu(), Layout::kLong);
  write_config(folder);
  const std::string leading = std::to_string(kGpuAgent);
  TextFile file(folder / "pmc_perf.csv");
  file << "GPU_ID," << kCommonColumns;
  for (const Pass& pass : workload.passes()) {
    workload.for_each_dispatch(
        [&](const Dispatch& dispatch) { write_rows(file, workload, pass, dispatch, leading); });
  }
  file.close();
}

void write_per_pass(const std::filesystem::path& folder, const Workload& workload, Layout layout) {
  write_sysinfo(folder, workload.gpu(), layout);
  write_config(folder);
  for (const Pass& pass : workload.passes()) {
    TextFile file(folder / per_pass_file_name(pass, layout));
    file << "GPU_ID,GUID,Correlation_Id," << kCommonColumns;
    workload.for_each_dispatch([&](const Dispatch& dispatch) {
      write_rows(file, workload, pass, dispatch, fmt::format("{},{},{}", kGpuAgent, pass.guid, dispatch.id));
    });
    file.close();
  }
}

}  // namespace ridge::synthetic
