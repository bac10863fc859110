// Binds formulas to what one capture recorded, and gathers them into one program. Only the counters that
// the formulas need become inputs.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "catalog/catalog.h"
#include "catalog/names.h"
#include "formula/program.h"
#include "model/capture.h"

namespace ridge {

// A value that the program computes, in base units, or the reason that it cannot.
struct Term {
  std::optional<Program::Column> column;
  boost::container::small_vector<std::uint32_t, 4> inputs;  // Indexes into MetricPlan::inputs(), ascending.
  std::vector<std::string> absent;                          // The counters and specifications that it lacks.
  std::string_view estimate;                                // Why it is only an estimate, if it is.
  bool rough_average = false;  // It holds a stored ratio whose true weight is not known.
  bool unobtainable = false;   // The chip cannot record what it lacks.
};

class MetricPlan {
 public:
  struct Input {
    std::string_view name;  // As formulas know it. Empty for the result of each().
    Program::Column column;
    Meaning::Kind kind;
    std::uint32_t index;  // Of the capture's counter, or the launch fact.
  };

  MetricPlan(const Catalog& catalog, const Device& device, const Capture& capture);

  // With a channel, every counter under the name is that channel's.
  const Term& name(const std::string& name, int channel = Counter::kWholeChip);
  Term formula(const std::string& text);
  // One of the capture's counters as it is stored, whether or not the catalog knows it.
  Term stored_counter(std::uint32_t counter);
  Term combine(Operation operation, const Term& left, const Term& right);

  const Program& program() const { return program_; }
  const std::vector<Input>& inputs() const { return inputs_; }
  // Those for which any counter was recorded.
  std::vector<int> channels() const;

  std::vector<CounterColumn> counter_columns() const;
  // Fills the inputs that are not counters.
  void fill_facts(std::span<const DispatchIndex> dispatches, ColumnBatch& batch) const;

 private:
  struct Recorded {
    std::optional<std::uint32_t> total;
    std::map<int, std::uint32_t> channels;
  };

  // What a name means for this capture, whatever the channel.
  struct Binding {
    Meaning meaning;
    Unit unit;
    const Recorded* recorded = nullptr;  // Of a counter.
    std::optional<Expression> formula;   // Of a metric; of a counter, its weight.
    std::string_view estimate;
    boost::unordered_flat_map<int, const Term*> terms;  // By channel.
  };

  Binding& bind(const std::string& name);
  Term compile(const Expression& expression, int channel);
  Term compile_name(const std::string& name, const Binding& binding, int channel);
  Term counter(const std::string& name, const Recorded& recorded, int channel);
  Term input(std::string_view name, Meaning::Kind kind, std::uint32_t index);
  Term weighted(const Term& ratio, Term weight);
  Term each(Term term);
  Term constant(double value);
  bool is_ever_recorded(const Meaning& fact) const;
  bool covers_the_chip(const std::map<int, std::uint32_t>& channels) const;

  const Catalog& catalog_;
  const Device& device_;
  const Capture& capture_;
  std::optional<ChipIndex> chip_;
  std::unordered_map<std::string_view, Recorded> recorded_;

  Program program_;
  std::vector<Input> inputs_;
  boost::unordered_flat_map<std::pair<Meaning::Kind, std::uint32_t>, std::uint32_t> input_numbers_;
  std::unordered_map<std::string, Binding> bindings_;
  std::deque<Term> terms_;
};

}  // namespace ridge
