// GPU specifications as captures record them, right or wrong, under the names of today's sysinfo.csv.
#pragma once

#include <span>
#include <string>

#include "base/database.h"
#include "base/input_file.h"
#include "import/amd/counter_file.h"

namespace ridge::amd {

// A workload's sysinfo.csv.
struct SystemInfo {
  Device device;
  std::string workload;
  std::string command;
  std::string host;
};

bool is_system_info(std::span<const std::string> header);
SystemInfo read_system_info(const InputFile& file);

// rocprofv3's agent_info.csv.
bool is_agent_info(std::span<const std::string> header);
DevicesById read_agent_info(const InputFile& file);

DevicesById read_rocpd_agents(const Database& database);

}  // namespace ridge::amd
