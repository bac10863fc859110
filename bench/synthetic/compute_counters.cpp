#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string_view>

#include "bench/synthetic/counters.h"

namespace ridge::synthetic {
namespace {

// The sequencer counts time in steps of four cycles, which is also what one instruction takes to issue.
constexpr double kCyclesPerStep = 4;
// Every wavefront ends by sending one message.
constexpr double kMessagesPerWave = 1;
// v_mfma_f32_32x32x8f16
constexpr double kFlopsPerMfma = 2 * 32 * 32 * 8;

void add_zeros(Readings& out, std::initializer_list<std::string_view> events) {
  for (const std::string_view event : events) {
    out.add(event, 0);
  }
}

double instructions_per_wave(const InstructionMix& mix) {
  return mix.valu + mix.loads + mix.stores + mix.lds + mix.salu + mix.smem + mix.branches + mix.waits +
         kMessagesPerWave;
}

void read_command_processor(const Launch& launch, Readings& out) {
  const double cycles = launch.cycles;
  // Decoding a packet takes a fixed time, so it shows only on short kernels.
  const double decode = std::min(std::round(0.4 * cycles), 9000.0);
  const double memory = std::round(decode / 16);
  for (const std::string_view event :
       {"GRBM_COUNT", "GRBM_GUI_ACTIVE", "CPC_CPC_STAT_BUSY", "CPF_CPF_STAT_BUSY"}) {
    out.add_per_xcd(event, cycles);
  }
  out.add_per_xcd("GRBM_SPI_BUSY", cycles * launch.kernel->busy);
  out.add_per_xcd("CPC_CPC_STAT_STALL", 0.7 * decode);
  out.add_per_xcd("CPC_ME1_BUSY_FOR_PACKET_DECODE", decode);
  out.add_per_xcd("CPC_ME1_DC0_SPI_BUSY", 0.9 * cycles * launch.kernel->busy);
  out.add_per_xcd("CPC_UTCL1_STALL_ON_TRANSLATION", 0.8 * memory);
  out.add_per_xcd("CPC_CPC_TCIU_BUSY", memory);
  out.add_per_xcd("CPC_CPC_TCIU_IDLE", cycles - memory);
  out.add_per_xcd("CPC_CPC_UTCL2IU_BUSY", 2 * memory);
  out.add_per_xcd("CPC_CPC_UTCL2IU_IDLE", cycles - (2 * memory));
  out.add_per_xcd("CPF_CPF_TCIU_BUSY", 3 * memory);
  out.add_per_xcd("CPF_CPF_TCIU_IDLE", cycles - (3 * memory));
  add_zeros(out, {"CPC_CPC_STAT_IDLE", "CPF_CPF_STAT_IDLE", "CPF_CPF_STAT_STALL", "CPF_CPF_TCIU_STALL",
                  "CPF_CMP_UTCL1_STALL_ON_TRANSLATION"});
}

void read_workgroup_manager(const Launch& launch, Readings& out) {
  const double engines = std::min<double>(launch.workgroups, launch.gpu->shader_engines);
  const double busy = engines * launch.cycles * launch.kernel->busy;
  // Workgroups queue only when the grid does not fit on the GPU at once.
  const double queued = launch.waves > wave_slots(*launch.gpu) ? busy : 0;
  out.add("SQ_BUSY_CYCLES", busy);
  out.add("SPI_CSN_BUSY", busy);
  out.add("SPI_CSN_NUM_THREADGROUPS", launch.workgroups);
  out.add("SPI_CSN_WAVE", launch.waves);
  out.add("SPI_VWC_CSC_WR", launch.waves);
  out.add("SPI_SWC_CSC_WR", 2 * launch.waves);
  out.add("SPI_RA_REQ_NO_ALLOC", 0.08 * queued);
  out.add("SPI_RA_REQ_NO_ALLOC_CSN", 0.11 * queued);
  out.add("SPI_RA_RES_STALL_CSN", 0.06 * queued);
  add_zeros(out, {"SPI_RA_TMP_STALL_CSN", "SPI_RA_WAVE_SIMD_FULL_CSN", "SPI_RA_VGPR_SIMD_FULL_CSN",
                  "SPI_RA_SGPR_SIMD_FULL_CSN", "SPI_RA_LDS_CU_FULL_CSN", "SPI_RA_BAR_CU_FULL_CSN",
                  "SPI_RA_TGLIM_CU_FULL_CSN", "SPI_RA_WVLIM_STALL_CSN"});
}

void read_instruction_counts(const Launch& launch, Readings& out) {
  const InstructionMix& mix = launch.kernel->mix;
  const double waves = launch.waves;
  out.add("SQ_WAVES", waves);
  out.add("SQ_INSTS", waves * instructions_per_wave(mix));
  out.add("SQ_INSTS_VALU", waves * mix.valu);
  out.add("SQ_INSTS_MFMA", waves * mix.mfma_f16);
  out.add("SQ_INSTS_VMEM", waves * (mix.loads + mix.stores));
  out.add("SQ_INSTS_LDS", waves * mix.lds);
  out.add("SQ_INSTS_SALU", waves * mix.salu);
  out.add("SQ_INSTS_SMEM", waves * mix.smem);
  out.add("SQ_INSTS_BRANCH", waves * mix.branches);
  out.add("SQ_INSTS_SENDMSG", waves * kMessagesPerWave);
  add_zeros(out, {"SQ_WAVES_SAVED", "SQ_WAVES_RESTORED", "SQ_INSTS_GDS", "SQ_INSTS_VSKIPPED"});
  if (!launch.gpu->is_cdna3) {
    out.add("SQ_INSTS_FLAT_LDS_ONLY", 0);
  }
}

void read_arithmetic(const Launch& launch, Readings& out) {
  const InstructionMix& mix = launch.kernel->mix;
  const double waves = launch.waves;
  out.add("SQ_INSTS_VALU_INT32", waves * mix.int32);
  out.add("SQ_INSTS_VALU_INT64", waves * mix.int64);
  out.add("SQ_INSTS_VALU_CVT", waves * mix.convert);
  out.add("SQ_INSTS_VALU_FMA_F32", waves * mix.fma_f32);
  out.add("SQ_INSTS_VALU_ADD_F64", waves * mix.add_f64);
  out.add("SQ_INSTS_VALU_MUL_F64", waves * mix.mul_f64);
  out.add("SQ_INSTS_VALU_FMA_F64", waves * mix.fma_f64);
  out.add("SQ_INSTS_VALU_TRANS_F64", waves * mix.trans_f64);
  add_zeros(out, {"SQ_INSTS_VALU_ADD_F16", "SQ_INSTS_VALU_MUL_F16", "SQ_INSTS_VALU_FMA_F16",
                  "SQ_INSTS_VALU_TRANS_F16", "SQ_INSTS_VALU_ADD_F32", "SQ_INSTS_VALU_MUL_F32",
                  "SQ_INSTS_VALU_TRANS_F32"});
}

void read_matrix_cores(const Launch& launch, Readings& out) {
  constexpr double kFlopsPerCount = 512;
  const double instructions = launch.waves * launch.kernel->mix.mfma_f16;
  const double flops = instructions * kFlopsPerMfma;
  out.add("SQ_INSTS_VALU_MFMA_F16", instructions);
  out.add("SQ_INSTS_VALU_MFMA_MOPS_F16", flops / kFlopsPerCount);
  out.add("SQ_VALU_MFMA_BUSY_CYCLES", flops / launch.gpu->mfma_f16_flops_per_simd_cycle);
  add_zeros(out, {"SQ_INSTS_VALU_MFMA_I8", "SQ_INSTS_VALU_MFMA_BF16", "SQ_INSTS_VALU_MFMA_F32",
                  "SQ_INSTS_VALU_MFMA_F64", "SQ_INSTS_VALU_MFMA_MOPS_I8", "SQ_INSTS_VALU_MFMA_MOPS_BF16",
                  "SQ_INSTS_VALU_MFMA_MOPS_F32", "SQ_INSTS_VALU_MFMA_MOPS_F64"});
  if (launch.gpu->is_cdna3) {
    add_zeros(out, {"SQ_INSTS_VALU_MFMA_F8", "SQ_INSTS_VALU_MFMA_MOPS_F8"});
  }
}

// A wavefront is always executing, waiting to issue or waiting for a result: the three add up to its life.
void read_wave_time(const Launch& launch, Readings& out) {
  const InstructionMix& mix = launch.kernel->mix;
  // Transcendentals run at a quarter of the rate.
  const double valu = launch.waves * (mix.valu + (3 * mix.trans_f64));
  const double vmem = launch.waves * (mix.loads + mix.stores);
  const double lds = launch.waves * mix.lds;
  const double scalar = launch.waves * (mix.salu + mix.smem);
  const double control = launch.waves * (mix.branches + kMessagesPerWave);
  const double active = valu + vmem + lds + scalar + control;
  const double life = std::round(launch.wave_cycles / kCyclesPerStep);
  const double issue_wait = std::round((life - active) * 0.32 * launch.hbm_load);
  out.add("SQ_BUSY_CU_CYCLES", launch.busy_cu_cycles);
  out.add("SQ_WAVE_CYCLES", life);
  out.add("SQ_WAIT_ANY", life - active - issue_wait);
  out.add("SQ_WAIT_INST_ANY", issue_wait);
  out.add("SQ_ACTIVE_INST_ANY", active);
  out.add("SQ_ACTIVE_INST_VALU", valu);
  out.add("SQ_ACTIVE_INST_FLAT", vmem);
  out.add("SQ_ACTIVE_INST_VMEM", 0);
  out.add("SQ_ACTIVE_INST_LDS", lds);
  out.add("SQ_ACTIVE_INST_SCA", scalar);
  out.add("SQ_ACTIVE_INST_MISC", control);
  out.add("SQ_THREAD_CYCLES_VALU", valu * launch.kernel->active_threads);
  out.add_level("SQ_LEVEL_WAVES", launch.wave_cycles);
}

void read_lds(const Launch& launch, Readings& out) {
  // The 32 banks need four cycles for a wavefront's doubles.
  const double instructions = launch.waves * launch.kernel->mix.lds;
  const double accesses = 4 * instructions;
  const double conflicts = std::round(accesses * launch.kernel->lds_conflicts_per_access);
  out.add("SQ_LDS_IDX_ACTIVE", accesses + conflicts);
  out.add("SQ_LDS_BANK_CONFLICT", conflicts);
  out.add_level("SQ_INST_LEVEL_LDS", (60 * instructions) + accesses + conflicts);
  add_zeros(out, {"SQ_LDS_ADDR_CONFLICT", "SQ_LDS_ATOMIC_RETURN", "SQ_LDS_MEM_VIOLATIONS",
                  "SQ_LDS_UNALIGNED_STALL"});
}

// Every wavefront runs the same code on the same arguments, so a cache in use misses only while it is cold.
struct ColdCache {
  double hits;
  double misses;
  double duplicates;  // misses on a line that is already on its way
  double cycles_waited;
};

ColdCache warm_up(const Launch& launch, double requests, double lines) {
  constexpr double kHitLatency = 24;
  const double misses = lines * std::min<double>(launch.workgroups, launch.gpu->scalar_caches);
  const double duplicates = std::min(12 * misses, std::floor((requests - misses) / 8));
  return {.hits = requests - misses - duplicates,
          .misses = misses,
          .duplicates = duplicates,
          .cycles_waited = (requests * kHitLatency) + ((misses + duplicates) * launch.hbm_latency)};
}

void read_instruction_cache(const Launch& launch, Readings& out) {
  // A fetch brings 32 bytes, or about six instructions.
  const double fetches = launch.waves * std::ceil(instructions_per_wave(launch.kernel->mix) / 6);
  const ColdCache cache = warm_up(launch, fetches, 3);
  out.add("SQ_IFETCH", fetches);
  out.add("SQC_ICACHE_REQ", fetches);
  out.add("SQC_ICACHE_HITS", cache.hits);
  out.add("SQC_ICACHE_MISSES", cache.misses);
  out.add("SQC_ICACHE_MISSES_DUPLICATE", cache.duplicates);
  out.add("SQC_TC_INST_REQ", cache.misses);
  out.add_level("SQ_IFETCH_LEVEL", cache.cycles_waited);
}

void read_scalar_cache(const Launch& launch, Readings& out) {
  const double reads = launch.waves * launch.kernel->mix.smem;
  const ColdCache cache = warm_up(launch, reads, 1);
  out.add("SQC_DCACHE_REQ", reads);
  out.add("SQC_DCACHE_HITS", cache.hits);
  out.add("SQC_DCACHE_MISSES", cache.misses);
  out.add("SQC_DCACHE_MISSES_DUPLICATE", cache.duplicates);
  // A wavefront reads one size, one block of arguments, and otherwise pointers.
  out.add("SQC_DCACHE_REQ_READ_1", launch.waves);
  out.add("SQC_DCACHE_REQ_READ_2", reads - (2 * launch.waves));
  out.add("SQC_DCACHE_REQ_READ_4", launch.waves);
  out.add("SQC_TC_DATA_READ_REQ", cache.misses);
  out.add_level("SQ_INST_LEVEL_SMEM", cache.cycles_waited);
  add_zeros(out, {"SQC_DCACHE_REQ_READ_8", "SQC_DCACHE_REQ_READ_16", "SQC_DCACHE_ATOMIC",
                  "SQC_TC_DATA_WRITE_REQ", "SQC_TC_DATA_ATOMIC_REQ", "SQC_TC_STALL"});
}

}  // namespace

void read_compute_counters(const Launch& launch, Readings& out) {
  read_command_processor(launch, out);
  read_workgroup_manager(launch, out);
  read_instruction_counts(launch, out);
  read_arithmetic(launch, out);
  read_matrix_cores(launch, out);
  read_wave_time(launch, out);
  read_lds(launch, out);
  read_instruction_cache(launch, out);
  read_scalar_cache(launch, out);
}

}  // namespace ridge::synthetic
