#include "analysis/metric_plan.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace ridge {

MetricPlan::MetricPlan(const Catalog& catalog, const Device& device, const Capture& capture)
    : catalog_(catalog),
      device_(device),
      capture_(capture),
      chip_(catalog.find_chip(device.chip)),
      input_numbers_(capture.counters.size()) {
  inputs_.reserve(capture.counters.size());
  for (std::uint32_t index = 0; index < capture.counters.size(); ++index) {
    const Counter& counter = capture.counters[index];
    Recorded& recorded = recorded_[counter.name];
    if (counter.channel != Counter::kWholeChip) {
      recorded.channels.try_emplace(counter.channel, index);
    } else if (!recorded.total) {
      recorded.total = index;
    }
  }
}

MetricPlan::Binding& MetricPlan::bind(const std::string& name) {
  const auto [entry, added] = bindings_.try_emplace(name);
  Binding& binding = entry->second;
  if (!added) return binding;
  binding.meaning = resolve_name(catalog_, name);
  if (binding.meaning.kind == Meaning::kMetric) {
    const Metric& metric = *catalog_.find_metric(name);
    if (const std::string* const text = chip_ ? metric.formula.on(*chip_) : nullptr)
      binding.formula = parse_formula(*text);
    binding.estimate = metric.estimate;
  } else if (binding.meaning.kind != Meaning::kUnknown) {
    binding.unit = parse_unit(binding.meaning.unit);
    const auto counter = catalog_.counters.find(name);
    if (counter != catalog_.counters.end() && !counter->second.weight.empty())
      binding.formula = parse_formula(counter->second.weight);
    if (const auto found = recorded_.find(name); found != recorded_.end()) binding.recorded = &found->second;
  }
  return binding;
}

const Term& MetricPlan::name(const std::string& name, int channel) {
  Binding& binding = bind(name);
  if (const auto known = binding.terms.find(channel); known != binding.terms.end()) return *known->second;
  Term& term = terms_.emplace_back(compile_name(name, binding, channel));
  if (!binding.estimate.empty()) term.estimate = binding.estimate;
  binding.terms.emplace(channel, &term);
  return term;
}

Term MetricPlan::formula(const std::string& text) {
  return compile(parse_formula(text), Counter::kWholeChip);
}

Term MetricPlan::stored_counter(std::uint32_t counter) {
  return input(capture_.counters[counter].name, Meaning::kCounter, counter);
}

Term MetricPlan::combine(Operation operation, const Term& left, const Term& right) {
  Term result;
  if (left.column && right.column) {
    result.column = program_.apply(operation, *left.column, *right.column);
    result.estimate = left.estimate.empty() ? right.estimate : left.estimate;
    result.rough_average = left.rough_average || right.rough_average;
    std::ranges::set_union(left.inputs, right.inputs, std::back_inserter(result.inputs));
  } else {
    result.unobtainable = left.unobtainable || right.unobtainable;
    std::ranges::set_union(left.absent, right.absent, std::back_inserter(result.absent));
  }
  return result;
}

Term MetricPlan::compile(const Expression& expression, int channel) {
  if (expression.operation == Operation::kNumber) return constant(expression.number);
  if (expression.operation == Operation::kName) return name(expression.name, channel);
  Term left = compile(expression.operands[0], channel);
  if (expression.operation == Operation::kEach) return each(std::move(left));
  if (expression.operation == Operation::kFirst && left.column) return left;
  Term right = compile(expression.operands[1], channel);
  if (expression.operation != Operation::kFirst) return combine(expression.operation, left, right);
  // If neither was recorded, the user should hear of one that can be.
  return std::move(right.column || left.unobtainable ? right : left);
}

Term MetricPlan::compile_name(const std::string& name, const Binding& binding, int channel) {
  const Meaning& meaning = binding.meaning;
  if (meaning.kind == Meaning::kMetric && binding.formula) return compile(*binding.formula, channel);
  Term raw{.absent = {name}};
  if (meaning.kind == Meaning::kCounter) {
    const Recorded nothing;
    raw = counter(name, binding.recorded != nullptr ? *binding.recorded : nothing, channel);
  } else if (meaning.kind == Meaning::kSpec && !is_missing(device_.spec(name))) {
    raw = constant(device_.spec(name));
  } else if (meaning.kind == Meaning::kDuration && is_ever_recorded(meaning)) {
    raw = input(kDurationFact.name, meaning.kind, 0);
  } else if (meaning.kind == Meaning::kLaunchFact && is_ever_recorded(meaning)) {
    raw = input(kLaunchFacts[meaning.fact].name, meaning.kind, static_cast<std::uint32_t>(meaning.fact));
  }
  if (!raw.column) {
    raw.unobtainable = chip_ && !contains(meaning.chips, *chip_);
    return raw;
  }
  if (binding.formula) raw = weighted(raw, compile(*binding.formula, channel));
  const Unit& unit = binding.unit;
  if (unit.numerator == unit.denominator) return raw;
  return combine(Operation::kDivide, combine(Operation::kMultiply, raw, constant(unit.numerator)),
                 constant(unit.denominator));
}

