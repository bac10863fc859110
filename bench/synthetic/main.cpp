// ridge-synthesize: writes a constructed counter capture for tests and benchmarks.

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "bench/synthetic/ncu_writers.h"
#include "bench/synthetic/synthetic.h"

namespace ridge::synthetic {
namespace {

constexpr std::string_view kUsage =
    R"(usage: ridge-synthesize [--no-channels] LAYOUT GPU DISPATCHES FOLDER [KERNELS]
       ridge-synthesize ncu_rep|ncu_raw|ncu_details h100 DISPATCHES FOLDER
  LAYOUT         omniperf1, wide, long, per_pass, per_pass_gz, rocprofv3 or rocpd
  GPU            mi250x or mi300x
  KERNELS        distinct kernels in an iteration: the solver's 5, or more
  --no-channels  leave out the counters of single L2 channels
example: ridge-synthesize wide mi300x 10000 workload
)";

template <typename Table>
auto find_named(const Table& table, std::string_view name, std::string_view what) {
  const auto found = std::ranges::find(table, name, &Table::value_type::name);
  if (found == table.end()) {
    throw std::invalid_argument("unknown " + std::string(what) + ": " + std::string(name));
  }
  return *found;
}

std::uint64_t parse_count(std::string_view text) {
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw std::invalid_argument("not a count: " + std::string(text));
  }
  return count;
}

void run(std::vector<std::string_view> arguments) {
  const bool per_channel = std::erase(arguments, "--no-channels") == 0;
  if (arguments.size() < 4 || arguments.size() > 5) {
    throw std::invalid_argument("expected four or five arguments");
  }
  if (arguments[0].starts_with("ncu_") && arguments[1] == "h100") {
    write_ncu_run(arguments[3], arguments[0], parse_count(arguments[2]));
    return;
  }
  write_workload(arguments[3], {.layout = find_named(kLayouts, arguments[0], "layout").layout,
                                .gpu = find_named(kGpuModels, arguments[1], "GPU").model,
                                .dispatches = parse_count(arguments[2]),
                                .kernels = arguments.size() > 4 ? parse_count(arguments[4]) : kSolverKernels,
                                .per_channel = per_channel});
}

}  // namespace
}  // namespace ridge::synthetic

int main(int argc, char** argv) {
  try {
    ridge::synthetic::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::invalid_argument& error) {
    std::cerr << "ridge-synthesize: " << error.what() << '\n' << ridge::synthetic::kUsage;
    return 2;
  } catch (const std::exception& error) {
    std::cerr << "ridge-synthesize: " << error.what() << '\n';
    return 1;
  }
}
