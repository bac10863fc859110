#include "catalog/faults.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "catalog/names.h"
#include "formula/expression.h"

namespace ridge {
namespace {

constexpr std::size_t kMaxReferenceDepth = 32;

// Percentages and rates per second count as base units.
bool is_base_unit(std::string_view text) {
  if (text.ends_with("/s")) text.remove_suffix(2);
  const Unit unit = parse_unit(text);
  return text == "%" || unit.numerator == unit.denominator;
}

class ChipChecker {
 public:
  ChipChecker(const Catalog& catalog, ChipIndex chip) : catalog_(catalog), chip_(chip) {}

  void check(const std::string& key, const Metric& metric) {
    const std::string* const formula = metric.formula.on(chip_);
    if (formula == nullptr) return;
    const Dimension declared = parse_unit(metric.unit).dimension;
    if (!is_base_unit(metric.unit))
      throw FormulaError(fmt::format("results are in base units such as ns, B and B/s, not {}", metric.unit));
    expect(declared, "formula", *formula);
    expect(declared, "peak", metric.peak);
    expect(declared, "min", metric.min);
    expect(declared, "max", metric.max);
    if (metric.is_count && (declared.is_rate() || metric.unit == "%")) {
      throw FormulaError("a rate or a percentage cannot be a count");
    }
    std::vector<std::string> path;
    depth_of(key, path);
  }

  void check(const std::string& name, const CounterDefinition& counter) {
    parse_unit(counter.unit);
    if (counter.weight.empty() || !contains(counter.chips, chip_)) return;
    dimension_of_formula(counter.weight);
    std::vector<std::string> path;
    depth_of(name, path);
  }

  void check(const std::string& key, const SharedKey& shared) {
    const Metric* const metric = catalog_.find_metric(key);
    if (metric == nullptr) throw FormulaError("it is shared, so every vendor must define it");
    if (metric->unit != shared.unit)
      throw FormulaError(fmt::format("it is shared in {}, not {}", shared.unit, metric->unit));
    if (shared.in_summary && !metric->exists_on(chip_))
      throw FormulaError("it is in the summary, so every chip must have it");
  }

  void check(const std::string& /*name*/, const Check& check) {
    const std::string* const formula = check.formula.on(chip_);
    if (formula == nullptr) return;
    const Dimension dimension = dimension_of_formula(*formula);
    expect(dimension, "min", check.min);
    expect(dimension, "max", check.max);
    if (check.min.empty() && check.max.empty()) throw FormulaError("a check needs a min or a max");
  }

 private:
  void expect(const Dimension& declared, std::string_view field, const std::string& formula) const {
    if (formula.empty()) return;
    if (const Dimension found = dimension_of_formula(formula); found != declared) {
      throw FormulaError(fmt::format("unit mismatch: the {} gives {}, not {}", field, found.to_string(),
                                     declared.to_string()));
    }
  }

  Dimension dimension_of_formula(const std::string& formula) const {
    const Expression expression = parse_formula(formula);
    const Dimension dimension = dimension_of(expression, [&](const std::string& name) {
      const Meaning meaning = resolve_name(catalog_, name);
      if (meaning.kind != Meaning::kUnknown) return parse_unit(meaning.unit).dimension;
      const bool as_stored = name.ends_with("_sum") || name.starts_with("TCC_EA0_");
      throw FormulaError(fmt::format("unknown name {}{}", name,
                                     as_stored ? "; write counters without _sum, and EA for EA0" : ""));
    });
    if (const std::string* const name = lacking_name(expression))
      throw FormulaError(fmt::format("the chip lacks {}", *name));
    return dimension;
  }

  // Of the alternatives in first(), the chip needs only one.
  const std::string* lacking_name(const Expression& expression) const {
    if (expression.operation == Operation::kName) {
      return contains(resolve_name(catalog_, expression.name).chips, chip_) ? nullptr : &expression.name;
    }
    const std::string* lacking = nullptr;
    for (const Expression& operand : expression.operands) {
      const std::string* const name = lacking_name(operand);
      if (name == nullptr && expression.operation == Operation::kFirst) return nullptr;
      if (lacking == nullptr) lacking = name;
    }
    return lacking;
  }

