#include "analysis/explanation.h"

#include <algorithm>
#include <bit>
#include <set>

#include "analysis/table_choice.h"
#include "base/error.h"
#include "base/text.h"

namespace ridge {
namespace {

std::string find_key(const Catalog& catalog, const std::string& name, ChipIndex chip) {
  if (catalog.find_metric(name) != nullptr) return name;
  std::set<std::string> keys;
  for (const MetricTable& table : TableChoice(catalog, {}).tables_on(chip)) {
    for (const MetricRow& row : table.rows) {
      if (equals_ignoring_case(row.title, name) || fmt::format("{}.{}", table.id, row.position) == name)
        keys.insert(row.key);
    }
  }
  if (keys.size() == 1) return *keys.begin();
  const std::string last_word = to_lower(name.substr(name.rfind('.') + 1));
  std::vector<std::string> similar(keys.begin(), keys.end());
  for (const auto& [key, metric] : catalog.metrics) {
    if (keys.empty() && key.find(last_word) != std::string::npos) similar.push_back(key);
  }
  throw UsageError(
      "{} is not the key of a metric; {}", quoted_excerpt(name),
      similar.empty() ? "'ridge metrics list' shows them" : fmt::format("try {}", list_some(similar, 6)));
}

class IngredientLister {
 public:
  IngredientLister(const Catalog& catalog, ChipIndex chip) : catalog_(catalog), chip_(chip) {}

  std::vector<Ingredient> list(const std::string& formula) && {
    if (!formula.empty()) add(parse_formula(formula), 0);
    return std::move(ingredients_);
  }

 private:
  void add(const Expression& expression, std::size_t depth) {
    for (const Expression& operand : expression.operands) add(operand, depth);
    if (expression.operation != Operation::kName || !seen_.insert(expression.name).second) return;
    const Meaning meaning = resolve_name(catalog_, expression.name);
    Ingredient ingredient{depth, expression.name, "dispatch", "", std::string(meaning.unit), ""};
    if (meaning.kind == Meaning::kCounter) ingredient.kind = "counter";
    if (meaning.kind == Meaning::kSpec) ingredient.kind = "specification";
    const Metric* const metric = catalog_.find_metric(expression.name);
    if (metric != nullptr) {
      ingredient.kind = "metric";
      ingredient.formula = *metric->formula.on(chip_);
      ingredient.origin = metric->source;
    }
    ingredients_.push_back(ingredient);
    if (metric != nullptr) add(parse_formula(ingredient.formula), depth + 1);
  }

  const Catalog& catalog_;
  ChipIndex chip_;
  std::set<std::string> seen_;
  std::vector<Ingredient> ingredients_;
};

void note_origins(std::vector<Ingredient>& ingredients, const Capture& capture, const Device& device) {
  for (Ingredient& ingredient : ingredients) {
    if (const auto spec = device.specs.find(ingredient.name); spec != device.specs.end())
      ingredient.origin = spec->second.origin;
    const auto stored = std::ranges::find_if(capture.counters, [&](const Counter& counter) {
      return counter.name == ingredient.name && counter.channel == Counter::kWholeChip;
    });
    if (stored != capture.counters.end() && !stored->stored_name.empty() &&
        stored->stored_name != ingredient.name) {
      ingredient.origin = "stored as " + stored->stored_name;
    }
  }
}

}  // namespace

Explanation explain_metric(const Catalog& catalog, const std::string& name, std::optional<ChipIndex> chip) {
  Explanation explanation;
  explanation.key = find_key(catalog, name, chip.value_or(catalog.chips.size() - 1));
  const Metric& metric = *catalog.find_metric(explanation.key);
  const ChipSet chips = metric.formula.variants.back().chips;
  if (chips == 0 || (chip && !metric.exists_on(*chip))) {
    throw UsageError("{} is only for these chips: {}", explanation.key, catalog.chip_names(chips));
  }
  const ChipIndex chosen = chip.value_or(static_cast<ChipIndex>(std::bit_width(chips)) - 1);
  const std::string* const formula = metric.formula.on(chosen);
  explanation.metric = &metric;
  if (const auto shared = catalog.shared_keys.find(explanation.key); shared != catalog.shared_keys.end())
    explanation.shared = &shared->second;
  explanation.unit = unit_label(metric.unit);
  explanation.chip = catalog.chips[chosen].name;
  if (formula != nullptr) {
    explanation.formula = *formula;
    explanation.inputs = IngredientLister(catalog, chosen).list(*formula);
    explanation.peak_inputs = IngredientLister(catalog, chosen).list(metric.peak);
  }

  ChipSet remaining = chips;
  for (const Formula::Variant& variant : metric.formula.variants) {
    const ChipSet own = variant.chips & std::exchange(remaining, remaining & ~variant.chips);
    if (own != 0 && &variant.text != formula)
      explanation.other_formulas.emplace_back(catalog.chip_names(own), variant.text);
  }
  for (const MetricTable& table : TableChoice(catalog, {&explanation.key, 1}).tables_on(chosen)) {
    for (const MetricRow& row : table.rows)
      if (table.is_numbered()) explanation.rows.push_back(fmt::format("{} {}", table.id_of(row), row.title));
  }
  return explanation;
}

void add_values(Explanation& explanation, const Catalog& catalog, const Capture& capture,
                const Device& device, std::span<const Hotspot> hotspots, Normalization normalization) {
  note_origins(explanation.inputs, capture, device);
  note_origins(explanation.peak_inputs, capture, device);
  MetricAnalysis analysis(catalog, capture, device, {{.rows = {{.key = explanation.key}}}}, normalization);
  const MetricRow& row = analysis.tables().front().rows.front();
  explanation.unit = row.unit;

  // They must be in the plan before it runs.
  MetricPlan& plan = analysis.plan();
  const Term& whole = plan.name(explanation.key);
  const auto plan_all = [&](const std::vector<Ingredient>& ingredients) {
    std::vector<std::pair<const Term*, Unit>> terms;
    for (const Ingredient& it : ingredients) terms.emplace_back(&plan.name(it.name), parse_unit(it.unit));
    return terms;
  };
  const auto inputs = plan_all(explanation.inputs);
  const auto peak_inputs = plan_all(explanation.peak_inputs);

  explanation.kernels.resize(hotspots.size());
  const auto fill = [&](const KernelMetrics& metrics, Averages& averages, std::string& /*text*/) {
    Explanation::Kernel& kernel =
        explanation.kernels[static_cast<std::size_t>(metrics.hotspot - hotspots.data())];
    kernel.hotspot = metrics.hotspot;
    for (const Stat stat : kStats) {
      if (!analysis.tables().front().has(row, stat)) continue;
      Value value = metrics[row][stat];
      value.reason = kernel.reasons[kernel.reasons.intern(value.reason)];
      kernel.stats.emplace_back(stat, value);
    }
    for (const auto& [term, unit] : inputs)
      kernel.inputs.push_back(unit.from_base(averages.of(*term, whole).value));
    for (const auto& [term, unit] : peak_inputs)
      kernel.peak_inputs.push_back(unit.from_base(averages.of(*term, whole).value));
  };
  analysis.run(hotspots, fill, [](const Hotspot& /*hotspot*/, std::string_view /*text*/) {});
}

}  // namespace ridge
