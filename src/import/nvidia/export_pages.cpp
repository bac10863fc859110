#include "import/nvidia/export_pages.h"

#include <algorithm>
#include <deque>

#include "base/text.h"
#include "import/nvidia/export_headings.h"
#include "import/nvidia/labels.h"

namespace ridge::nvidia {
namespace {

constexpr std::string_view kSecondTable = "a second table starts here; give each run a file of its own";

// Reads the fields under one heading into their results.
class Slot {
 public:
  explicit Slot(const Heading& heading) : meaning_(heading.meaning) {
    if (meaning_ == Heading::kMetric)
      cells_.emplace(metric_counter(heading.name), parse_scaled_unit(heading.unit));
  }

  void read(ExportTable& table, std::string_view field, Result& result) {
    if (!cells_) {
      describe_launch(meaning_, field, result);
    } else if (const std::optional<Reading> total = table.read(*cells_, field)) {
      result.totals.push_back(*total);
    }
  }

 private:
  Heading::Meaning meaning_;
  std::optional<MetricCells> cells_;
};

std::vector<Heading> parse_header(const ExportTable& table) {
  std::vector<Heading> headings;
  for (const std::string& text : table.header()) headings.push_back(parse_heading(text));
  return headings;
}

// Tells the rows of a table with an ID column from what the program printed around them.
class RowSifter {
 public:
  // A row needs at least `least_fields`.
  RowSifter(ExportTable& table, std::size_t least_fields)
      : table_(table),
        id_column_(find_heading(table.header(), Heading::kId).value_or(0)),
        least_fields_(least_fields) {}

  bool has_blank_id() const {
    return id_column_ < table_.fields().size() && bare_field(table_.fields()[id_column_]).empty();
  }

  // Nothing if the present row is not a whole row of the table.
  std::optional<std::uint64_t> id() {
    const std::span<const std::string_view> fields = table_.fields();
    if (id_column_ >= fields.size() || has_blank_id()) return std::nullopt;
    const std::string_view field = fields[id_column_];
    const bool fits = fields.size() >= least_fields_ && fields.size() <= table_.header().size();
    const bool is_quoted = trim(field).starts_with('"');
    const std::optional<std::uint64_t> id = parse_id(field);
    if (id && fits) {
      quotes_ids_ = is_quoted;
      return id;
    }
    // A line of the program's, such as "3,4", lacks the table's quotes or most of its fields.
    if (quotes_ids_ && !is_quoted) return std::nullopt;
    if (id && (is_quoted || 2 * fields.size() > least_fields_)) table_.drop_misfit_row();
    if (fields.size() > 1 && equals_ignoring_case(bare_field(field), "ID")) table_.fail(kSecondTable);
    if (fits && is_digit(field_text(field).front()))
      table_.fail(quoted_excerpt(bare_field(field)) + " is not an ID");
    return std::nullopt;
  }

 private:
  ExportTable& table_;
  std::size_t id_column_;
  std::size_t least_fields_;
  bool quotes_ids_ = false;
};

// The metrics of a details page, by section, label and unit. A metric's unit changes from kernel to kernel.
class DetailsMetrics {
 public:
  explicit DetailsMetrics(std::span<const std::string> header) {
    for (std::size_t i = 0; i < kKey.size(); ++i) columns_[i] = find_heading(header, kKey[i]);
  }

  std::size_t last_column() const { return std::ranges::max(columns_).value_or(0); }

  // Null for a row of advice.
  MetricCells* find(std::span<const std::string_view> fields) {
    std::array<std::string_view, kKey.size()> parts;
    key_.clear();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (const std::optional<std::size_t> column = columns_[i]) parts[i] = bare_field(fields[*column]);
      (key_ += parts[i]) += '\n';
    }
    const auto [section, table, label, unit] = parts;
    if (label.empty()) return nullptr;
    const std::uint32_t index = keys_.intern(key_);
    if (index == metrics_.size()) {
      const ScaledUnit scaled = parse_scaled_unit(unit);
      metrics_.emplace_back(
          is_metric_name(label) ? metric_counter(label) : labelled(section, table, label, scaled.label),
          scaled);
    }
    return &metrics_[index];
  }

 private:
  static constexpr std::array kKey = {Heading::kSection, Heading::kTable, Heading::kMetricName,
                                      Heading::kMetricUnit};

  Counter labelled(std::string_view section, std::string_view table, std::string_view label,
                   const std::string& unit) {
    std::string stored;
    for (const std::string_view part : {section, table}) {
      if (!part.empty()) (stored += part) += ": ";
    }
    stored = printable(stored += label);
    // One label may stand for a count and for a percentage.
    if (!unit.empty() && units_.try_emplace(stored, unit).first->second != unit) stored += " [" + unit + "]";
    const std::string metric =
        table.empty() ? metric_of_label(section, label, unit) : metric_of_chart_label(section, label, unit);
    return {.stored_name = stored, .name = metric.empty() ? stored : metric, .unit = unit};
  }

