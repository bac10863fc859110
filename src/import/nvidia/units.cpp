#include "import/nvidia/units.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/text.h"

namespace ridge::nvidia {
namespace {

struct Noun {
  std::string_view word;
  std::string_view label;
};

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Metrics that the profiler works out itself are named less regularly than counters. The first match counts.
constexpr auto kIrregularNames = std::to_array<Noun>({
    {"gpu__time_", "ns"},
    {"launch__shared_mem_", "B"},
    {"launch__registers_", "regs"},
    {"launch__occupancy_limit_", "blocks"},
    {"launch__grid_size", "blocks"},
    {"launch__block_size", "threads"},
    {"launch__thread_count", "threads"},
    {"launch__sm_count", "SMs"},
    {"launch__", ""},
    {"device__", ""},
    {"derived_", ""},
    {"nvlink__", ""},
    {"smsp__pcsamp_buffer_size_bytes", "B"},
    {"smsp__pcsamp_", ""},
    {"smsp__maximum_warps_avg", "warps"},
    {"sm__maximum_warps_avg", "warps"},
});

constexpr auto kWordsInNames = std::to_array<Noun>({
    {"bytes", "B"},
    {"cycles", "cycles"},
    {"sectors", "sectors"},
    {"requests", "req"},
    {"inst", "instr"},
    {"warps", "warps"},
    {"ctas", "blocks"},
    {"threads", "threads"},
    {"conflicts", "conflicts"},
    {"wavefronts", ""},
    {"branch", ""},
    {"issue", ""},
});

// The first word of the name that says what is counted: "l1tex__t_sectors_pipe_lsu_mem_global_op_ld".
std::string_view counted_thing(std::string_view base) {
  for (const std::string_view word : split(base, "_")) {
    const auto* const noun = std::ranges::find(kWordsInNames, word, &Noun::word);
    if (noun != kWordsInNames.end()) return noun->label;
  }
  return "";
}

constexpr auto kPrintedNouns = std::to_array<Noun>({
    {"%", "%"},
    {"byte", "B"},
    {"b", "B"},
    {"hz", "cycles/s"},
    {"cycle", "cycles"},
    {"inst", "instr"},
    {"sector", "sectors"},
    {"request", "req"},
    {"warp", "warps"},
    {"thread", "threads"},
    {"block", "blocks"},
    {"register", "regs"},
    {"sm", "SMs"},
});

// The power of ten that turns "us" or "usecond" into ns.
std::optional<int> time_exponent(std::string_view word) {
  constexpr std::array<std::pair<std::string_view, int>, 6> kPrefixes = {
      {{"n", 0}, {"u", 3}, {"µ", 3}, {"μ", 3}, {"m", 6}, {"", 9}}};
  for (const auto& [prefix, exponent] : kPrefixes) {
    if (!word.starts_with(prefix)) continue;
    const std::string_view rest = word.substr(prefix.size());
    if (rest == "s" || rest == "sec" || rest == "second" || rest == "seconds") return exponent;
  }
  return std::nullopt;
}

const Noun* find_printed_noun(std::string_view word) {
  if (word.ends_with('s')) word.remove_suffix(1);
  const auto* const noun = std::ranges::find(kPrintedNouns, word, &Noun::word);
  return noun == kPrintedNouns.end() ? nullptr : noun;
}

// Prefixes are decimal: 1,024 bytes are printed as 1.02 Kbyte.
ScaledUnit parse_counted(std::string_view word) {
  if (word.empty()) return {};
  if (const Noun* const noun = find_printed_noun(word)) return {std::string(noun->label)};
  const std::size_t prefix = std::string_view("kmgtp").find(word.front());
  const Noun* const noun = find_printed_noun(word.substr(1));
  if (prefix == std::string_view::npos || noun == nullptr) return {};
  return {std::string(noun->label), 3 * static_cast<int>(prefix + 1)};
}

}  // namespace

std::string unit_of_metric(std::string_view name) {
  // "pmsampling:" and "TPC.TriageCompute." may stand before the name.
  const std::size_t prefix = name.substr(0, name.find("__")).find_last_of(":.");
  if (prefix != std::string_view::npos && contains(name, "__")) name.remove_prefix(prefix + 1);
  if (contains(name, ".pct") || name.ends_with("_pct")) return "%";
  for (const Noun& irregular : kIrregularNames) {
    if (name.starts_with(irregular.word)) return std::string(irregular.label);
  }

  const std::string_view base = name.substr(0, name.find('.'));
  std::string thing(counted_thing(base));
  const bool is_ratio = contains(base, "average") || name.ends_with(".ratio") || name.ends_with(".max_rate");
  if (thing.empty() || is_ratio) return "";
  if (name.ends_with(".per_second")) return thing + "/s";
  if (!contains(name, ".per_cycle") && !name.ends_with(".peak_sustained")) return thing;
  // A sum of warps over cycles, for each cycle, is a number of warps.
  if (thing == "warps" && !contains(base, "launched")) return thing;
  return thing == "cycles" ? "" : thing + "/cycle";
}

ScaledUnit parse_scaled_unit(std::string_view text) {
  const std::string lower = to_lower(text);
  const std::size_t slash = lower.find('/');
  const std::string_view above = trim(std::string_view(lower).substr(0, slash));
  const std::optional<int> time = time_exponent(above);
  ScaledUnit unit = time ? ScaledUnit{"ns", *time} : parse_counted(above);
  unit.is_unknown = unit.label.empty() && !above.empty();
  if (slash == std::string::npos) return unit;

  const std::string_view below = trim(std::string_view(lower).substr(slash + 1));
  const std::optional<int> per_time = time_exponent(below);
  ScaledUnit per = per_time ? ScaledUnit{"s", *per_time - 9} : parse_counted(below);
  if (!per_time && per.label.ends_with('s')) per.label.pop_back();
  return {unit.label.empty() || per.label.empty() ? "" : unit.label + '/' + per.label,
          unit.exponent - per.exponent, unit.is_unknown || per.label.empty()};
}

}  // namespace ridge::nvidia
