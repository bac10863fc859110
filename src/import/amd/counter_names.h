// From the names that files store to the names that formulas use.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/string_pool.h"
#include "import/amd/columns.h"
#include "model/counters.h"

namespace ridge::amd {

inline constexpr std::string_view kActiveCycles = "GRBM_GUI_ACTIVE";
inline constexpr std::string_view kWaveLevelIntegral = "SQ_LEVEL_WAVES_ACCUM";
// The active cycles of the pass that has kWaveLevelIntegral. Those of another pass would skew occupancy.
inline constexpr std::string_view kWaveLevelCycles = "SQ_LEVEL_WAVES_CYCLES";

// Equal for the same counter in any file.
struct CounterIdentity {
  std::string_view name;
  int channel;
  std::uint32_t copy;

  bool operator==(const CounterIdentity&) const = default;
  friend std::size_t hash_value(const CounterIdentity& it) {
    return std::hash<std::string_view>()(it.name) + static_cast<std::size_t>(it.channel) + it.copy;
  }
};

struct FileCounter {
  Counter counter;
  std::uint32_t position = 0;  // Its column in a wide file; its number in a long file's packed values.
  std::uint32_t copy = 0;      // How many earlier columns of a joined file hold the same counter.

  CounterIdentity identity() const { return {counter.name, counter.channel, copy}; }
};

// In column order. `file_name` can tell what SQ_ACCUM_PREV_HIRES integrates.
std::vector<FileCounter> name_wide_counters(const Columns& columns, std::string_view file_name);
std::vector<FileCounter> name_long_counters(const StringPool& stored_names, std::string_view file_name);

// "TCC_HIT[3]", or "SQ_WAVES.1" for a copy.
std::string spell(const CounterIdentity& identity);

}  // namespace ridge::amd
