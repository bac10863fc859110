// The agents of the modelled node as rocprofiler-sdk describes them: its CPUs, then its GPU.
#pragma once

#include <cstdint>

#include "bench/synthetic/gpu.h"
#include "bench/synthetic/record.h"

namespace ridge::synthetic {

// Agent `node`, from 0 to kGpuAgent, under the column names of agent_info.csv. Text is in double quotes, so
// that the values are valid in both CSV and JSON.
Record describe_agent(std::uint32_t node, const Gpu& gpu);

}  // namespace ridge::synthetic
