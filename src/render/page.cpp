#include "render/page.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.h"

namespace ridge {
namespace {

constexpr std::string_view kBold = "1";
constexpr std::string_view kDim = "2";
constexpr std::string_view kYellow = "33";
constexpr std::size_t kGap = 2;
constexpr std::size_t kNarrowest = 24;

bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80;
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  return {text.begin(),
          std::ranges::find_if(text, [&](char byte) { return starts_character(byte) && count-- == 0; })};
}

// From the middle, since names that begin alike tend to differ at the end.
std::string shortened(std::string_view text, std::size_t width) {
  const std::size_t length = text_width(text);
  if (length <= width) return std::string(text);
  const std::size_t tail = width / 3;
  return fmt::format("{}…{}", first_characters(text, width - tail - 1),
                     text.substr(first_characters(text, length - tail).size()));
}

// As much as fits, up to a space if there is one in reach.
std::string_view first_line(std::string_view text, std::size_t width) {
  if (text.size() <= width) return text;
  const std::string_view line = first_characters(text, width);
  const std::size_t space = text.substr(0, line.size() + 1).rfind(' ');
  return line.size() < text.size() && space != std::string_view::npos && space > line.size() / 3
             ? line.substr(0, space)
             : line;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  do {
    text = trim(text.substr(lines.emplace_back(first_line(text, width)).size()));
  } while (!text.empty());
  return lines;
}

template <typename Unwanted>
void drop_columns(PageTable& table, const Unwanted& unwanted) {
  for (std::size_t column = table.columns.size(); column-- != 0;) {
    if (!unwanted(column)) continue;
    const auto offset = static_cast<std::ptrdiff_t>(column);
    table.columns.erase(table.columns.begin() + offset);
    for (PageTable::Row& row : table.rows) row.cells.erase(row.cells.begin() + offset);
  }
}

std::size_t total_width(const std::vector<std::size_t>& widths) {
  return std::reduce(widths.begin(), widths.end()) + (kGap * (widths.size() - 1));
}

// Takes from the widest column that can give, until the table fits.
std::vector<std::size_t> fit_widths(const PageTable& table, std::size_t limit) {
  std::vector<std::size_t> widths(table.columns.size());
  for (const PageTable::Row& row : table.rows) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      widths[i] = std::max(widths[i], std::min(text_width(row.cells[i]), limit));
  }
  for (std::size_t total = total_width(widths); total > limit; --total) {
    std::size_t* widest = nullptr;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      const bool can_give = table.columns[i].kind >= PageTable::kElastic && widths[i] > kNarrowest;
      if (can_give && (widest == nullptr || widths[i] > *widest)) widest = &widths[i];
    }
    if (widest == nullptr) break;
    --*widest;
  }
  return widths;
}

// One line of a row. What a wrapped cell has left stays in it, for the next line.
std::string take_line(const PageTable& table, PageTable::Row& row, const std::vector<std::size_t>& widths) {
  std::string line;
  line.reserve(128);
  std::size_t used = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i < widths.size(); start += widths[i++] + kGap) {
    std::string& cell = row.cells[i];
    if (cell.empty()) continue;
    const PageTable::Kind kind = table.columns[i].kind;
    if (kind == PageTable::kElastic) cell = shortened(cell, widths[i]);
    const std::string_view part = kind == PageTable::kWrapped ? first_line(cell, widths[i]) : cell;
    const std::size_t width = text_width(part);
    const std::size_t at =
        std::max(used, start + (kind == PageTable::kNumber ? widths[i] - std::min(widths[i], width) : 0));
    line.append(at - used, ' ') += part;
    used = at + width;
    cell.erase(0, cell.find_first_not_of(' ', part.size()));
  }
  return line;
}

}  // namespace

