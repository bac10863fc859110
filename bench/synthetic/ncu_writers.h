// Nsight Compute's files, written from plain descriptions of kernels. Every value is constructed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace ridge::synthetic {

using NcuValue = std::variant<std::monostate, double, std::uint64_t, std::string>;

struct NcuMetric {
  std::string name;
  NcuValue total;
  std::vector<std::pair<NcuValue, NcuValue>> instances;
};

struct NcuKernel {
  std::string name;
  std::uint64_t blocks = 1;
  std::uint64_t block_size = 32;
  std::vector<NcuMetric> metrics;
  std::vector<std::string> pushed_ranges;
  std::vector<std::string> started_ranges;
  std::size_t layout_bytes = 0;  // Of filler, where a real result has its section layouts.
};

// The pieces of a report, to be joined in any order after start().
class NcuReport {
 public:
  // Every block's header names it, as real ones name the host and the program's path.
  static constexpr std::string_view kPrivateText = "private-host";

  static std::string start();
  // A block of results, with the names that are new in it or, without `with_names`, leaving them to a later
  // one.
  std::string block(std::span<const NcuKernel> kernels, bool with_names = true);
  // A block with the result of a range.
  static std::string range_block();

 private:
  std::string result(const NcuKernel& kernel);
  std::uint32_t name_index(const std::string& name);

  std::vector<std::string> names_;
  std::size_t names_written_ = 0;
  std::size_t next_name_ = 0;
};

// A run of `kernels` launches with 1,500 metrics each. The layout is ncu_rep, ncu_raw or ncu_details.
void write_ncu_run(const std::filesystem::path& folder, std::string_view layout, std::uint64_t kernels);

}  // namespace ridge::synthetic
