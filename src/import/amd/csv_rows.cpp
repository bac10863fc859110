#include "import/amd/csv_rows.h"

#include <limits>

#include "base/csv_reader.h"
#include "base/error.h"
#include "base/text.h"

namespace ridge::amd {
namespace {

// These return whether the field is valid. They take a field that lies in a CsvBlock.

bool read_value(std::string_view field, char delimiter, double& value) {
  if (const std::int64_t count = parse_plain_count(field); count >= 0) {
    value = static_cast<double>(count);
    return true;
  }
  const std::optional<double> parsed = parse_number(field, delimiter);
  value = parsed.value_or(kMissing);
  return parsed.has_value();
}

bool read_time(std::string_view field, char delimiter, Timestamp& time) {
  if (const std::int64_t count = parse_plain_count(field); count >= 0) {
    time = {.whole = count, .present = true};
    return true;
  }
  const std::optional<Timestamp> parsed = parse_timestamp(field, delimiter);
  time = parsed.value_or(Timestamp());
  return parsed.has_value();
}

bool read_id(std::string_view field, char delimiter, std::uint32_t& id) {
  double value = 0;
  if (!read_value(field, delimiter, value) ||
      !(value >= 0 && value <= std::numeric_limits<std::uint32_t>::max()))
    return false;
  id = static_cast<std::uint32_t>(value);
  return id == value;
}

// "4", "Agent 4" or "GPU 4".
bool read_gpu_id(std::string_view field, char delimiter, std::uint32_t& id) {
  field = bare_field(field);
  return field.empty() || read_id(field.substr(field.rfind(' ') + 1), delimiter, id);
}

std::uint32_t number_of_counter(std::string_view name, ParsedBlock& parsed) {
  if (parsed.readings.empty()) return parsed.counter_names.intern(name);
  const std::uint32_t previous = parsed.readings.back().counter;
  if (previous >= parsed.name_after.size()) parsed.name_after.resize(parsed.counter_names.size());
  std::uint32_t& expected = parsed.name_after[previous];
  if (parsed.counter_names[expected] != name) expected = parsed.counter_names.intern(name);
  return expected;
}

}  // namespace

// The last row of a long file. The next one usually differs only in its counter's name and value.
struct RowParser::LongRow {
  std::string_view name;
  std::string_view value;
  std::string_view before;  // Empty unless the name and the value are neighbours.
  std::string_view after;
};

RowParser::RowParser(const InputFile& input, const Columns& columns, char delimiter, bool counter_values)
    : input_(input),
      columns_(columns),
      delimiter_(delimiter),
      counter_values_(counter_values),
      is_long_(columns.is_long) {
  for (std::size_t column = 0; column < columns.fields.size(); ++column) {
    if (columns.fields[column] < Field::kIgnored) steps_.push_back({column, columns.fields[column]});
  }
}

void RowParser::parse(ParsedBlock& parsed) const {
  parsed.entries.clear();
  parsed.readings.clear();
  parsed.unquoted.clear();
  parsed.short_row.reset();
  LongRow row;
  for (CsvCursor cursor(parsed.block); cursor.next_row();) {
    if (!read_repeated_row(cursor, row)) {
      if (const std::size_t width = cursor.field_count(); width != columns_.fields.size()) {
        parsed.short_row = cursor.row_offset();
        if (width > columns_.fields.size() || cursor.next_row())
          fail_on_width(parsed.block.offset + *parsed.short_row);
        return;
      }
      if (!read_row(cursor, parsed, row)) continue;
    }
    if (is_long_) add_reading(cursor, parsed, row);
  }
}

bool RowParser::read_repeated_row(CsvCursor& cursor, LongRow& row) {
  const std::string_view text = cursor.row();
  if (row.before.empty() || !text.starts_with(row.before)) return false;
  cursor.seek(row.before.size());
  const std::string_view name = cursor.next_field();
  if (name.end() == text.end()) return false;
  const std::string_view value = cursor.next_field();
  if (std::string_view(value.end(), text.end()) != row.after) return false;
  row.name = name;
  row.value = value;
  return true;
}

// Returns false for the header again, as in files that were put end to end.
bool RowParser::read_row(CsvCursor& cursor, ParsedBlock& parsed, LongRow& row) const {
  ParsedBlock::Entry entry{{}, cursor.row_offset(), cursor.row().size() + 1, parsed.readings.size()};
  cursor.seek(0);
  std::size_t next_column = 0;
  for (const Step& step : steps_) {
    cursor.skip_fields(step.column - next_column);
    next_column = step.column + 1;
    const std::string_view text = cursor.next_field();
    if (step.field == Field::kCounterName) row.name = text;
    if (step.field == Field::kCounterValue) row.value = text;
    if (read_field(step, text, parsed, entry.sighting)) continue;
    const std::string& column = columns_.names[step.column];
    if (bare_field(text) == column) return false;
    fail_on_number(input_, parsed.block.offset + entry.row_offset, column, text);
  }
  parsed.entries.push_back(entry);
  if (is_long_ && row.name.end() + 1 == row.value.begin()) {
    row.before = {cursor.row().begin(), row.name.begin()};
    row.after = {row.value.end(), cursor.row().end()};
  }
  return true;
}

bool RowParser::read_field(const Step& step, std::string_view text, ParsedBlock& parsed,
                           Sighting& sighting) const {
  switch (step.field) {
    case Field::kDispatchId:
      return read_id(text, delimiter_, sighting.id);
    case Field::kKernel:
      sighting.kernel = bare_field(text);
      if (sighting.kernel.find('"') != std::string_view::npos)
        sighting.kernel = parsed.unquoted.emplace_back(field_text(text));
      return true;
    case Field::kGpu:
      return read_gpu_id(text, delimiter_, sighting.gpu_id);
    case Field::kProcess:
      sighting.process = bare_field(text);
      return true;
    case Field::kStart:
      return read_time(text, delimiter_, sighting.start);
    case Field::kEnd:
      return read_time(text, delimiter_, sighting.end);
    case Field::kCounterName:
    case Field::kCounterValue:
      return true;
    default:
      return read_value(text, delimiter_, sighting.facts[static_cast<std::size_t>(step.field)]);
  }
}

void RowParser::add_reading(const CsvCursor& cursor, ParsedBlock& parsed, const LongRow& row) const {
  const std::string_view name = bare_field(row.name);
  if (name.empty()) return;
  double value = kMissing;
  if (counter_values_ && !read_value(row.value, delimiter_, value)) {
    fail_on_number(input_, parsed.block.offset + cursor.row_offset(), name, row.value);
  }
  parsed.readings.push_back({number_of_counter(name, parsed), value});
}

void RowParser::fail_on_width(std::uint64_t offset) const {
  throw InputError("{}: the row does not have the header's {} fields; mend or delete it",
                   describe_place(input_, offset), columns_.fields.size());
}

void fail_on_number(const InputFile& input, std::uint64_t offset, std::string_view column,
                    std::string_view field) {
  throw InputError("{}, {}: {}", describe_place(input, offset), printable(column), explain_bad_number(field));
}

}  // namespace ridge::amd