std::size_t text_width(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::string markdown_text(std::string_view text) {
  const std::string plain = printable(text);
  std::string escaped;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const bool inside_word =
        i != 0 && i + 1 != plain.size() && is_word_char(plain[i - 1]) && is_word_char(plain[i + 1]);
    if (std::string_view("\\`*[]<>|&~$").find(plain[i]) != std::string_view::npos ||
        (plain[i] == '_' && !inside_word))
      escaped += '\\';
    escaped += plain[i];
  }
  return escaped;
}

void Page::heading(int level, std::string_view text) {
  after_heading_ = false;
  separate();
  if (style_.format == Format::kMarkdown) {
    output_.print("{} {}\n", std::string(static_cast<std::size_t>(level), '#'), markdown_text(text));
    return;
  }
  std::size_t width = 0;
  for (const std::string& line : wrapped(printable(text), style_.width)) {
    output_.print("{}\n", painted(kBold, line));
    width = std::max(width, text_width(line));
  }
  if (level == 1) output_.print("{}\n", std::string(width, '='));
  after_heading_ = true;
}

void Page::paragraph(std::string_view text) {
  separate();
  if (style_.format == Format::kMarkdown) {
    output_.print("{}\n", markdown_text(text));
    return;
  }
  for (const std::string& line : wrapped(printable(text), style_.width)) output_.print("{}\n", line);
}

void Page::remark(std::string_view text) {
  after_heading_ = false;
  if (style_.format == Format::kMarkdown) {
    paragraph(text);
    return;
  }
  for (const std::string& line : wrapped(printable(text), style_.width - 2))
    output_.print("  {}\n", painted(kDim, line));
}

void Page::table(PageTable table) {
  drop_columns(table, [&](std::size_t column) {
    return std::ranges::all_of(table.rows,
                               [&](const PageTable::Row& row) { return row.cells[column].empty(); });
  });
  if (table.columns.empty()) return;
  separate();
  PageTable::Row headings;
  for (const PageTable::Column& column : table.columns) headings.cells.push_back(column.heading);
  table.rows.insert(table.rows.begin(), std::move(headings));
  const bool markdown = style_.format == Format::kMarkdown;
  for (PageTable::Row& row : table.rows) {
    for (std::string& cell : row.cells) cell = markdown ? markdown_text(cell) : printable(cell);
  }
  if (markdown) {
    markdown_table(table);
  } else {
    text_table(table);
  }
}

void Page::markdown_table(const PageTable& table) {
  for (const PageTable::Row& row : table.rows) {
    for (const std::string& cell : row.cells) output_.print("| {} ", cell);
    output_.write("|\n");
    if (&row != table.rows.data()) continue;
    for (const PageTable::Column& column : table.columns)
      output_.write(column.kind == PageTable::kNumber ? "|--:" : "|---");
    output_.write("|\n");
  }
}

void Page::text_table(PageTable& table) {
  std::vector<std::size_t> widths = fit_widths(table, style_.width);
  while (total_width(widths) > style_.width) {
    const int rank =
        std::ranges::max_element(table.columns, {}, &PageTable::Column::dispensable)->dispensable;
    if (rank == 0) break;
    drop_columns(table, [&](std::size_t column) { return table.columns[column].dispensable == rank; });
    widths = fit_widths(table, style_.width);
  }
  for (PageTable::Row& row : table.rows) {
    const bool is_heading = &row == table.rows.data();
    while (!std::ranges::all_of(row.cells, &std::string::empty)) {
      std::string line = take_line(table, row, widths);
      if (is_heading || row.warning) line = painted(is_heading ? kDim : kYellow, line);
      output_.write(line += '\n');
    }
  }
}

void Page::drawing(const std::vector<std::string>& lines) {
  separate();
  const std::string_view fence = style_.format == Format::kMarkdown ? "```\n" : "";
  output_.write(fence);
  for (const std::string& line : lines) output_.print("{}\n", line);
  output_.write(fence);
}

void Page::separate() {
  if (std::exchange(started_, true) && !after_heading_) output_.write("\n");
  after_heading_ = false;
}

std::string Page::painted(std::string_view code, std::string_view text) const {
  return style_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

}  // namespace ridge
