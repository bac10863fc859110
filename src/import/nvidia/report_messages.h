// The protobuf messages inside a report. Unknown fields are skipped, and so is a known number with another
// type. Malformed bytes throw protozero::exception.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/counters.h"

namespace ridge::nvidia {

struct BlockHeader {
  std::uint64_t sources = 0;
  std::uint64_t kernels = 0;
  std::uint64_t other_results = 0;  // Of ranges, command lists and graphs.
  std::uint64_t payload_bytes = 0;
};

// Appends the block's string table to `names`, if given. Hosts, command lines and paths are never decoded.
BlockHeader parse_block_header(std::string_view message, std::vector<std::string>* names);

struct MetricTotal {
  std::uint64_t name = 0;  // Index into the string tables of all blocks, joined.
  // Nothing if the metric is text. kMissing if it has numbers, but only as instances.
  std::optional<double> number;
  std::string_view text;
};

MetricTotal parse_metric_total(std::string_view message);
void append_instances(std::string_view message, std::uint32_t counter, std::vector<Instance>& instances);

// The product of a grid's or a block's three sizes.
double parse_volume(std::string_view message);

// The NVTX ranges that were open for a thread: start/end ranges, then its push/pop stacks from the outside
// in.
std::vector<std::string> parse_open_ranges(std::string_view message, std::uint64_t thread);

}  // namespace ridge::nvidia
