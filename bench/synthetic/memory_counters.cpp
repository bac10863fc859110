#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string_view>

#include "bench/synthetic/counters.h"

namespace ridge::synthetic {
namespace {

// The L1 serves four work-items at a time.
constexpr double kL1AccessesPerInstruction = kWaveSize / 4.0;
// Cycles that a request spends in each cache on its way to memory and back.
constexpr double kL1Latency = 120;
constexpr double kL2Latency = 180;

void add_zero_sums(Readings& out, std::initializer_list<std::string_view> events) {
  for (const std::string_view event : events) {
    out.add_sum(event, 0);
  }
}

double loads(const Launch& launch) {
  return launch.waves * launch.kernel->mix.loads;
}

double stores(const Launch& launch) {
  return launch.waves * launch.kernel->mix.stores;
}

// CU cycles in which the memory pipeline holds an instruction.
double pipeline_cycles(const Launch& launch) {
  return launch.busy_cu_cycles * (0.3 + (0.65 * launch.hbm_load));
}

// The part of those in which it waits for the L2.
double stalled_cycles(const Launch& launch) {
  return pipeline_cycles(launch) * (0.2 + (0.6 * launch.hbm_load));
}

void read_address_unit(const Launch& launch, Readings& out) {
  const double instructions = loads(launch) + stores(launch);
  const double stalled = stalled_cycles(launch);
  out.add_level("SQ_INST_LEVEL_VMEM", instructions * (kL1Latency + kL2Latency + launch.hbm_latency));
  out.add("SQ_VMEM_TA_ADDR_FIFO_FULL", 0.12 * stalled);
  out.add("SQ_VMEM_TA_CMD_FIFO_FULL", 0.05 * stalled);
  out.add("SQ_VMEM_WR_TA_DATA_FIFO_FULL", 0.1 * stalled * stores(launch) / instructions);
  out.add_sum("TA_TA_BUSY", 0.8 * pipeline_cycles(launch));
  out.add_sum("TA_ADDR_STALLED_BY_TC_CYCLES", 0.3 * stalled);
  out.add_sum("TA_DATA_STALLED_BY_TC_CYCLES", 0.25 * stalled);
  out.add_sum("TA_TOTAL_WAVEFRONTS", instructions);
  out.add_sum("TA_FLAT_WAVEFRONTS", instructions);
  out.add_sum("TA_FLAT_READ_WAVEFRONTS", loads(launch));
  out.add_sum("TA_FLAT_WRITE_WAVEFRONTS", stores(launch));
  add_zero_sums(
      out, {"TA_ADDR_STALLED_BY_TD_CYCLES", "TA_FLAT_ATOMIC_WAVEFRONTS", "TA_BUFFER_WAVEFRONTS",
            "TA_BUFFER_READ_WAVEFRONTS", "TA_BUFFER_WRITE_WAVEFRONTS", "TA_BUFFER_ATOMIC_WAVEFRONTS",
            "TA_BUFFER_TOTAL_CYCLES", "TA_BUFFER_COALESCED_READ_CYCLES", "TA_BUFFER_COALESCED_WRITE_CYCLES"});
}

void read_data_return(const Launch& launch, Readings& out) {
  out.add_sum("TD_TD_BUSY", pipeline_cycles(launch));
  out.add_sum("TD_TC_STALL", stalled_cycles(launch));
  out.add_sum("TD_SPI_STALL", launch.workgroups / 8);
  // Despite its name, this counts stores too.
  out.add_sum("TD_LOAD_WAVEFRONT", loads(launch) + stores(launch));
  out.add_sum("TD_STORE_WAVEFRONT", stores(launch));
  add_zero_sums(out, {"TD_ATOMIC_WAVEFRONT", "TD_COALESCABLE_WAVEFRONT"});
}

void read_l1(const Launch& launch, Readings& out) {
  const double instructions = loads(launch) + stores(launch);
  out.add_sum("TCP_GATE_EN1", launch.busy_cu_cycles);
  out.add_sum("TCP_GATE_EN2", pipeline_cycles(launch));
  out.add_sum("TCP_PENDING_STALL_CYCLES", 0.85 * stalled_cycles(launch));
  out.add_sum("TCP_TCR_TCP_STALL_CYCLES", 0.15 * stalled_cycles(launch));
  out.add_sum("TCP_TA_TCP_STATE_READ", instructions);
  out.add_sum("TCP_TOTAL_ACCESSES", instructions * kWaveSize);
  out.add_sum("TCP_TOTAL_READ", loads(launch) * kWaveSize);
  out.add_sum("TCP_TOTAL_WRITE", stores(launch) * kWaveSize);
  out.add_sum("TCP_TOTAL_CACHE_ACCESSES", instructions * kL1AccessesPerInstruction);
  add_zero_sums(out, {"TCP_TOTAL_ATOMIC_WITH_RET", "TCP_TOTAL_ATOMIC_WITHOUT_RET",
                      "TCP_TOTAL_WRITEBACK_INVALIDATES", "TCP_READ_TAGCONFLICT_STALL_CYCLES",
                      "TCP_WRITE_TAGCONFLICT_STALL_CYCLES", "TCP_ATOMIC_TAGCONFLICT_STALL_CYCLES"});
}

void read_translation(const Launch& launch, Readings& out) {
  const double requests = (loads(launch) + stores(launch)) * kL1AccessesPerInstruction;
  const double misses = std::ceil((launch.l2_reads + launch.l2_writes) / 500);
  out.add_sum("TCP_UTCL1_REQUEST", requests);
  out.add_sum("TCP_UTCL1_TRANSLATION_HIT", requests - misses);
  out.add_sum("TCP_UTCL1_TRANSLATION_MISS", misses);
  out.add_sum("TCP_UTCL1_PERMISSION_MISS", 0);
}

// All arrays are ordinary device memory, whose coherence type is RW.
void read_l1_to_l2(const Launch& launch, Readings& out) {
  out.add_sum("TCP_TCC_READ_REQ", launch.l1_read_misses);
  out.add_sum("TCP_TCC_RW_READ_REQ", launch.l1_read_misses);
  out.add_sum("TCP_TCC_WRITE_REQ", launch.l2_writes);
  out.add_sum("TCP_TCC_RW_WRITE_REQ", launch.l2_writes);
  add_zero_sums(
      out, {"TCP_TCC_ATOMIC_WITH_RET_REQ", "TCP_TCC_ATOMIC_WITHOUT_RET_REQ", "TCP_TCC_RW_ATOMIC_REQ",
            "TCP_TCC_NC_READ_REQ", "TCP_TCC_NC_WRITE_REQ", "TCP_TCC_NC_ATOMIC_REQ", "TCP_TCC_UC_READ_REQ",
            "TCP_TCC_UC_WRITE_REQ", "TCP_TCC_UC_ATOMIC_REQ", "TCP_TCC_CC_READ_REQ", "TCP_TCC_CC_WRITE_REQ",
            "TCP_TCC_CC_ATOMIC_REQ"});
  if (!launch.gpu->is_cdna3) {
    const double read_latency = kL2Latency + launch.hbm_latency;
    out.add_sum("TCP_TCP_LATENCY", (loads(launch) + stores(launch)) * (kL1Latency + read_latency));
    out.add_sum("TCP_TCC_READ_REQ_LATENCY", launch.l1_read_misses * read_latency);
    out.add_sum("TCP_TCC_WRITE_REQ_LATENCY", launch.l2_writes * (kL2Latency + (launch.hbm_latency / 4)));
  }
}

void read_l2(const Launch& launch, Readings& out) {
  constexpr double kLineBytes = 128;
  const Gpu& gpu = *launch.gpu;
  const double requests = launch.l2_reads + launch.l2_writes;
  const double misses = std::round(requests * (1 - launch.kernel->traffic.l2_hit_rate));
  // Each line fetched was a read miss, and writes make up the rest.
  const double lines_fetched = std::round(launch.hbm_reads * gpu.read_request_bytes / kLineBytes);
  const double read_misses = std::min(lines_fetched, launch.l2_reads);
  const double write_misses = std::clamp(misses - read_misses, 0.0, launch.l2_writes);
  const double read_hits = launch.l2_reads - read_misses;
  const double write_hits = launch.l2_writes - write_misses;
  out.add_channels("TCC_REQ", {read_hits, read_misses, write_hits, write_misses});
  out.add_channels("TCC_READ", {read_hits, read_misses});
  out.add_channels("TCC_WRITE", {write_hits, write_misses});
  out.add_channels("TCC_ATOMIC", {});
  out.add_channels("TCC_HIT", {read_hits, write_hits});
  out.add_channels("TCC_MISS", {read_misses, write_misses});
  out.add_sum("TCC_RW_REQ", requests);
  out.add_sum("TCC_BUSY", pipeline_cycles(launch) * gpu.l2_channels / gpu.cus);

  const double lines_written = std::ceil(launch.hbm_writes / 2);
  const double lines_held = gpu.xcds * gpu.l2_kib * 1024 / kLineBytes;
  // Dirty lines that were never pushed out are flushed when the kernel ends.
  const double flushed = std::min(lines_written, lines_held / 4);
  out.add_sum("TCC_WRITEBACK", lines_written);
  out.add_sum("TCC_NORMAL_WRITEBACK", lines_written - flushed);
  out.add_sum("TCC_ALL_TC_OP_WB_WRITEBACK", flushed);
  out.add_sum("TCC_NORMAL_EVICT", std::max(read_misses + write_misses - lines_held, 0.0));
  add_zero_sums(out, {"TCC_NC_REQ", "TCC_UC_REQ", "TCC_CC_REQ", "TCC_STREAMING_REQ", "TCC_PROBE",
                      "TCC_ALL_TC_OP_INV_EVICT"});
}

void read_fabric(const Launch& launch, Readings& out) {
  out.add_channels("TCC_EA_RDREQ", {launch.hbm_reads});
  out.add_channels("TCC_EA_RDREQ_LEVEL", {launch.hbm_reads}, launch.hbm_latency);
  out.add_channels("TCC_EA_WRREQ", {launch.hbm_writes});
  out.add_channels("TCC_EA_WRREQ_LEVEL", {launch.hbm_writes}, 0.7 * launch.hbm_latency);
  out.add_channels("TCC_EA_ATOMIC", {});
  out.add_channels("TCC_EA_ATOMIC_LEVEL", {});
  out.add_channels("TCC_TOO_MANY_EA_WRREQS_STALL", {0.02 * launch.hbm_writes * launch.hbm_load});
  if (launch.gpu->is_cdna3) {
    // The reads that are 128 bytes long.
    out.add_channels("TCC_BUBBLE", {launch.hbm_reads});
  }
  out.add_sum("TCC_EA_RDREQ_DRAM", launch.hbm_reads);
  out.add_sum("TCC_EA_WRREQ_DRAM", launch.hbm_writes);
  out.add_sum("TCC_EA_WRREQ_64B", launch.hbm_writes);
  add_zero_sums(out, {"TCC_EA_RDREQ_32B", "TCC_EA_RD_UNCACHED_32B", "TCC_EA_WR_UNCACHED_32B"});
}

}  // namespace

void read_memory_counters(const Launch& launch, Readings& out) {
  read_address_unit(launch, out);
  read_data_return(launch, out);
  read_l1(launch, out);
  read_translation(launch, out);
  read_l1_to_l2(launch, out);
  read_l2(launch, out);
  read_fabric(launch, out);
}

}  // namespace ridge::synthetic
