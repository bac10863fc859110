#include "bench/synthetic/agents.h"

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace ridge::synthetic {

Record describe_agent(std::uint32_t node, const Gpu& gpu) {
  constexpr std::uint32_t kAmdVendorId = 0x1002;
  constexpr std::uint32_t kCoresPerCpu = 16;
  const bool is_gpu = node == kGpuAgent;
  const auto on_gpu = [&](std::uint32_t value) { return is_gpu ? value : 0; };
  const auto text = [&](std::string_view value) { return fmt::format(R"("{}")", is_gpu ? value : "CPU"); };
  return {
      {"Node_Id", node},
      {"Logical_Node_Id", node},
      {"Agent_Type", text("GPU")},
      {"Cpu_Cores_Count", is_gpu ? 0 : kCoresPerCpu},
      {"Simd_Count", on_gpu(gpu.cus * kSimdsPerCu)},
      {"Max_Waves_Per_Simd", on_gpu(kWavesPerCu / kSimdsPerCu)},
      {"Lds_Size_In_Kb", on_gpu(64)},
      {"Wave_Front_Size", on_gpu(kWaveSize)},
      {"Num_Xcc", is_gpu ? gpu.xcds : 1},
      {"Cu_Count", is_gpu ? gpu.cus : kCoresPerCpu},
      {"Array_Count", on_gpu(gpu.shader_engines)},
      {"Num_Shader_Banks", on_gpu(gpu.shader_engines)},
      {"Simd_Arrays_Per_Engine", on_gpu(1)},
      {"Simd_Per_Cu", on_gpu(kSimdsPerCu)},
      {"Gfx_Target_Version", on_gpu(gpu.target_version)},
      {"Vendor_Id", on_gpu(kAmdVendorId)},
      {"Device_Id", on_gpu(gpu.device_id)},
      {"Max_Engine_Clk_Fcompute", on_gpu(gpu.clock_mhz)},
      {"Max_Waves_Per_Cu", on_gpu(kWavesPerCu)},
      {"Workgroup_Max_Size", on_gpu(kMaxWorkgroupSize)},
      {"Name", text(gpu.arch)},
      {"Vendor_Name", text("AMD")},
      {"Product_Name", text(fmt::format("AMD Instinct {}", gpu.product))},
      {"Model_Name", text(gpu.series)},
  };
}

}  // namespace ridge::synthetic
