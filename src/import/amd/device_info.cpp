#include "import/amd/device_info.h"

#include <array>

#include "base/csv_reader.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

namespace ridge::amd {
namespace {

struct SpecSpellings {
  std::string_view name;
  std::string_view older;  // In sysinfo.csv.
  std::string_view agent;  // In rocprofiler-sdk's description of an agent.
};

constexpr std::array<SpecSpellings, 16> kSpecs = {{
    {"cu_per_gpu", "numCU", "cu_count"},
    {"num_xcd", "", "num_xcc"},
    {"se_per_gpu", "numSE", "num_shader_banks"},
    {"simd_per_cu", "numSIMD", "simd_per_cu"},
    {"sqc_per_gpu", "numSQC", ""},
    {"pipes_per_gpu", "numPipes", ""},
    {"wave_size", "waveSize", "wave_front_size"},
    {"max_waves_per_cu", "maxWavesPerCU", "max_waves_per_cu"},
    {"lds_banks_per_cu", "LDSBanks", ""},
    {"total_l2_chan", "L2Banks", ""},
    {"num_hbm_channels", "", ""},
    {"max_sclk", "sclk", "max_engine_clk_fcompute"},
    {"max_mclk", "mclk", ""},
    {"gpu_l1", "L1", ""},
    {"gpu_l2", "L2", ""},
    {kPciIdSpec, "chip_id", "device_id"},
}};

// Zero, like a blank, is how these files say "unknown".
void set_spec(Device& device, std::string_view name, double value, std::string_view origin) {
  if (value > 0) device.specs.insert_or_assign(std::string(name), Spec{value, std::string(origin)});
}

// "gfx90a:sramecc+:xnack-" is gfx90a.
Device named_device(std::string_view chip, std::string_view model) {
  return {to_lower(to_valid_utf8(chip.substr(0, chip.find(':')))), to_valid_utf8(model), {}};
}

double cell_number(const CsvTable& table, std::string_view cell) {
  return parse_number(cell, table.delimiter).value_or(kMissing);
}

}  // namespace

bool is_system_info(std::span<const std::string> header) {
  return has_column(header, "gpu_arch") || has_column(header, "gpu_soc");
}

SystemInfo read_system_info(const InputFile& file) {
  const CsvTable table = read_csv_table(file, is_system_info);
  if (table.rows.empty()) {
    throw InputError(
        "{}: it has no whole row of specifications; restore it, or remove it and give "
        "--specs-correction gpu_model:NAME",
        file.name());
  }
  const auto cell = [&](std::string_view name, std::string_view older) {
    return older.empty() || has_column(table.header, name) ? table.cell(0, name) : table.cell(0, older);
  };
  SystemInfo info{named_device(cell("gpu_arch", "gpu_soc"), cell("gpu_model", "name")),
                  std::string(cell("workload_name", "")), std::string(cell("command", "")),
                  std::string(cell("hostname", "host_name"))};
  for (const SpecSpellings& spec : kSpecs) {
    set_spec(info.device, spec.name, cell_number(table, cell(spec.name, spec.older)), "sysinfo.csv");
  }
  if (const std::string mode = to_upper(cell("memory_partition", "")); mode.starts_with("NPS")) {
    set_spec(info.device, kMemoryPartitionsSpec, cell_number(table, mode.substr(3)), "sysinfo.csv");
  }
  return info;
}

bool is_agent_info(std::span<const std::string> header) {
  return has_column(header, "Agent_Type") && has_column(header, "Node_Id");
}

DevicesById read_agent_info(const InputFile& file) {
  const CsvTable table = read_csv_table(file, is_agent_info);
  DevicesById devices;
  // Dispatches give the logical id, or with "-A absolute" the node id.
  for (const std::string_view id_column : {"Logical_Node_Id", "Node_Id"}) {
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const double id = cell_number(table, table.cell(row, id_column));
      if (!equals_ignoring_case(table.cell(row, "Agent_Type"), "GPU") || !(id >= 0 && id < 1e9)) continue;
      Device device = named_device(table.cell(row, "Name"), table.cell(row, "Product_Name"));
      for (const SpecSpellings& spec : kSpecs) {
        if (spec.agent.empty()) continue;
        set_spec(device, spec.name, cell_number(table, table.cell(row, spec.agent)), "agent_info.csv");
      }
      devices.try_emplace(static_cast<std::uint64_t>(id), std::move(device));
    }
  }
  return devices;
}

DevicesById read_rocpd_agents(const Database& database) {
  DevicesById devices;
  auto rows = database.try_query(
      "SELECT A.id, A.name, A.product_name, J.key, J.atom FROM rocpd_info_agent A "
      "LEFT JOIN json_tree(iif(json_valid(A.extdata), A.extdata, '{}')) J WHERE A.type = 'GPU'");
  while (rows && rows->next()) {
    const auto id = static_cast<std::uint64_t>(rows->integer(0));
    Device& device = devices.try_emplace(id, named_device(rows->text(1), rows->text(2))).first->second;
    for (const SpecSpellings& spec : kSpecs) {
      if (!spec.agent.empty() && spec.agent == rows->text(3))
        set_spec(device, spec.name, rows->number(4), "the database");
    }
  }
  return devices;
}

}  // namespace ridge::amd
