#include "render/memory_chart.h"

#include <algorithm>

namespace ridge {
namespace {

// clang-format off
void draw_amd(Chart& chart) {
  chart.wide_box(0, {"Compute units", {
      {"CUs", "Num CUs"},   {"active", "Active CUs"},  {"waves/CU", "Wavefront Occupancy"}, {"wave life", "Wave Life"},
      {"waves", "Wavefronts"}, {"groups", "Workgroups"}, {"VGPRs", "VGPR"}, {"SGPRs", "SGPR"},
      {"VALU", "VALU"},     {"MFMA", "MFMA"},          {"SALU", "SALU"},    {"branch", "BR"},
      {"LDS", "LDS"},       {"VMEM", "VMEM"},          {"SMEM", "SMEM"},    {"GWS", "GWS"},
      {"LDS size", "LDS Allocation"}, {"scratch", "Scratch Allocation"}}});
  chart.arrows({{{{"access", "LDS Req"}},
                 {{"read", "VL1 Rd"}, {"write", "VL1 Wr"}, {"atomic", "VL1 Atomic"}},
                 {{"read", "sL1D Rd"}},
                 {{"fetch", "IL1 Fetch"}}}});
  chart.boxes({{{"LDS", {{"busy", "LDS Util"}, {"latency", "LDS Latency"}}},
                {"Vector L1", {{"hit", "VL1 Hit"}, {"latency", "VL1 Lat"}, {"coalesced", "VL1 Coalesce"}, {"stalled", "VL1 Stall"}}},
                {"Scalar L1", {{"hit", "sL1D Hit"}, {"latency", "sL1D Lat"}}},
                {"Instr. L1", {{"hit", "IL1 Hit"}, {"latency", "IL1 Lat"}}}}});
  chart.arrows({{{},
                 {{"read", "VL1_L2 Rd"}, {"write", "VL1_L2 Wr"}, {"atomic", "VL1_L2 Atomic"}},
                 {{"read", "sL1D_L2 Rd"}, {"write", "sL1D_L2 Wr"}, {"atomic", "sL1D_L2 Atomic"}},
                 {{"read", "IL1_L2 Rd"}}}});
  chart.wide_box(1, {"L2", {
      {"reads", "L2 Rd"},         {"writes", "L2 Wr"},         {"atomics", "L2 Atomic"},
      {"read lat", "L2 Rd Lat"},  {"write lat", "L2 Wr Lat"},  {"hit", "L2 Hit"}}});
  chart.arrows({{{}, {{"read", "Fabric_L2 Rd"}}, {{"write", "Fabric_L2 Wr"}}, {{"atomic", "Fabric_L2 Atomic"}}}});
  chart.wide_box(1, {"Fabric", {{"read lat", "Fabric Rd Lat"}, {"write lat", "Fabric Wr Lat"}, {"atom lat", "Fabric Atomic Lat"}}});
  chart.arrows({{{}, {{"read", "HBM Rd"}}, {{"write", "HBM Wr"}}, {}}});
  chart.wide_box(1, {"HBM", {}});
}

void draw_nvidia(Chart& chart) {
  chart.wide_box(0, {"Multiprocessors", {
      {"SMs", "SMs"}, {"warps/SM", "Warps per SM"}, {"occupied", "Occupancy"}, {"instr", "Instructions"},
      {"registers", "Registers"}, {"shared", "Shared per Block"}}});
  chart.arrows({{{{"load", "Shared Loads"}, {"store", "Shared Stores"}, {"atomic", "Shared Atomics"}},
                 {{"load", "Global Loads"}, {"store", "Global Stores"}, {"atomic", "Global Atomics"}},
                 {{"local ld", "Local Loads"}, {"local st", "Local Stores"}},
                 {{"texture", "Texture Requests"}}}});
  chart.box_and_wide_box({"Shared", {{"busy", "Shared Busy"}, {"conflicts", "Shared Conflicts"}}},
                         {"L1", {{"hit", "L1 Hit"}, {"busy", "L1 Busy"}}});
  chart.arrows({{{}, {{"read", "L1-L2 Read Bytes"}}, {{"write", "L1-L2 Write Bytes"}}, {}}});
  chart.wide_box(1, {"L2", {{"hit", "L2 Hit"}, {"busy", "L2 Busy"}}});
  chart.arrows({{{},
                 {{"read", "DRAM Read Bytes"}, {"write", "DRAM Write Bytes"}},
                 {{"read", "System Read Bytes"}, {"write", "System Write Bytes"}},
                 {{"read", "Peer Read Bytes"}, {"write", "Peer Write Bytes"}}}});
  chart.boxes({{{}, {"DRAM", {{"busy", "DRAM Busy"}}}, {"Host memory", {}}, {"Other GPUs", {}}}});
}
// clang-format on

}  // namespace

MemoryChart draw_memory_chart(const MetricTable& table, const KernelMetrics& kernel) {
  Chart chart(table, kernel);
  const bool has_sms = std::ranges::count(table.rows, "SMs", &MetricRow::title) != 0;
  (has_sms ? draw_nvidia : draw_amd)(chart);
  return {chart.take(), has_sms ? "Arrows carry requests, or bytes where marked"
                                : "Arrows carry requests; latencies are in cycles"};
}

}  // namespace ridge
