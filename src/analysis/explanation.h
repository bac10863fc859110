// How one metric comes about: its formula, every name under it, and with a capture, their values.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/metric_analysis.h"

namespace ridge {

// One name in a formula.
struct Ingredient {
  std::size_t depth = 0;  // 0 for those that the formula names itself.
  std::string name;
  std::string kind;     // "metric", "counter", "specification" or "dispatch".
  std::string formula;  // Of a metric.
  std::string unit;
  std::string origin;  // A constant's source, where a specification came from, or a counter's stored name.
};

struct Explanation {
  struct Kernel {
    const Hotspot* hotspot = nullptr;
    std::vector<std::pair<Stat, Value>> stats;
    std::vector<double> inputs;  // The average of each ingredient.
    std::vector<double> peak_inputs;
    StringPool reasons;
  };

  std::string key;
  const Metric* metric = nullptr;
  const SharedKey* shared = nullptr;  // If all vendors have it.
  std::string unit;
  std::string chip;  // The one that the formula is for.
  std::string formula;
  std::vector<std::pair<std::string, std::string>> other_formulas;  // With their chips.
  std::vector<std::string> rows;                                    // "17.2 Read BW".
  std::vector<Ingredient> inputs;
  std::vector<Ingredient> peak_inputs;
  std::vector<Kernel> kernels;
};

// `name` is a key, a row such as "2.1.5", or a title. Without a chip, the newest that has the metric is
// taken. Throws UsageError.
Explanation explain_metric(const Catalog& catalog, const std::string& name, std::optional<ChipIndex> chip);

// Adds the values of each hotspot.
void add_values(Explanation& explanation, const Catalog& catalog, const Capture& capture,
                const Device& device, std::span<const Hotspot> hotspots, Normalization normalization);

}  // namespace ridge