  std::array<std::optional<std::size_t>, kKey.size()> columns_;
  std::string key_;
  StringPool keys_;
  std::deque<MetricCells> metrics_;
  std::map<std::string, std::string> units_;  // By stored name.
};

std::vector<Result> results_for_ids(std::span<const std::string> header) {
  std::vector<Result> results;
  for (const std::string& id : header.subspan(1)) {
    if (const auto number = parse_id(id)) results.push_back({.id = *number});
  }
  return results;
}

}  // namespace

void read_raw_page(ExportTable& table) {
  std::vector<Heading> headings = parse_header(table);
  RowSifter sifter(table, headings.size());
  bool has_units = std::ranges::any_of(headings, [](const Heading& it) { return !it.unit.empty(); });
  std::vector<Slot> slots;
  Result result;
  while (table.next_row()) {
    const std::span<const std::string_view> fields = table.fields();
    if (slots.empty() && fields.size() == headings.size() && sifter.has_blank_id()) {
      for (std::size_t i = 0; i < fields.size(); ++i) headings[i].unit = field_text(fields[i]);
      has_units = true;
    }
    const std::optional<std::uint64_t> id = sifter.id();
    if (!id) continue;
    if (slots.empty()) {
      // Cursors pass over a row of units that are all blank, so its absence matters only if one is due.
      const auto needs_unit = [](const Heading& it) {
        const std::string unit = unit_of_metric(it.name);
        return it.meaning == Heading::kMetric &&
               (unit == "ns" || unit.starts_with('B') || unit.ends_with("/s"));
      };
      if (!has_units && std::ranges::any_of(headings, needs_unit)) {
        table.fail(
            "the row of units is missing above this one, and values may be scaled; export the file again");
      }
      for (const Heading& heading : headings) slots.emplace_back(heading);
    }
    result.reset(*id);
    for (std::size_t i = 0; i < fields.size(); ++i) slots[i].read(table, fields[i], result);
    table.recorder().add(result);
  }
}

void read_transposed_page(ExportTable& table) {
  std::vector<Result> results = results_for_ids(table.header());
  while (table.next_row()) {
    const std::span<const std::string_view> fields = table.fields();
    const Heading heading = parse_heading(field_text(fields.front()));
    if (heading.meaning == Heading::kId) table.fail(kSecondTable);
    if (heading.meaning == Heading::kNothing) continue;
    if (fields.size() != table.header().size()) {
      // The program's own lines may start with a word like a metric's name.
      if (heading.meaning != Heading::kMetric || heading.name.find("__") != std::string::npos)
        table.drop_misfit_row();
      continue;
    }
    Slot slot(heading);
    for (std::size_t i = 0; i < results.size(); ++i) slot.read(table, fields[i + 1], results[i]);
  }
  for (const Result& result : results) {
    if (!result.totals.empty()) table.recorder().add(result);
  }
}

void read_details_page(ExportTable& table) {
  const std::vector<Heading> headings = parse_header(table);
  const std::size_t value_column = find_heading(table.header(), Heading::kMetricValue).value_or(0);
  DetailsMetrics metrics(table.header());
  // Rows of metrics stop before the columns of advice.
  RowSifter sifter(table, std::max(value_column, metrics.last_column()) + 1);
  // Files joined end to end may repeat an ID, which must not pass for more of the same result.
  std::vector<std::pair<std::size_t, std::string>> identity;
  for (std::size_t i = 0; i <= std::max(value_column, metrics.last_column()); ++i) {
    const Heading::Meaning meaning = headings[i].meaning;
    if (meaning == Heading::kKernel || meaning == Heading::kDeviceIndex || meaning == Heading::kProcess)
      identity.emplace_back(i, "");
  }
  std::optional<Result> result;
  while (table.next_row()) {
    const std::optional<std::uint64_t> id = sifter.id();
    if (!id) continue;
    const std::span<const std::string_view> fields = table.fields();
    const auto differs = [&](const auto& it) { return bare_field(fields[it.first]) != it.second; };
    if (!result || result->id != *id || std::ranges::any_of(identity, differs)) {
      for (auto& [column, text] : identity) text = bare_field(fields[column]);
      if (result) table.recorder().add(*result);
      result = {.id = *id};
      for (std::size_t i = 0; i < fields.size(); ++i)
        describe_launch(headings[i].meaning, fields[i], *result);
    }
    if (MetricCells* const cells = metrics.find(fields)) {
      if (const std::optional<Reading> total = table.read(*cells, fields[value_column]))
        result->totals.push_back(*total);
    }
  }
  if (result) table.recorder().add(*result);
}

}  // namespace ridge::nvidia
