#include "import/nvidia/source_page.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "import/nvidia/export_headings.h"
#include "import/nvidia/labels.h"

namespace ridge::nvidia {
namespace {

std::optional<std::size_t> find_column(std::span<const std::string> header, std::string_view names) {
  for (std::size_t column = 0; column < header.size(); ++column) {
    for (const std::string_view name : split(names, "|")) {
      if (equals_ignoring_case(header[column], name)) return column;
    }
  }
  return std::nullopt;
}

constexpr std::string_view kLine = "#|Line No";

// Averages, sizes and what is live at a line have no sum.
bool has_sum(std::string_view label) {
  constexpr auto kWords = std::to_array<std::string_view>({"avg", "register", "size", "n-way", "mix"});
  const std::string lower = to_lower(label);
  return std::ranges::none_of(kWords,
                              [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

class SourceReader {
 public:
  explicit SourceReader(ExportTable& table)
      : table_(table),
        line_(find_column(table.header(), kLine)),
        address_(find_column(table.header(), "Address")),
        source_(find_column(table.header(), "Source").value_or(0)) {
    for (std::size_t index = 0; index < table.header().size(); ++index) {
      const std::string label = printable(table.header()[index]);
      if (label.empty() || index == line_ || index == address_ || equals_ignoring_case(label, "Source"))
        continue;
      const std::string metric = metric_of_source_column(label);
      Counter counter = metric_counter(metric.empty() ? label : metric);
      counter.stored_name = label;
      // A known count that is not a number is an error; other columns may hold text.
      const ScaledUnit unit{metric.empty() ? "" : "count"};
      columns_.push_back({index, MetricCells(std::move(counter), unit), has_sum(label)});
    }
  }

  void read() {
    while (table_.next_row()) {
      const std::string place = place_of_row();
      if (place.empty()) continue;
      if (table_.fields().size() == table_.header().size()) {
        read_row(place);
      } else {
        table_.drop_misfit_row();
      }
    }
    if (instances_.empty()) return;
    Result result{.kernel = first_file_.empty() ? "" : "source page of " + first_file_};
    for (const Column& column : columns_) {
      if (column.sum)
        result.totals.push_back({column.sum->counter, column.has_sum ? column.sum->value : kMissing});
    }
    table_.recorder().add(result);
    table_.recorder().keep_instances(std::move(instances_));
    table_.recorder().note(
        "a source page has no time and no kernel name; its totals are the sums of its rows");
  }

 private:
  struct Column {
    std::size_t index;
    MetricCells cells;
    bool has_sum;
    std::optional<Reading> sum;
  };

  std::string_view cell(std::optional<std::size_t> column) const {
    return column && *column < table_.fields().size() ? bare_field(table_.fields()[*column]) : "";
  }

  // "0x7f5e2c000010" or "add.cu:19"; empty if the row has no values of its own.
  std::string place_of_row() {
    if (equals_ignoring_case(cell(source_), "Source") && !parse_id(cell(line_))) {
      table_.fail("a second table starts here; export one kernel at a time");
    }
    // Where instructions are shown, lines only repeat their sums.
    if (address_) return cell(address_).starts_with("0x") ? printable(cell(address_)) : "";
    if (const auto line = parse_id(cell(line_)))
      return (file_.empty() ? "" : file_ + ':') + std::to_string(*line);
    if (table_.fields().size() == table_.header().size() && !cell(line_).empty() &&
        is_digit(cell(line_).front())) {
      table_.fail(quoted_excerpt(cell(line_)) + " is not a line number");
    }
    // A row without a number names the file of those below it.
    if (const std::string_view path = cell(source_); cell(line_).empty() && !path.empty()) {
      file_ = printable(path.substr(path.find_last_of("/\\") + 1));
    }
    return "";
  }

  void read_row(const std::string& place) {
    for (Column& column : columns_) {
      if (cell(column.index).empty()) continue;
      const std::optional<Reading> reading = table_.read(column.cells, table_.fields()[column.index]);
      if (!reading || is_missing(reading->value)) continue;
      if (instances_.empty()) first_file_ = file_;
      column.sum = {reading->counter, reading->value + (column.sum ? column.sum->value : 0)};
      instances_.push_back({reading->counter, place, reading->value});
    }
  }

  ExportTable& table_;
  std::optional<std::size_t> line_;
  std::optional<std::size_t> address_;
  std::size_t source_;
  std::vector<Column> columns_;
  std::string file_;
  std::string first_file_;
  std::vector<Instance> instances_;
};

}  // namespace

bool is_source_header(std::span<const std::string> header) {
  return find_column(header, "Source") && (find_column(header, kLine) || find_column(header, "Address")) &&
         std::ranges::any_of(
             header, [](const std::string& label) { return !metric_of_source_column(label).empty(); });
}

void read_source_page(ExportTable& table) {
  SourceReader(table).read();
}

}  // namespace ridge::nvidia
