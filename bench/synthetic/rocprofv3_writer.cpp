// rocprofv3's CSV output: a counter file and a list of agents for each pass.

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "bench/synthetic/agents.h"
#include "bench/synthetic/text_file.h"
#include "bench/synthetic/writers.h"

namespace ridge::synthetic {
namespace {

constexpr std::string_view kHeader =
    R"("Correlation_Id","Dispatch_Id","Agent_Id","Queue_Id","Process_Id","Thread_Id","Grid_Size","Kernel_Id",)"
    R"("Kernel_Name","Workgroup_Size","LDS_Block_Size","Scratch_Size","VGPR_Count","Accum_VGPR_Count",)"
    R"("SGPR_Count","Counter_Name","Counter_Value","Start_Timestamp","End_Timestamp")";

std::string agent_table(const Gpu& gpu) {
  std::string table = header_line(describe_agent(0, gpu), "\"");
  for (std::uint32_t node = 0; node <= kGpuAgent; ++node) {
    table += value_line(describe_agent(node, gpu));
  }
  return table;
}

void write_rows(TextFile& file, const Workload& workload, const Pass& pass, const Dispatch& dispatch) {
  const Kernel& kernel = workload.kernels()[dispatch.kernel];
  const std::string before =
      fmt::format(R"({},{},"Agent {}",1,{},{},{},{},"{}",{},{},0,{},{},{},")", dispatch.id, dispatch.id,
                  kGpuAgent, pass.pid, pass.pid, kernel.grid_size, dispatch.kernel + 1, kernel.name,
                  kernel.workgroup_size, kernel.lds_bytes, kernel.vgprs, kernel.agprs, kernel.sgprs);
  const std::string after =
      fmt::format(",{},{}\n", pass.start_ns + dispatch.start_ns, pass.start_ns + dispatch.end_ns);
  for (const std::size_t counter : pass.counters) {
    const std::uint64_t value = dispatch.readings[counter].value;
    // rocprofv3 prints zero with an exponent.
    file << before << workload.counter_names()[counter] << "\"," << value
         << (value == 0 ? ".00000000e+00" : ".000000") << after;
  }
}

}  // namespace

std::string prepare_rocprofv3_prefix(const std::filesystem::path& folder, const Pass& pass) {
  const std::filesystem::path host = folder / fmt::format("pmc_{}", pass.number) / "host";
  std::filesystem::create_directories(host);
  return (host / fmt::format("{}_", pass.pid)).string();
}

void write_rocprofv3(const std::filesystem::path& folder, const Workload& workload) {
  for (const Pass& pass : workload.passes()) {
    const std::string prefix = prepare_rocprofv3_prefix(folder, pass);
    write_text_file(prefix + "agent_info.csv", agent_table(workload.gpu()));
    TextFile file(prefix + "counter_collection.csv");
    file << kHeader << "\n";
    workload.for_each_dispatch([&](const Dispatch& dispatch) { write_rows(file, workload, pass, dispatch); });
    file.close();
  }
}

}  // namespace ridge::synthetic
