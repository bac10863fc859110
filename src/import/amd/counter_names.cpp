#include "import/amd/counter_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/number.h"
#include "base/text.h"

namespace ridge::amd {
namespace {

// Integrates whichever level counter was programmed before it.
constexpr std::string_view kAccumulator = "SQ_ACCUM_PREV_HIRES";
constexpr std::array<std::string_view, 7> kLevels = {
    "SQ_LEVEL_WAVES",     "SQ_IFETCH_LEVEL",           "SQ_INST_LEVEL_LDS",        "SQ_INST_LEVEL_SMEM",
    "SQ_INST_LEVEL_VMEM", "SQC_ICACHE_INFLIGHT_LEVEL", "SQC_DCACHE_INFLIGHT_LEVEL"};

bool is_level(const FileCounter& counter) {
  return std::ranges::count(kLevels, counter.counter.name) != 0;
}

// "TCC_EA0_RDREQ[3]" is channel 3 of TCC_EA_RDREQ, and "TCC_EA0_RDREQ_sum" is its total.
Counter canonical(std::string_view stored_name, std::string_view spelling) {
  Counter counter{to_valid_utf8(stored_name), to_upper(spelling)};
  std::string& name = counter.name;
  if (const std::size_t bracket = name.find('['); bracket != std::string::npos && name.ends_with(']')) {
    const std::string_view digits = std::string_view(name).substr(bracket + 1, name.size() - bracket - 2);
    if (const auto channel = parse_whole_text<std::uint16_t>(digits)) {
      counter.channel = *channel;
      name.resize(bracket);
    }
  }
  if (name.ends_with("_SUM")) name.resize(name.size() - 4);
  if (name.starts_with("TCC_EA0_")) name.erase(6, 1);
  return counter;
}

// For a file of one pass: the level in its name, as in SQ_IFETCH_LEVEL.csv, or else the only one it has.
std::string_view level_of_file(const std::vector<FileCounter>& counters, std::string_view file_name) {
  const std::string name = to_upper(file_name);
  for (const std::string_view level : kLevels) {
    if (name.find(level) != std::string::npos) return level;
  }
  if (std::ranges::count_if(counters, is_level) != 1) return {};
  return std::ranges::find_if(counters, is_level)->counter.name;
}

void name_accumulators(std::vector<FileCounter>& counters, std::string_view file_name, bool in_column_order) {
  for (std::size_t i = 0; i < counters.size(); ++i) {
    if (counters[i].counter.name != kAccumulator) continue;
    const bool follows_level = in_column_order && i != 0 && is_level(counters[i - 1]);
    const std::string_view level =
        follows_level ? counters[i - 1].counter.name : level_of_file(counters, file_name);
    if (!level.empty()) counters[i].counter.name = fmt::format("{}_ACCUM", level);
  }
}

void number_copies(std::vector<FileCounter>& counters) {
  boost::unordered_flat_map<CounterIdentity, std::uint32_t> seen(counters.size());
  for (FileCounter& entry : counters) entry.copy = seen[entry.identity()]++;
}

// `same_pass` tells whether two positions were recorded together.
template <typename SamePass>
void add_wave_level_cycles(std::vector<FileCounter>& counters, const SamePass& same_pass) {
  const auto level = std::ranges::find(counters, kWaveLevelIntegral,
                                       [](const auto& c) { return std::string_view(c.counter.name); });
  if (level == counters.end()) return;
  const auto cycles = std::ranges::find_if(counters, [&](const FileCounter& entry) {
    return entry.counter.name == kActiveCycles && same_pass(entry.position, level->position);
  });
  if (cycles != counters.end())
    counters.insert(cycles + 1, {{"", std::string(kWaveLevelCycles)}, cycles->position});
}

}  // namespace

std::vector<FileCounter> name_wide_counters(const Columns& columns, std::string_view file_name) {
  std::vector<FileCounter> counters;
  counters.reserve(columns.names.size());
  for (std::uint32_t column = 0; column < columns.names.size(); ++column) {
    if (columns.fields[column] != Field::kCounter) continue;
    const std::string& stored = columns.names[column];
    // SQ_WAVES_13 is a second SQ_WAVES, but SQC_DCACHE_REQ_READ_16 is a counter of its own.
    const std::string_view stem = without_join_suffix(stored);
    const bool is_copy = stem.size() != stored.size() && std::ranges::count(columns.names, stem) != 0;
    counters.push_back({canonical(stored, is_copy ? stem : stored), column});
  }
  name_accumulators(counters, file_name, true);
  number_copies(counters);
  // In a joined file, leftovers such as "obj_3" stand between the passes.
  add_wave_level_cycles(counters, [&](std::uint32_t a, std::uint32_t b) {
    return std::all_of(columns.fields.begin() + std::min(a, b), columns.fields.begin() + std::max(a, b),
                       [](Field field) { return field == Field::kCounter; });
  });
  return counters;
}

std::vector<FileCounter> name_long_counters(const StringPool& stored_names, std::string_view file_name) {
  std::vector<FileCounter> unsorted;
  unsorted.reserve(stored_names.size());
  for (std::uint32_t id = 0; id < stored_names.size(); ++id) {
    unsorted.push_back({canonical(stored_names[id], stored_names[id]), id});
  }
  // The order of first sight would depend on the order of rows.
  std::vector<std::pair<std::pair<std::string_view, int>, std::uint32_t>> order;
  for (const FileCounter& it : unsorted)
    order.push_back({{it.counter.name, it.counter.channel}, it.position});
  std::ranges::sort(order);
  std::vector<FileCounter> counters;
  counters.reserve(order.size() + 1);
  for (const auto& [key, position] : order) counters.push_back(std::move(unsorted[position]));
  name_accumulators(counters, file_name, false);
  number_copies(counters);
  // Here it is known only when each dispatch's values are read.
  add_wave_level_cycles(counters, [](std::uint32_t, std::uint32_t) { return true; });
  return counters;
}

std::string spell(const CounterIdentity& identity) {
  std::string text(identity.name);
  if (identity.channel != Counter::kWholeChip) text += fmt::format("[{}]", identity.channel);
  if (identity.copy != 0) text += fmt::format(".{}", identity.copy);
  return text;
}

}  // namespace ridge::amd
