#include "bench/synthetic/passes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "bench/synthetic/jitter.h"

namespace ridge::synthetic {
namespace {

struct Level {
  std::string_view event;
  std::string_view divisor;
};

constexpr auto kLevels = std::to_array<Level>({
    {.event = "SQ_IFETCH_LEVEL", .divisor = "SQ_IFETCH"},
    {.event = "SQ_INST_LEVEL_LDS", .divisor = "SQ_INSTS_LDS"},
    {.event = "SQ_INST_LEVEL_SMEM", .divisor = "SQ_INSTS_SMEM"},
    {.event = "SQ_INST_LEVEL_VMEM", .divisor = "SQ_INSTS_VMEM"},
    {.event = "SQ_LEVEL_WAVES", .divisor = "GRBM_GUI_ACTIVE"},
});

constexpr std::size_t kOrdinaryPasses = 7;

Pass& start_pass(std::vector<Pass>& passes, std::string name) {
  // Later than 2^53 ns, so that a reader that holds timestamps in doubles gets wrong durations.
  constexpr std::uint64_t kUptimeNs = 10'000'000'000'000'000;
  constexpr std::uint64_t kHourNs = 3'600'000'000'000;
  const auto number = static_cast<std::uint32_t>(passes.size() + 1);
  const std::uint64_t noise = scramble(number);
  return passes.emplace_back(Pass{
      .number = number,
      .name = std::move(name),
      .pid = 41'000 + (37 * number),
      .guid = fmt::format("{:08x}-0000-7000-8000-{:012x}", number, noise >> 16U),
      .start_ns = kUptimeNs + (number * kHourNs) + (noise % 1'000'000'000),
      .counters = {},
  });
}

std::size_t position_of(std::span<const Reading> readings, std::string_view event) {
  const auto found = std::ranges::find(readings, event, &Reading::event);
  if (found == readings.end()) {
    throw std::logic_error(fmt::format("the model has no counter {}", event));
  }
  return static_cast<std::size_t>(found - readings.begin());
}

bool is_level(const Reading& reading) {
  return std::ranges::find(kLevels, reading.event, &Level::event) != kLevels.end();
}

}  // namespace

std::vector<Pass> plan_passes(std::span<const Reading> readings) {
  std::vector<Pass> passes;
  for (const Level& level : kLevels) {
    const std::size_t position = position_of(readings, level.event);
    Pass& pass = start_pass(passes, std::string(level.event));
    pass.is_level = true;
    pass.counters = {position_of(readings, level.divisor), position, position + 1};
  }
  for (std::size_t index = 0; index < kOrdinaryPasses; ++index) {
    start_pass(passes, fmt::format("pmc_perf_{}", index));
  }

  // Dealing events out in turn puts the operands of most ratios in different passes.
  std::size_t events = 0;
  for (std::size_t position = 0; position < readings.size(); ++position) {
    const Reading& reading = readings[position];
    if (is_level(reading)) {
      continue;
    }
    if (reading.kind != Reading::Kind::kChannel) {
      ++events;
    }
    passes[kLevels.size() + (events % kOrdinaryPasses)].counters.push_back(position);
  }
  return passes;
}

}  // namespace ridge::synthetic
