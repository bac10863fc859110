// Chips, counters, metrics and tables as the files under metrics/ state them. docs/metric-files.md explains
// every field. Formulas stay text until a capture needs them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ridge {

// One bit for each of Catalog::chips.
using ChipSet = std::uint64_t;
using ChipIndex = std::size_t;

inline bool contains(ChipSet chips, ChipIndex chip) {
  return ((chips >> chip) & 1U) != 0;
}

template <typename Value>
using ByName = std::map<std::string, Value, std::less<>>;

struct SpecDefinition {
  std::string name;
  std::string unit;
  std::string title;
};

struct Chip {
  std::string name;
  std::vector<std::string> aliases;
  ByName<double> specs;
  ByName<double> specs_per_xcd;
};

struct GpuModel {
  std::string name;
  ChipSet chips = 0;
  std::vector<double> pci_ids;
  ByName<double> specs;
};

struct CounterDefinition {
  ChipSet chips = 0;
  std::string unit;
  std::string weight;      // A formula, for a counter that is itself a ratio.
  bool is_listed = false;  // Its chips are those on which the vendor's list has it.
};

struct Formula {
  struct Variant {
    ChipSet chips = 0;
    std::string text;
  };
  std::vector<Variant> variants;  // Those that name fewest chips come first.

  const std::string* on(ChipIndex chip) const;
};

struct Metric {
  Formula formula;
  ChipSet uncounted = 0;
  std::string unit;
  std::string description;
  std::string source;
  std::string estimate;  // Why it, and whatever is computed from it, is only an estimate.
  std::string peak;      // These three are formulas, or empty.
  std::string min;
  std::string max;
  bool is_count = false;
  std::string file;

  bool exists_on(ChipIndex chip) const { return formula.on(chip) != nullptr || contains(uncounted, chip); }
};

struct Check {
  Formula formula;
  std::string min;
  std::string max;
  std::vector<std::string> taints;
  std::string reason;
  bool strict = false;
  std::string file;
};

enum class TableStyle : std::uint8_t { kRange, kPeak, kQuartiles, kChannels, kChart };

struct TableDefinition {
  struct Row {
    std::string title;
    std::string key;
  };
  std::string id;
  std::string title;
  TableStyle style = TableStyle::kRange;
  std::vector<Row> rows;
  std::string file;

  std::string_view block() const { return std::string_view(id).substr(0, id.find('.')); }
};

struct Block {
  std::string id;
  std::string title;
  std::vector<std::string> names;
};

// A key that means the same on every vendor.
struct SharedKey {
  std::string unit;
  bool is_exact = false;
  std::string meaning;
  bool in_summary = false;

  std::string_view compares() const { return is_exact ? "exactly" : "roughly"; }
};

inline constexpr std::string_view kSummaryTable = "summary";
inline constexpr std::string_view kVocabularyTable = "vocabulary";

struct Catalog {
  std::string vendor;
  std::vector<SpecDefinition> specs;
  std::vector<Chip> chips;
  std::vector<GpuModel> models;
  ByName<CounterDefinition> counters;
  ByName<Metric> metrics;
  ByName<Check> checks;
  ByName<SharedKey> shared_keys;
  std::vector<std::vector<std::string>> synonyms;  // Parts of counter names that mean the same.
  ByName<std::string> unit_words;                  // What the vendor's users say instead: "warp" for "wave".
  std::vector<Block> blocks;
  std::vector<TableDefinition> tables;  // The summary, then by id.

  std::optional<ChipIndex> find_chip(std::string_view name) const;
  const SpecDefinition* find_spec(std::string_view name) const;
  const Metric* find_metric(std::string_view key) const;
  std::string chip_names(ChipSet set = ~ChipSet{0}) const;
};

// For a name that the user typed: throws a UsageError that lists the chips.
ChipIndex require_chip(const Catalog& catalog, std::string_view name);

}  // namespace ridge
