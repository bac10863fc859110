#include "import/nvidia/labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/text.h"
#include "import/nvidia/units.h"

namespace ridge::nvidia {
namespace {

struct Label {
  std::string_view spellings;  // Newest first, between bars.
  std::string_view metric;
};

constexpr auto kSpeedOfLight = std::to_array<Label>({
    {"Duration", "gpu__time_duration.sum"},
    {"Elapsed Cycles", "gpc__cycles_elapsed.max"},
    {"SM Active Cycles", "sm__cycles_active.avg"},
    {"SM Frequency", "gpc__cycles_elapsed.avg.per_second"},
    {"DRAM Frequency|Memory Frequency", "dram__cycles_elapsed.avg.per_second"},
    {"Compute (SM) Throughput|Compute (SM) [%]|SM [%]|SOL SM",
     "sm__throughput.avg.pct_of_peak_sustained_elapsed"},
    {"Memory Throughput|Memory [%]|SOL Memory",
     "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed"},
    {"L1/TEX Cache Throughput|SOL L1/TEX Cache|SOL TEX",
     "l1tex__throughput.avg.pct_of_peak_sustained_active"},
    {"L2 Cache Throughput|SOL L2 Cache|SOL L2", "lts__throughput.avg.pct_of_peak_sustained_elapsed"},
    {"DRAM Throughput|SOL DRAM|SOL FB", "gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed"},
});

constexpr auto kCompute = std::to_array<Label>({
    {"Executed Ipc Active", "sm__inst_executed.avg.per_cycle_active"},
    {"Executed Ipc Elapsed", "sm__inst_executed.avg.per_cycle_elapsed"},
    {"Issued Ipc Active", "sm__inst_issued.avg.per_cycle_active"},
    {"Issue Slots Busy", "sm__inst_issued.avg.pct_of_peak_sustained_active"},
    {"SM Busy", "sm__instruction_throughput.avg.pct_of_peak_sustained_active"},
});

constexpr auto kMemory = std::to_array<Label>({
    {"Memory Throughput", "dram__bytes.sum.per_second"},
    {"Mem Busy", "gpu__compute_memory_access_throughput.avg.pct_of_peak_sustained_elapsed"},
    {"Max Bandwidth", "gpu__compute_memory_request_throughput.avg.pct_of_peak_sustained_elapsed"},
    {"Mem Pipes Busy", "sm__memory_throughput.avg.pct_of_peak_sustained_elapsed"},
    {"L1/TEX Hit Rate|L1 Hit Rate", "l1tex__t_sector_hit_rate.pct"},
    {"L2 Hit Rate", "lts__t_sector_hit_rate.pct"},
    {"L2 Compression Input Sectors", "lts__gcomp_input_sectors.sum"},
    {"L2 Compression Ratio", "lts__average_gcomp_output_sector_compression_achieved_rate.ratio"},
    {"L2 Compression Success Rate", "lts__average_gcomp_input_sector_success_rate.pct"},
    {"L2 Persisting Size", "launch__persisting_l2_cache_size"},
    {"L2 Sector Promotion Misses", "derived__lts__t_sectors_lookup_miss_data_promoted_pct"},
    {"Local Memory Spilling Requests", "derived__local_spilling_requests"},
    {"Local Memory Spilling Request Overhead", "derived__local_spilling_requests_pct"},
    {"Shared Memory Spilling Requests", "derived__shared_spilling_requests"},
    {"Shared Memory Spilling Request Overhead", "derived__shared_spilling_requests_pct"},
});

constexpr auto kScheduler = std::to_array<Label>({
    {"Active Warps Per Scheduler", "smsp__warps_active.avg.per_cycle_active"},
    {"Eligible Warps Per Scheduler", "smsp__warps_eligible.avg.per_cycle_active"},
    {"Issued Warp Per Scheduler", "smsp__issue_active.avg.per_cycle_active"},
    {"One or More Eligible", "smsp__issue_active.avg.pct_of_peak_sustained_active"},
    {"No Eligible", "smsp__issue_inst0.avg.pct_of_peak_sustained_active"},
});

constexpr auto kWarpState = std::to_array<Label>({
    {"Warp Cycles Per Issued Instruction", "smsp__average_warp_latency_per_inst_issued.ratio"},
    {"Warp Cycles Per Executed Instruction", "smsp__average_warps_active_per_inst_executed.ratio"},
    {"Avg. Active Threads Per Warp", "smsp__thread_inst_executed_per_inst_executed.ratio"},
    {"Avg. Not Predicated Off Threads Per Warp",
     "smsp__thread_inst_executed_pred_on_per_inst_executed.ratio"},
});

constexpr auto kInstructions = std::to_array<Label>({
    {"Executed Instructions", "smsp__inst_executed.sum"},
    {"Issued Instructions", "smsp__inst_issued.sum"},
    {"Avg. Executed Instructions Per Scheduler", "smsp__inst_executed.avg"},
    {"Avg. Issued Instructions Per Scheduler", "smsp__inst_issued.avg"},
    {"Local Memory Spilling Requests", "derived__local_spilling_requests"},
    {"Shared Memory Spilling Requests", "derived__shared_spilling_requests"},
});

constexpr auto kLaunch = std::to_array<Label>({
    {"Grid Size", "launch__grid_size"},
    {"Block Size", "launch__block_size"},
    {"Threads", "launch__thread_count"},
    {"Waves Per SM", "launch__waves_per_multiprocessor"},
    {"Registers Per Thread", "launch__registers_per_thread"},
    {"Stack Size", "launch__stack_size"},
    {"Static Shared Memory Per Block", "launch__shared_mem_per_block_static"},
    {"Dynamic Shared Memory Per Block", "launch__shared_mem_per_block_dynamic"},
    {"Driver Shared Memory Per Block", "launch__shared_mem_per_block_driver"},
    {"Shared Memory Configuration Size", "launch__shared_mem_config_size"},
    {"Cluster Size", "launch__cluster_size"},
    {"Preferred Cluster Size", "launch__preferred_cluster_size"},
    {"# SMs", "launch__sm_count"},
    {"# TPCs", "launch__tpc_count"},
    {"Enabled TPC IDs", "launch__tpc_enabled"},
    {"Uses Green Context", "launch__uses_green_context"},
});

constexpr auto kOccupancy = std::to_array<Label>({
    {"Achieved Occupancy", "sm__warps_active.avg.pct_of_peak_sustained_active"},
    {"Achieved Active Warps Per SM", "sm__warps_active.avg.per_cycle_active"},
    {"Theoretical Occupancy", "sm__maximum_warps_per_active_cycle_pct"},
    {"Theoretical Active Warps per SM", "sm__maximum_warps_avg_per_active_cycle"},
    {"Block Limit SM", "launch__occupancy_limit_blocks"},
    {"Block Limit Registers", "launch__occupancy_limit_registers"},
    {"Block Limit Shared Mem", "launch__occupancy_limit_shared_mem"},
    {"Block Limit Warps", "launch__occupancy_limit_warps"},
    {"Block Limit Barriers", "launch__occupancy_limit_barriers"},
    {"Cluster Occupancy", "launch__occupancy_cluster_pct"},
    {"Overall GPU Occupancy", "launch__occupancy_cluster_gpu_pct"},
    {"Max Active Clusters", "launch__cluster_max_active"},
    {"Max Cluster Size", "launch__cluster_max_potential_size"},
});

constexpr auto kDistribution = std::to_array<Label>({
    {"Average SM Active Cycles", "sm__cycles_active.avg"},
    {"Total SM Elapsed Cycles", "sm__cycles_elapsed.sum"},
    {"Average SMSP Active Cycles", "smsp__cycles_active.avg"},
    {"Total SMSP Elapsed Cycles", "smsp__cycles_elapsed.sum"},
    {"Average L1 Active Cycles", "l1tex__cycles_active.avg"},
    {"Total L1 Elapsed Cycles", "l1tex__cycles_elapsed.sum"},
    {"Average L2 Active Cycles", "lts__cycles_active.avg"},
    {"Total L2 Elapsed Cycles", "lts__cycles_elapsed.sum"},
    {"Average DRAM Active Cycles", "dram__cycles_active.avg"},
    {"Total DRAM Elapsed Cycles", "dram__cycles_elapsed.sum"},
    {"Average MC Channel Active Cycles", "mcc__cycles_active.avg"},
    {"Total MC Channel Elapsed Cycles", "mcc__cycles_elapsed.sum"},
});

constexpr auto kBranches = std::to_array<Label>({
    {"Branch Instructions", "smsp__inst_executed_op_branch.sum"},
    {"Branch Instructions Ratio", "derived__smsp__inst_executed_op_branch_pct"},
    {"Branch Efficiency", "smsp__sass_average_branch_targets_threads_uniform.pct"},
    {"Avg. Divergent Branches", "smsp__sass_branch_targets_threads_divergent.avg"},
});

constexpr auto kSampling = std::to_array<Label>({
    {"Maximum Buffer Size", "profiler__pmsampler_buffer_size_bytes"},
    {"Maximum Sampling Interval", "profiler__pmsampler_interval_cycles"},
    {"Dropped Samples", "profiler__pmsampler_dropped_samples"},
    {"# Pass Groups", "profiler__pmsampler_pass_groups"},
});

constexpr auto kNvlink = std::to_array<Label>({
    {"Logical Links", "nvlink__count_logical"},
    {"Physical Links", "nvlink__count_physical"},
});

struct Section {
  std::string_view title;  // How it starts: later releases add words.
  std::span<const Label> labels;
};

constexpr auto kSections = std::to_array<Section>({
    {"GPU Speed Of Light", kSpeedOfLight},
    {"Compute Workload Analysis", kCompute},
    {"Memory Workload Analysis", kMemory},
    {"Scheduler Statistics", kScheduler},
    {"Warp State Statistics", kWarpState},
    {"Instruction Statistics", kInstructions},
    {"Launch Statistics", kLaunch},
    {"Occupancy", kOccupancy},
    {"GPU and Memory Workload Distribution", kDistribution},
    {"Source Counters", kBranches},
    {"PM Sampling", kSampling},
    {"NVLink", kNvlink},
});

constexpr auto kSourceColumns = std::to_array<Label>({
    {"Instructions Executed", "inst_executed"},
    {"Thread Instructions Executed", "thread_inst_executed"},
    {"Predicated-On Thread Instructions Executed", "thread_inst_executed_true"},
    {"Warp Stall Sampling (All Samples)|Warp Stall Sampling (All Cycles)|# Samples",
     "smsp__pcsamp_sample_count"},
    {"L1 Tag Requests Global", "memory_l1_tag_requests_global"},
    {"L1 Wavefronts Shared", "memory_l1_wavefronts_shared"},
    {"L1 Wavefronts Shared Ideal", "memory_l1_wavefronts_shared_ideal"},
    {"L1 Wavefronts Shared Excessive", "derived__memory_l1_wavefronts_shared_excessive"},
    {"L2 Theoretical Sectors Global", "memory_l2_theoretical_sectors_global"},
    {"L2 Theoretical Sectors Global Ideal", "memory_l2_theoretical_sectors_global_ideal"},
    {"L2 Theoretical Sectors Global Excessive", "derived__memory_l2_theoretical_sectors_global_excessive"},
    {"L2 Theoretical Sectors Local", "memory_l2_theoretical_sectors_local"},
});

// The source page shortens these.
constexpr auto kStallReasons = std::to_array<Label>({
    {"dispatch", "dispatch_stall"},
    {"imc", "imc_miss"},
    {"lg", "lg_throttle"},
    {"long_sb", "long_scoreboard"},
    {"math", "math_pipe_throttle"},
    {"mio", "mio_throttle"},
    {"no_inst", "no_instructions"},
    {"short_sb", "short_scoreboard"},
    {"sleep", "sleeping"},
    {"tex", "tex_throttle"},
});

std::string_view look_up(std::span<const Label> labels, std::string_view text) {
  const auto is_text = [&](std::string_view spelling) { return equals_ignoring_case(spelling, text); };
  const auto found = std::ranges::find_if(
      labels, [&](const Label& label) { return std::ranges::any_of(split(label.spellings, "|"), is_text); });
  return found == labels.end() ? std::string_view() : found->metric;
}

bool has_title(std::string_view section, std::string_view title) {
  return equals_ignoring_case(section.substr(0, title.size()), title);
}

// A release may keep a label and change what it measures. "B" fits "B/block".
bool fits_unit(std::string_view metric, std::string_view unit) {
  const std::string expected = unit_of_metric(metric);
  if (unit.empty() || (expected.empty() && unit != "%")) return true;
  return unit == expected || (unit.starts_with(expected + '/') && !unit.ends_with("/s"));
}

}  // namespace

std::string metric_of_label(std::string_view section, std::string_view label, std::string_view unit) {
  const auto* const known =
      std::ranges::find_if(kSections, [&](const Section& it) { return has_title(section, it.title); });
  const std::string_view metric = known == kSections.end() ? "" : look_up(known->labels, label);
  return std::string(fits_unit(metric, unit) ? metric : "");
}

std::string metric_of_chart_label(std::string_view section, std::string_view label, std::string_view unit) {
  constexpr std::string_view kStall = "Stall ";
  if (!has_title(section, "Warp State Statistics") || unit != "instr") return "";
  if (!label.starts_with(kStall) && label != "Selected") return "";
  std::string reason = to_lower(label.substr(label.starts_with(kStall) ? kStall.size() : 0));
  std::ranges::replace(reason, ' ', '_');
  if (!std::ranges::all_of(reason, is_word_char)) return "";
  return fmt::format("smsp__average_warps_issue_stalled_{}_per_issue_active.ratio", reason);
}

std::string metric_of_source_column(std::string_view label) {
  constexpr std::string_view kStall = "stall_";
  constexpr std::string_view kNotIssued = " (not issued)";
  const std::string lower = to_lower(label);
  std::string_view reason = lower;
  if (!reason.starts_with(kStall)) return std::string(look_up(kSourceColumns, label));
  reason.remove_prefix(kStall.size());
  const bool not_issued = reason.ends_with(kNotIssued);
  if (not_issued) reason.remove_suffix(kNotIssued.size());
  const std::string_view in_full = look_up(kStallReasons, reason);
  return fmt::format("smsp__pcsamp_warps_issue_stalled_{}{}", in_full.empty() ? reason : in_full,
                     not_issued ? "_not_issued" : "");
}

}  // namespace ridge::nvidia
