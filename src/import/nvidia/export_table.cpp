#include "import/nvidia/export_table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

namespace ridge::nvidia {
namespace {

// Lists such as "0,1" would pass for numbers.
bool is_text_metric(std::string_view name) {
  return name == "launch__tpc_enabled" || name == "numa__cpu_affinity" || name.ends_with("_ports");
}

// Counts of events, bytes and nanoseconds have no fraction unless they are scaled.
bool is_whole_metric(std::string_view name, const ScaledUnit& unit) {
  const bool is_sum = name.ends_with(".sum") && !unit.label.empty();
  return unit.exponent == 0 &&
         (is_sum || name.starts_with("device__attribute_") || name == "launch__grid_size" ||
          name == "launch__block_size" || name == "launch__thread_count");
}

// Less its instances, which follow as "{16}" or as "(1; 2; 3)", and the warning sign of "(!) n/a".
std::string_view total_in(std::string_view cell) {
  if (cell.starts_with("(!)")) cell = trim(cell.substr(3));
  if (cell.ends_with('}')) return trim(cell.substr(0, cell.find('{')));
  return cell.ends_with(')') ? trim(cell.substr(0, cell.find(" ("))) : cell;
}

bool means_no_value(std::string_view cell) {
  constexpr auto kWords = std::to_array<std::string_view>({"inf", "-inf", "no data", "-"});
  const std::optional<double> number = parse_number(cell);
  return (number && is_missing(*number)) ||
         std::ranges::any_of(kWords, [&](std::string_view word) { return equals_ignoring_case(cell, word); });
}

}  // namespace

MetricCells::MetricCells(Counter counter, const ScaledUnit& unit)
    : counter_(std::move(counter)),
      exponent_(unit.exponent),
      is_whole_(is_whole_metric(counter_.name, unit)),
      has_unknown_scale_(unit.is_unknown && (counter_.unit == "ns" || counter_.unit.starts_with('B'))),
      is_text_(is_text_metric(counter_.name)),
      // Hardware counters have a unit, or a roll-up such as ".sum".
      may_be_text_(unit.label.empty() && (counter_.name.find('.') == std::string::npos ||
                                          counter_.name.find(' ') != std::string::npos)) {}

ExportTable::ExportTable(const InputFile& file, CsvReader reader, NumberStyle& style, Recorder& recorder,
                         Progress& progress)
    : file_(file), reader_(std::move(reader)), style_(style), recorder_(recorder), progress_(progress) {}

bool ExportTable::next_block() {
  const bool has_more = reader_.next(block_);
  cursor_ = CsvCursor(block_);
  const std::uint64_t passed = reader_.stream().file_bytes_read();
  progress_.advance(passed - std::exchange(reported_, passed));
  if (has_more) return true;
  if (short_row_ || reader_.was_cut()) {
    recorder_.note("it is cut short: kept its whole rows, lost the next and any that followed");
  } else if (may_lack_digits_) {
    recorder_.note("its last line has no line end; if the file was cut, the last value lacks digits");
  }
  return false;
}

bool ExportTable::next_row() {
  while (!cursor_.next_row()) {
    if (!next_block()) return false;
  }
  fields_.resize(cursor_.field_count());
  for (std::string_view& field : fields_) field = cursor_.next_field();
  return true;
}

void ExportTable::drop_misfit_row() {
  if (short_row_) fail(*short_row_);
  short_row_ = {row_offset(), fmt::format("the row has {} where the header has {}",
                                          count_of(fields_.size(), "field"), header().size())};
  if (fields_.size() > header().size()) fail(*short_row_);
}

std::optional<Reading> ExportTable::read(MetricCells& metric, std::string_view field) {
  if (short_row_) fail(*short_row_);
  if (metric.is_text_) return std::nullopt;
  if (block_.unterminated && field.data() == fields_.back().data()) may_lack_digits_ = !field.ends_with('"');

  const std::string_view cell = total_in(bare_field(field));
  auto [kind, value] = style_.parse(cell, metric.exponent_, metric.is_whole_);
  const auto describe = [&](std::string_view problem) {
    return fmt::format("{} for {} {}", quoted_excerpt(cell), metric.counter_.stored_name, problem);
  };
  if (kind == NumberStyle::Kind::kText) {
    const bool is_absent = means_no_value(cell);
    if (metric.may_be_text_ && !(is_absent && metric.number_)) return std::nullopt;
    if (!is_absent) fail(describe("is not a number"));
    value = kMissing;
  } else if (kind == NumberStyle::Kind::kContradiction) {
    fail(describe("does not fit the decimal mark of the numbers before it; export the file again"));
  } else if (kind == NumberStyle::Kind::kUndecided && !undecided_) {
    undecided_ = {row_offset(),
                  describe("may have grouped digits or decimals, and no other number says which; "
                           "export it again with LC_ALL=C, or give the report")};
  }
  // A true zero is printed as "0". One with decimals is up to 5 MB in a column of gigabytes.
  if (value == 0 && cell.size() > 1 && metric.exponent_ > 0 && metric.counter_.unit.starts_with('B'))
    value = kMissing;
  if (!metric.number_) {
    if (metric.has_unknown_scale_)
      fail(describe("is in a unit that is not known; export with --print-units base"));
    constexpr double kHalfOfLastDecimal = 0.005;
    metric.number_ =
        recorder_.add_counter(metric.counter_, kHalfOfLastDecimal * std::pow(10.0, metric.exponent_));
  }
  return Reading{*metric.number_, value};
}

void ExportTable::fail(std::string_view problem) const {
  fail({row_offset(), std::string(problem)});
}

void ExportTable::fail(const Fault& fault) const {
  throw InputError("{}: {}", describe_place(file_, fault.offset), fault.problem);
}

bool ExportTable::needs_second_reading() const {
  if (undecided_ && !style_.decimal_mark()) fail(*undecided_);
  return undecided_ && style_.decimal_mark() != '.';
}

}  // namespace ridge::nvidia
