#include "bench/synthetic/rocpd_schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ridge::synthetic {
namespace {

struct Table {
  std::string_view name;
  std::string_view columns;  // besides id and guid
};

constexpr auto kTables = std::to_array<Table>({
    {.name = "string", .columns = "string TEXT"},
    {.name = "info_node", .columns = "hostname TEXT"},
    {.name = "info_process", .columns = "nid INTEGER, pid INTEGER, command TEXT"},
    {.name = "info_thread", .columns = "nid INTEGER, pid INTEGER, tid INTEGER"},
    {.name = "info_agent",
     .columns = "nid INTEGER, pid INTEGER, type TEXT, absolute_index INTEGER, logical_index INTEGER, "
                "type_index INTEGER, uuid INTEGER, name TEXT, model_name TEXT, vendor_name TEXT, "
                "product_name TEXT, extdata JSONB"},
    {.name = "info_pmc",
     .columns = "nid INTEGER, pid INTEGER, agent_id INTEGER, name TEXT, symbol TEXT, "
                "target_arch TEXT DEFAULT 'GPU', value_type TEXT DEFAULT 'ABS'"},
    {.name = "info_kernel_symbol",
     .columns = "nid INTEGER, pid INTEGER, kernel_name TEXT, display_name TEXT, group_segment_size INTEGER, "
                "private_segment_size INTEGER DEFAULT 0, sgpr_count INTEGER, arch_vgpr_count INTEGER, "
                "accum_vgpr_count INTEGER"},
    {.name = "event", .columns = "category_id INTEGER, stack_id INTEGER, correlation_id INTEGER"},
    {.name = "kernel_dispatch",
     .columns = "nid INTEGER, pid INTEGER, tid INTEGER, agent_id INTEGER, kernel_id INTEGER, "
                "dispatch_id INTEGER, queue_id INTEGER DEFAULT 1, stream_id INTEGER DEFAULT 0, start BIGINT, "
                "end BIGINT, private_segment_size INTEGER DEFAULT 0, group_segment_size INTEGER, "
                "workgroup_size_x INTEGER, workgroup_size_y INTEGER DEFAULT 1, "
                "workgroup_size_z INTEGER DEFAULT 1, grid_size_x INTEGER, grid_size_y INTEGER DEFAULT 1, "
                "grid_size_z INTEGER DEFAULT 1, event_id INTEGER"},
    {.name = "pmc_event",
     .columns = "event_id INTEGER, pmc_id INTEGER, value REAL, extdata JSONB DEFAULT '{}'"},
});

// A counter has a row for each hardware instance, and this view adds them up.
constexpr std::string_view kCountersView = R"(
CREATE VIEW counters_collection AS
SELECT min(sample.id) AS id, launch.guid, launch.nid, launch.pid, launch.tid, launch.queue_id,
       launch.dispatch_id, launch.event_id, event.correlation_id, event.stack_id,
       launch.agent_id, agent.absolute_index AS agent_abs_index, agent.logical_index AS agent_log_index,
       agent.type_index AS agent_type_index, agent.type AS agent_type,
       launch.kernel_id, symbol.display_name AS kernel_name,
       launch.grid_size_x * launch.grid_size_y * launch.grid_size_z AS grid_size,
       launch.workgroup_size_x * launch.workgroup_size_y * launch.workgroup_size_z AS workgroup_size,
       launch.group_segment_size AS lds_block_size, launch.private_segment_size AS scratch_size,
       symbol.arch_vgpr_count AS vgpr_count, symbol.accum_vgpr_count, symbol.sgpr_count,
       launch.start, launch.end, launch.end - launch.start AS duration,
       counter.id AS counter_id, counter.name AS counter_name, sum(sample.value) AS value
FROM rocpd_pmc_event AS sample
JOIN rocpd_info_pmc AS counter ON counter.id = sample.pmc_id
JOIN rocpd_event AS event ON event.id = sample.event_id
JOIN rocpd_kernel_dispatch AS launch ON launch.event_id = sample.event_id
JOIN rocpd_info_kernel_symbol AS symbol ON symbol.id = launch.kernel_id
JOIN rocpd_info_agent AS agent ON agent.id = launch.agent_id
GROUP BY launch.dispatch_id, counter.name)";

}  // namespace

RocpdSchema::RocpdSchema(Database& database, const std::string& guid)
    : database_(&database), suffix_("_" + guid) {
  std::ranges::replace(suffix_, '-', '_');
  const auto create = [&](std::string_view name, std::string_view columns) {
    database.execute(
        fmt::format("CREATE TABLE rocpd_{0}{1} (id INTEGER PRIMARY KEY, {2});"
                    "CREATE VIEW rocpd_{0} AS SELECT * FROM rocpd_{0}{1}",
                    name, suffix_, columns));
  };
  create("metadata", "tag TEXT, value TEXT");
  for (const Table& table : kTables) {
    create(table.name, fmt::format("guid TEXT DEFAULT '{}', {}", guid, table.columns));
  }
  database.execute(std::string(kCountersView));

  Statement metadata = insert_into("metadata", "tag, value");
  metadata.run("schema_version", "3");
  metadata.run("uuid", suffix_);
  metadata.run("guid", guid);
}

Statement RocpdSchema::insert_into(std::string_view table, std::string_view columns) const {
  std::string parameters = "?";
  for (auto commas = std::ranges::count(columns, ','); commas > 0; --commas) {
    parameters += ", ?";
  }
  return database_->prepare(
      fmt::format("INSERT INTO rocpd_{}{} ({}) VALUES ({})", table, suffix_, columns, parameters));
}

}  // namespace ridge::synthetic
