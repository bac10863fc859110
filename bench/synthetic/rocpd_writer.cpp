// rocprofv3's SQLite output: a database for each pass.

#include <fmt/core.h>

#include <cctype>
#include <cstddef>
#include <cstdint>
#include <string>

#include "bench/synthetic/agents.h"
#include "bench/synthetic/database.h"
#include "bench/synthetic/rocpd_schema.h"
#include "bench/synthetic/writers.h"

namespace ridge::synthetic {
namespace {

constexpr std::uint64_t kNode = 1;
constexpr std::uint64_t kDispatchCategory = 1;

// The properties of agent_info.csv again, with their names in lower case.
std::string agent_json(const Record& agent) {
  std::string members;
  for (Field field : agent) {
    for (char& letter : field.name) {
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    members += fmt::format(R"({}"{}": {})", members.empty() ? "" : ", ", field.name, field.value);
  }
  return "{" + members + "}";
}

void insert_process(const RocpdSchema& schema, const Pass& pass) {
  schema.insert_into("string", "id, string").run(kDispatchCategory, "KERNEL_DISPATCH");
  schema.insert_into("info_node", "id, hostname").run(kNode, "host");
  schema.insert_into("info_process", "id, nid, pid, command")
      .run(pass.pid, kNode, pass.pid, "jacobi-constructed");
  schema.insert_into("info_thread", "id, nid, pid, tid").run(pass.pid, kNode, pass.pid, pass.pid);
}

void insert_agents(const RocpdSchema& schema, const Gpu& gpu, const Pass& pass) {
  Statement insert = schema.insert_into(
      "info_agent",
      "id, nid, pid, type, absolute_index, logical_index, type_index, uuid, name, model_name, vendor_name, "
      "product_name, extdata");
  for (std::uint32_t node = 0; node < kGpuAgent; ++node) {
    insert.run(node, kNode, pass.pid, "CPU", node, node, node, 0U, "CPU", "CPU", "CPU", "CPU",
               agent_json(describe_agent(node, gpu)));
  }
  insert.run(kGpuAgent, kNode, pass.pid, "GPU", kGpuAgent, kGpuAgent, 0U, gpu.device_id, gpu.arch, gpu.series,
             "AMD", fmt::format("AMD Instinct {}", gpu.product), agent_json(describe_agent(kGpuAgent, gpu)));
}

void insert_kernels(const RocpdSchema& schema, const Workload& workload, const Pass& pass) {
  Statement insert = schema.insert_into(
      "info_kernel_symbol",
      "id, nid, pid, kernel_name, display_name, group_segment_size, sgpr_count, arch_vgpr_count, "
      "accum_vgpr_count");
  std::uint64_t id = 0;
  for (const Kernel& kernel : workload.kernels()) {
    // A recording has the mangled symbol as kernel_name; the model has only the readable one.
    insert.run(++id, kNode, pass.pid, kernel.name + ".kd", kernel.name, kernel.lds_bytes, kernel.sgprs,
               kernel.vgprs, kernel.agprs);
  }
}

void insert_counters(const RocpdSchema& schema, const Workload& workload, const Pass& pass) {
  Statement insert = schema.insert_into("info_pmc", "id, nid, pid, agent_id, name, symbol");
  for (const std::size_t counter : pass.counters) {
    const std::string& name = workload.counter_names()[counter];
    insert.run(counter, kNode, pass.pid, kGpuAgent, name, name);
  }
}

void insert_dispatches(const RocpdSchema& schema, const Workload& workload, const Pass& pass) {
  Statement event = schema.insert_into("event", "id, category_id, stack_id, correlation_id");
  Statement launch = schema.insert_into(
      "kernel_dispatch",
      "id, nid, pid, tid, agent_id, kernel_id, dispatch_id, start, end, group_segment_size, "
      "workgroup_size_x, grid_size_x, event_id");
  Statement sample = schema.insert_into("pmc_event", "event_id, pmc_id, value");
  workload.for_each_dispatch([&](const Dispatch& dispatch) {
    const Kernel& kernel = workload.kernels()[dispatch.kernel];
    // Events are numbered apart from dispatches, so a reader cannot get away with confusing the two.
    const std::uint64_t event_id = dispatch.id + 100;
    event.run(event_id, kDispatchCategory, dispatch.id, dispatch.id);
    launch.run(dispatch.id, kNode, pass.pid, pass.pid, kGpuAgent, dispatch.kernel + 1, dispatch.id,
               pass.start_ns + dispatch.start_ns, pass.start_ns + dispatch.end_ns, kernel.lds_bytes,
               kernel.workgroup_size, kernel.grid_size, event_id);
    for (const std::size_t counter : pass.counters) {
      const Reading& reading = dispatch.readings[counter];
      const std::uint32_t instances = reading.kind == Reading::Kind::kPerXcd ? workload.gpu().xcds : 1;
      for (std::uint32_t instance = 0; instance < instances; ++instance) {
        sample.run(event_id, counter, reading.value / instances);
      }
    }
  });
}

}  // namespace

void write_rocpd(const std::filesystem::path& folder, const Workload& workload) {
  for (const Pass& pass : workload.passes()) {
    Database database(prepare_rocprofv3_prefix(folder, pass) + "results.db");
    const RocpdSchema schema(database, pass.guid);
    insert_process(schema, pass);
    insert_agents(schema, workload.gpu(), pass);
    insert_kernels(schema, workload, pass);
    insert_counters(schema, workload, pass);
    insert_dispatches(schema, workload, pass);
    database.commit();
  }
}

}  // namespace ridge::synthetic