  // How long a chain of metrics starts at `key`. `path` is the chain that led to it.
  std::size_t depth_of(const std::string& key, std::vector<std::string>& path) {
    const Metric* const metric = catalog_.find_metric(key);
    const std::string* formula = metric != nullptr ? metric->formula.on(chip_) : nullptr;
    const auto counter = catalog_.counters.find(key);
    if (counter != catalog_.counters.end() && !counter->second.weight.empty())
      formula = &counter->second.weight;
    if (formula == nullptr) return 0;
    if (const auto known = depths_.find(key); known != depths_.end()) return known->second;
    if (std::ranges::count(path, key) != 0) throw FormulaError(fmt::format("{} depends on itself", key));
    path.push_back(key);
    const std::size_t depth =
        path.size() > kMaxReferenceDepth ? path.size() : 1 + depth_of(parse_formula(*formula), path);
    if (depth > kMaxReferenceDepth)
      throw FormulaError(fmt::format("metrics nest over {} deep", kMaxReferenceDepth));
    path.pop_back();
    return depths_[key] = depth;
  }

  std::size_t depth_of(const Expression& expression, std::vector<std::string>& path) {
    std::size_t depth = expression.operation == Operation::kName ? depth_of(expression.name, path) : 0;
    for (const Expression& operand : expression.operands) depth = std::max(depth, depth_of(operand, path));
    return depth;
  }

  const Catalog& catalog_;
  ChipIndex chip_;
  ByName<std::size_t> depths_;
};

template <typename Entry>
void check_on_each_chip(const Catalog& catalog, const ByName<Entry>& entries,
                        std::vector<ChipChecker>& checkers, std::vector<std::string>& faults) {
  for (const auto& [name, entry] : entries) {
    ByName<ChipSet> problems;
    for (ChipIndex chip = 0; chip < checkers.size(); ++chip) {
      try {
        checkers[chip].check(name, entry);
      } catch (const FormulaError& error) {
        problems[error.what()] |= ChipSet{1} << chip;
      }
    }
    for (const auto& [problem, chips] : problems) {
      std::string place = catalog.vendor;
      if constexpr (requires { entry.file; }) place = entry.file;
      faults.push_back(fmt::format("{}: {}: {} (on {})", place, name, problem, catalog.chip_names(chips)));
    }
  }
}

bool is_valid_key(const std::string& key) {
  return key.find('.') != std::string::npos && !is_digit(key.front()) &&
         std::ranges::all_of(key, [](char c) { return is_word_char(c) || c == '.'; });
}

}  // namespace

std::vector<std::string> find_faults(const Catalog& catalog) {
  std::vector<std::string> faults;
  for (const auto& [name, counter] : catalog.counters) {
    if (counter.chips == 0)
      faults.push_back(fmt::format("{}: no chip has the counter {}", catalog.vendor, name));
  }
  for (const auto& [key, metric] : catalog.metrics) {
    if (!is_valid_key(key))
      faults.push_back(fmt::format("{}: {}: a key has the form area.name", metric.file, key));
  }

  std::vector<ChipChecker> checkers;
  for (ChipIndex chip = 0; chip < catalog.chips.size(); ++chip) checkers.emplace_back(catalog, chip);
  check_on_each_chip(catalog, catalog.counters, checkers, faults);
  check_on_each_chip(catalog, catalog.shared_keys, checkers, faults);
  check_on_each_chip(catalog, catalog.metrics, checkers, faults);
  check_on_each_chip(catalog, catalog.checks, checkers, faults);

  for (const TableDefinition& table : catalog.tables) {
    for (const TableDefinition::Row& row : table.rows) {
      if (catalog.find_metric(row.key) == nullptr) {
        faults.push_back(fmt::format("{}: table {}: unknown metric {}", table.file, table.id, row.key));
      }
    }
  }
  return faults;
}

}  // namespace ridge