bool MetricPlan::is_ever_recorded(const Meaning& fact) const {
  if (fact.kind == Meaning::kDuration)
    return !std::ranges::all_of(capture_.dispatches, is_missing, &Dispatch::duration_ns);
  return std::ranges::any_of(capture_.launches,
                             [&](const Launch& launch) { return !is_missing(launch.facts[fact.fact]); });
}

// The weight changes no single dispatch's value, so doubts about it touch only averages.
Term MetricPlan::weighted(const Term& ratio, Term weight) {
  const bool is_rough = !weight.column || !weight.estimate.empty();
  if (!weight.column) weight = name(std::string(kDurationFact.name));
  weight.estimate = {};
  Term result = weight.column ? combine(Operation::kDivide,
                                        each(combine(Operation::kMultiply, ratio, weight)), each(weight))
                              : ratio;
  result.rough_average = result.rough_average || is_rough;
  return result;
}

Term MetricPlan::each(Term term) {
  if (!term.column || term.inputs.empty()) return term;
  if (term.inputs.size() == 1 && inputs_[term.inputs.front()].column == term.column) return term;
  const Program::Column column = program_.apply(Operation::kEach, *term.column, *term.column);
  const auto [entry, added] =
      input_numbers_.try_emplace({Meaning::kMetric, column}, static_cast<std::uint32_t>(inputs_.size()));
  if (added) inputs_.push_back({"", column, Meaning::kMetric, 0});
  term.column = column;
  term.inputs.insert(std::ranges::upper_bound(term.inputs, entry->second), entry->second);
  return term;
}

Term MetricPlan::counter(const std::string& name, const Recorded& recorded, int channel) {
  if (channel != Counter::kWholeChip) {
    const auto one = recorded.channels.find(channel);
    return one != recorded.channels.end() ? stored_counter(one->second) : Term{.absent = {name + "[n]"}};
  }
  if (recorded.total) return stored_counter(*recorded.total);
  if (!covers_the_chip(recorded.channels)) return {.absent = {name}};
  std::optional<Term> sum;
  for (const auto& [number, index] : recorded.channels) {
    sum = sum ? combine(Operation::kAdd, *sum, stored_counter(index)) : stored_counter(index);
  }
  return sum.value_or(Term());
}

// Some recordings have one XCD's worth of channels, each already summed over the XCDs.
bool MetricPlan::covers_the_chip(const std::map<int, std::uint32_t>& channels) const {
  if (channels.empty() || channels.rbegin()->first + 1 != std::ssize(channels)) return false;
  const auto count = static_cast<double>(channels.size());
  const auto has_more = [&](const auto& entry) { return entry.second.channels.size() > channels.size(); };
  return count == device_.spec("total_l2_chan") ||
         (count == device_.spec("total_l2_chan") / device_.spec("num_xcd") &&
          std::ranges::none_of(recorded_, has_more));
}

Term MetricPlan::input(std::string_view name, Meaning::Kind kind, std::uint32_t index) {
  const auto [entry, added] =
      input_numbers_.try_emplace({kind, index}, static_cast<std::uint32_t>(inputs_.size()));
  if (added) inputs_.push_back({name, program_.input(), kind, index});
  return {inputs_[entry->second].column, {entry->second}, {}};
}

Term MetricPlan::constant(double value) {
  return {.column = program_.constant(value)};
}

std::vector<int> MetricPlan::channels() const {
  std::set<int> channels;
  for (const auto& [name, recorded] : recorded_) {
    for (const auto& [channel, counter] : recorded.channels) channels.insert(channels.end(), channel);
  }
  return {channels.begin(), channels.end()};
}

std::vector<CounterColumn> MetricPlan::counter_columns() const {
  std::vector<CounterColumn> columns;
  for (const Input& input : inputs_) {
    if (input.kind == Meaning::kCounter) columns.push_back({input.index, input.column});
  }
  return columns;
}

void MetricPlan::fill_facts(std::span<const DispatchIndex> dispatches, ColumnBatch& batch) const {
  for (const Input& input : inputs_) {
    if (input.kind != Meaning::kDuration && input.kind != Meaning::kLaunchFact) continue;
    std::ranges::transform(dispatches, batch.column(input.column).begin(), [&](DispatchIndex dispatch) {
      return input.kind == Meaning::kDuration ? capture_.dispatches[dispatch].duration_ns
                                              : capture_.launch_of(dispatch).facts[input.index];
    });
  }
}

}  // namespace ridge
