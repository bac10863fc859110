#include "bench/synthetic/sysinfo.h"

#include <string_view>

#include "bench/synthetic/record.h"
#include "bench/synthetic/text_file.h"

namespace ridge::synthetic {
namespace {

constexpr std::string_view kWorkloadName = "jacobi-constructed";
constexpr std::string_view kCommand = "./Jacobi_hip -g 1 1";
constexpr std::string_view kBlocks = "SQ|LDS|SQC|TA|TD|TCP|TCC|SPI|CPC|CPF";
// No host took part, and no fact about one is made up.
constexpr std::string_view kNone = "none";

Record omniperf1_sysinfo(const Gpu& gpu) {
  return {
      {"workload_name", kWorkloadName},
      {"command", kCommand},
      {"host_name", kNone},
      {"host_cpu", kNone},
      {"host_distro", kNone},
      {"host_kernel", kNone},
      {"host_rocmver", kNone},
      {"date", kNone},
      {"gpu_soc", gpu.arch},
      {"numSE", gpu.shader_engines},
      {"numCU", gpu.cus},
      {"numSIMD", kSimdsPerCu},
      {"waveSize", kWaveSize},
      {"maxWavesPerCU", kWavesPerCu},
      {"maxWorkgroupSize", kMaxWorkgroupSize},
      {"L1", gpu.l1_kib},
      {"L2", gpu.l2_kib},
      {"sclk", gpu.clock_mhz},
      {"mclk", gpu.memory_clock_mhz},
      {"cur_sclk", gpu.clock_mhz},
      {"cur_mclk", gpu.memory_clock_mhz},
      {"L2Banks", gpu.l2_channels},
      {"name", gpu.is_cdna3 ? "mi300" : "mi200"},
      {"numSQC", gpu.scalar_caches},
      {"hbmBW", hbm_bytes_per_ns(gpu)},
      {"ip_blocks", kBlocks},
  };
}

Record rocprof_compute_sysinfo(const Gpu& gpu, std::string_view first_column) {
  return {
      {first_column, kWorkloadName},
      {"command", kCommand},
      {"ip_blocks", kBlocks},
      {"timestamp", kNone},
      {"version", 3},
      {"hostname", kNone},
      {"cpu_model", kNone},
      {"sbios", kNone},
      {"linux_distro", kNone},
      {"linux_kernel_version", kNone},
      {"amd_gpu_kernel_version", ""},
      {"cpu_memory", ""},
      {"gpu_memory", ""},
      {"rocm_version", kNone},
      {"vbios", kNone},
      {"compute_partition", gpu.compute_partition},
      {"memory_partition", gpu.memory_partition},
      {"gpu_series", gpu.series},
      {"gpu_model", gpu.product},
      {"gpu_arch", gpu.arch},
      {"gpu_chip_id", gpu.device_id},
      {"gpu_l1", gpu.l1_kib},
      {"gpu_l2", gpu.l2_kib},
      {"cu_per_gpu", gpu.cus},
      {"simd_per_cu", kSimdsPerCu},
      {"se_per_gpu", gpu.shader_engines},
      {"wave_size", kWaveSize},
      {"workgroup_max_size", kMaxWorkgroupSize},
      {"max_waves_per_cu", kWavesPerCu},
      {"max_sclk", gpu.clock_mhz},
      {"max_mclk", gpu.memory_clock_mhz},
      {"cur_sclk", gpu.clock_mhz},
      {"cur_mclk", gpu.memory_clock_mhz},
      {"total_l2_chan", gpu.l2_channels},
      {"lds_banks_per_cu", 32},
      {"sqc_per_gpu", gpu.scalar_caches},
      {"pipes_per_gpu", 4},
      {"num_xcd", gpu.xcds},
      {"num_hbm_channels", gpu.hbm_channels},
  };
}

}  // namespace

void write_sysinfo(const std::filesystem::path& folder, const Gpu& gpu, Layout layout) {
  const bool is_per_pass = layout == Layout::kPerPass || layout == Layout::kPerPassGz;
  const Record record = layout == Layout::kOmniperf1
                            ? omniperf1_sysinfo(gpu)
                            : rocprof_compute_sysinfo(gpu, is_per_pass ? "workload_path" : "workload_name");
  write_text_file(folder / "sysinfo.csv", header_line(record) + value_line(record));
}

}  // namespace ridge::synthetic
