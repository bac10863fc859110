#include "analysis/metric_analysis.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/table_choice.h"
#include "base/pipeline.h"
#include "base/text.h"

namespace ridge {
namespace {

struct Divisor {
  const char* key;
  const char* unit;
};
// By Normalization.
constexpr std::array<Divisor, 4> kDivisors = {
    {{"", ""}, {"launch.waves_run", "wave"}, {"kernel.cycles", "cycle"}, {"kernel.duration", "s"}}};

}  // namespace

MetricAnalysis::MetricAnalysis(const Catalog& catalog, const Capture& capture, const Device& device,
                               std::vector<MetricTable> tables, Normalization normalization)
    : catalog_(catalog),
      capture_(capture),
      device_(device),
      chip_(catalog.find_chip(device.chip)),
      normalization_(normalization),
      plan_(catalog, device, capture),
      tables_(std::move(tables)) {
  const std::vector<int> whole_chip = {Counter::kWholeChip};
  std::vector<int> channels = plan_.channels();
  if (channels.empty()) channels = {0};  // So that their tables say what they lack.
  const auto channels_of = [&](const MetricTable& table) {
    return std::span(table.style == TableStyle::kChannels ? channels : whole_chip);
  };
  std::size_t rows = 0;
  for (const MetricTable& table : tables_) rows += table.rows.size() * channels_of(table).size();
  rows_.reserve(rows);

  for (MetricTable& table : tables_) {
    const std::vector<MetricRow> metrics = std::exchange(table.rows, {});
    table.rows.reserve(metrics.size() * channels_of(table).size());
    for (const MetricRow& row : metrics) plan_rows(table, row, channels_of(table));
  }
}

void MetricAnalysis::plan_rows(MetricTable& table, MetricRow row, std::span<const int> channels) {
  const Metric& metric = *catalog_.find_metric(row.key);
  const bool normalized = metric.is_count && normalization_ != Normalization::kPerKernel;
  const Divisor& divisor = kDivisors[static_cast<std::size_t>(normalization_)];
  const auto scaled = [&](const Term& term) {
    return normalized ? plan_.combine(Operation::kDivide, term, plan_.name(divisor.key)) : term;
  };
  const auto limit = [&](const std::string& formula) {
    if (formula.empty()) return Term();
    Term term = plan_.formula(formula);
    return term.column && plan_.program().constant_in(*term.column) == 0 ? term : scaled(term);
  };

  const std::string unit = normalized ? fmt::format("{}/{}", metric.unit, divisor.unit) : metric.unit;
  PlannedMetric& planned = metrics_.emplace_back(
      PlannedMetric{.min = limit(metric.min), .max = limit(metric.max), .unit = parse_unit(unit)});
  row.unit = unit_label(unit);
  const std::string& peak =
      metric.peak.empty() && table.style == TableStyle::kPeak && unit == "%" ? metric.max : metric.peak;
  row.has_peak = !peak.empty() && table.style != TableStyle::kChannels;
  if (row.has_peak) {
    planned.peak = limit(peak);
    planned.why_no_peak = explain_absence(planned.peak);
  }

  const bool uncounted = chip_ && contains(metric.uncounted, *chip_);
  for (const int channel : channels) {
    row.channel = channel;
    Term value = scaled(plan_.name(row.key, channel));
    std::string why_absent =
        uncounted ? fmt::format("{} has no reliable counter for this", device_.chip) : explain_absence(value);
    add_row(table, row, {&planned, std::move(value), std::move(why_absent)});
  }
}

void MetricAnalysis::add_row(MetricTable& table, const MetricRow& row, PlannedRow planned) {
  if (const std::optional<Program::Column> column = planned.value.column;
      column && table.depth >= Depth::kRange) {
    planned.range_slot = watch_range(*column);
    if (table.depth == Depth::kQuartiles) {
      planned.sample_slot = watched_.sampled.size();
      watched_.sampled.push_back(*column);
    }
  }
  table.rows.emplace_back(row).index = rows_.size();
  rows_.push_back(std::move(planned));
}

std::vector<std::uint32_t> MetricAnalysis::raw_counters() const {
  std::vector<std::uint32_t> unused;
  for (std::uint32_t index = 0; index < capture_.counters.size(); ++index) {
    const Counter& counter = capture_.counters[index];
    if (!counter.stored_name.empty() && !(chip_ && catalog_.counters.contains(counter.name)))
      unused.push_back(index);
  }
  return unused;
}

void MetricAnalysis::add_raw_table(std::span<const std::uint32_t> counters) {
  MetricTable table{.id = std::string(kRawTable), .title = chip_ ? "Other counters" : "Counters"};
  const PlannedMetric& unbounded = metrics_.emplace_back();
  for (const std::uint32_t index : counters) {
    const Counter& counter = capture_.counters[index];
    add_row(table,
            {.position = table.rows.size(),
             .title = counter.stored_name,
             .key = counter.stored_name,
             .unit = counter.unit},
            {&unbounded, plan_.stored_counter(index)});
  }
  if (!table.rows.empty()) tables_.push_back(std::move(table));
}

void MetricAnalysis::plan_checks() {
  checks_.clear();
  for (const auto& [name, check] : catalog_.checks) {
    const std::string* const formula = chip_ ? check.formula.on(*chip_) : nullptr;
    if (formula == nullptr) continue;
    const auto bound = [&](const std::string& text) { return text.empty() ? Term() : plan_.formula(text); };
    PlannedCheck planned{&check, plan_.formula(*formula), bound(check.min), bound(check.max)};
    if (!planned.value.column) continue;
    planned.range_slot = watch_range(*planned.value.column);
    checks_.push_back(std::move(planned));
  }

  // Channels repeat a few names thousands of times.
  StringViewMap<std::vector<std::uint32_t>> checks_by_name;
  const auto checks_on = [&](std::string_view input) -> const std::vector<std::uint32_t>& {
    const auto [entry, added] = checks_by_name.try_emplace(input);
    for (std::uint32_t i = 0; added && i < checks_.size(); ++i) {
      const auto taints = [&](const std::string& glob) { return glob_matches(glob, std::string(input)); };
      if (std::ranges::any_of(checks_[i].check->taints, taints)) entry->second.push_back(i);
    }
    return entry->second;
  };
  for (PlannedRow& row : rows_) {
    for (const std::uint32_t input : row.value.inputs) {
      const std::vector<std::uint32_t>& checks = checks_on(plan_.inputs()[input].name);
      row.checks.insert(row.checks.end(), checks.begin(), checks.end());
    }
    std::ranges::sort(row.checks);
    row.checks.erase(std::ranges::unique(row.checks).begin(), row.checks.end());
  }
}

std::size_t MetricAnalysis::watch_range(Program::Column column) {
  const auto [entry, added] = ranged_slots_.try_emplace(column, watched_.ranged.size());
  if (added) watched_.ranged.push_back(column);
  return entry->second;
}

std::string MetricAnalysis::explain_absence(const Term& term) const {
  if (term.absent.empty()) return "";
  const bool needs_spec = std::ranges::any_of(
      term.absent, [&](const std::string& name) { return catalog_.find_spec(name) != nullptr; });
  return fmt::format("not recorded: {}{}", list_some(term.absent, 4),
                     needs_spec ? " (see --specs-correction)" : "");
}

void MetricAnalysis::run(std::span<const Hotspot> hotspots,
                         const std::function<void(const KernelMetrics&, Averages&, std::string&)>& use,
                         const std::function<void(const Hotspot&, std::string_view)>& emit) {
  struct Item {
    const Summary* summary = nullptr;
    KernelMetrics metrics;
    std::string text;
  };
  const auto judge_and_use = [&](Item& item) {
    Averages averages(plan_, *item.summary);
    item.metrics.reasons = {};
    item.metrics.rows.clear();
    item.metrics.rows.reserve(rows_.size());
    RowJudge judge(*item.summary, averages, checks_, item.metrics);
    for (const PlannedRow& row : rows_) item.metrics.rows.push_back(judge.judge(row));
    item.text.clear();
    use(item.metrics, averages, item.text);
  };

  plan_checks();
  std::size_t next = 0;
  summarize(capture_, plan_, watched_, hotspots, [&](std::span<const Summary> summaries) {
    const auto take_next = [&](Item& item) {
      if (summaries.empty()) return false;
      item.summary = summaries.data();
      item.metrics.is_first = next == 0;
      item.metrics.hotspot = &hotspots[next++];
      summaries = summaries.subspan(1);
      return true;
    };
    run_pipeline<Item>(take_next, judge_and_use,
                       [&](const Item& item) { emit(*item.metrics.hotspot, item.text); });
  });
}

}  // namespace ridge
