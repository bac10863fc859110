// The layouts with a row for each dispatch: pmc_perf.csv joins the passes, and each level's integral is in
// a file of its own.

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/synthetic/sysinfo.h"
#include "bench/synthetic/text_file.h"
#include "bench/synthetic/writers.h"

namespace ridge::synthetic {
namespace {

struct Dialect {
  std::string_view dispatch_columns;
  std::string_view time_columns;
  // rocprof-compute joins passes with pandas, which keeps their spare columns and prints sums as "12.0".
  bool has_join_leftovers;
};

constexpr Dialect kOmniperf1{
    .dispatch_columns = "Index,KernelName,gpu-id,grd,wgr,lds,scr,arch_vgpr,accum_vgpr,sgpr",
    .time_columns = "BeginNs,EndNs",
    .has_join_leftovers = false,
};

constexpr Dialect kRocprofCompute{
    .dispatch_columns =
        "Dispatch_ID,Kernel_Name,GPU_ID,Grid_Size,Workgroup_Size,LDS_Per_Workgroup,"
        "Scratch_Per_Workitem,Arch_VGPR,Accum_VGPR,SGPR",
    .time_columns = "Start_Timestamp,End_Timestamp",
    .has_join_leftovers = true,
};

// The counters that one pass gives to a file, after columns that are the same in every row.
struct Section {
  std::string constant_columns;
  std::string constant_values;
  std::span<const std::size_t> counters;
};

struct Table {
  std::string file_name;
  std::uint64_t start_ns;
  std::vector<Section> sections;
};

Section make_section(const Pass& pass, std::span<const std::size_t> counters, std::size_t copy) {
  const std::string suffix = copy == 0 ? "" : fmt::format("_{}", copy);
  return {.constant_columns = fmt::format(",wave_size{0},obj{0}", suffix),
          .constant_values = fmt::format(",{},0x7f{:06x}4ec0", kWaveSize, pass.pid),
          .counters = counters};
}

Table joined_table(const Workload& workload, const Dialect& dialect) {
  Table table{.file_name = "pmc_perf.csv", .start_ns = workload.passes().back().start_ns, .sections = {}};
  for (const Pass& pass : workload.passes()) {
    // Of a level pass only the level is joined: its divisor is here already, and its integral has no name.
    const std::span<const std::size_t> all = pass.counters;
    const auto counters = pass.is_level ? all.subspan(1, 1) : all;
    if (dialect.has_join_leftovers || table.sections.empty()) {
      table.sections.push_back(make_section(pass, counters, table.sections.size()));
    } else {
      table.sections.push_back({.constant_columns = "", .constant_values = "", .counters = counters});
    }
  }
  return table;
}

// `,"NormKernel2(int, double const*, double*) [clone .kd]",4,128,128,1024,0,8,0,16`
std::string kernel_fields(const Kernel& kernel) {
  const std::string_view suffix = kernel.name.ends_with(')') ? " [clone .kd]" : ".kd";
  return fmt::format(R"(,"{}{}",{},{},{},{},0,{},{},{})", kernel.name, suffix, kGpuAgent, kernel.grid_size,
                     kernel.workgroup_size, kernel.lds_bytes, kernel.vgprs, kernel.agprs, kernel.sgprs);
}

void write_header(TextFile& file, const Workload& workload, const Dialect& dialect, const Table& table) {
  file << dialect.dispatch_columns;
  for (const Section& section : table.sections) {
    file << section.constant_columns;
    for (const std::size_t counter : section.counters) {
      const std::string_view name = workload.counter_names()[counter];
      file << "," << (name.ends_with("_ACCUM") ? "SQ_ACCUM_PREV_HIRES" : name);
    }
  }
  file << "," << dialect.time_columns << "\n";
}

void write_values(TextFile& file, const Dialect& dialect, const Section& section, const Dispatch& dispatch) {
  file << section.constant_values;
  for (const std::size_t counter : section.counters) {
    const Reading& reading = dispatch.readings[counter];
    file << "," << reading.value;
    if (dialect.has_join_leftovers && reading.kind == Reading::Kind::kSum) {
      file << ".0";
    }
  }
}

void write_table(const std::filesystem::path& folder, const Workload& workload, const Dialect& dialect,
                 const Table& table) {
  std::vector<std::string> kernels;
  for (const Kernel& kernel : workload.kernels()) {
    kernels.push_back(kernel_fields(kernel));
  }
  TextFile file(folder / table.file_name);
  write_header(file, workload, dialect, table);
  workload.for_each_dispatch([&](const Dispatch& dispatch) {
    file << dispatch.id << kernels[dispatch.kernel];
    for (const Section& section : table.sections) {
      write_values(file, dialect, section, dispatch);
    }
    file << "," << table.start_ns + dispatch.start_ns << "," << table.start_ns + dispatch.end_ns << "\n";
  });
  file.close();
}

void write_counter_tables(const std::filesystem::path& folder, const Workload& workload,
                          const Dialect& dialect) {
  write_table(folder, workload, dialect, joined_table(workload, dialect));
  for (const Pass& pass : workload.passes()) {
    if (pass.is_level) {
      write_table(folder, workload, dialect,
                  {.file_name = pass.name + ".csv",
                   .start_ns = pass.start_ns,
                   .sections = {make_section(pass, pass.counters, 0)}});
    }
  }
}

}  // namespace

void write_omniperf1(const std::filesystem::path& folder, const Workload& workload) {
  write_sysinfo(folder, workload.gpu(), Layout::kOmniperf1);
  write_counter_tables(folder, workload, kOmniperf1);
  // Omniperf copies this file's times into pmc_perf.csv, so the two agree.
  write_table(folder, workload, kOmniperf1,
              {.file_name = "timestamps.csv", .start_ns = workload.passes().back().start_ns, .sections = {}});
}

void write_wide(const std::filesystem::path& folder, const Workload& workload) {
  write_sysinfo(folder, workload.gpu(), Layout::kWide);
  write_counter_tables(folder, workload, kRocprofCompute);
}

}  // namespace ridge::synthetic
