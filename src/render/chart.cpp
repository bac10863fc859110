#include "render/chart.h"

#include <algorithm>

#include "render/numbers.h"
#include "render/page.h"

namespace ridge {
namespace {

constexpr std::size_t kItemWidth = 15;

std::string rule(std::size_t length) {
  std::string line;
  for (std::size_t i = 0; i < length; ++i) line += "─";
  return line;
}

}  // namespace

void Chart::wide_box(std::size_t first_lane, const Box& box) {
  draw_box(lines_.size(), first_lane, kLanes - first_lane, 0, box);
}

void Chart::boxes(const std::array<Box, kLanes>& row) {
  const std::size_t top = lines_.size();
  const std::size_t height =
      std::ranges::max(row, {}, [](const Box& box) { return box.items.size(); }).items.size();
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    if (!row[lane].name.empty()) draw_box(top, lane, 1, height, row[lane]);
  }
}

void Chart::box_and_wide_box(const Box& first, const Box& rest) {
  const std::size_t top = lines_.size();
  draw_box(top, 0, 1, 0, first);
  draw_box(top, 1, kLanes - 1, first.items.size(), rest);
}

void Chart::arrows(const std::array<Items, kLanes>& row) {
  const std::size_t top = lines_.size();
  const std::size_t height = std::ranges::max(row, {}, &Items::size).size();
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    for (std::size_t i = 0; i < height && row[lane].size() != 0; ++i) {
      const std::string label = i < row[lane].size() ? ' ' + item(row[lane].begin()[i], kItemWidth - 1) : "";
      put(top + i, (lane * kLaneWidth) + 1, (i + 1 == height ? "▼" : "│") + label);
    }
  }
}

void Chart::draw_box(std::size_t top, std::size_t lane, std::size_t lanes, std::size_t least_height,
                     const Box& box) {
  const std::size_t left = lane * kLaneWidth;
  const std::size_t inside = (lanes * kLaneWidth) - 3;
  const std::size_t height = std::max(least_height, (box.items.size() + lanes - 1) / lanes);
  put(top, left, fmt::format("┌─ {} {}┐", box.name, rule(inside - box.name.size() - 3)));
  for (std::size_t line = 0; line < height; ++line) {
    put(top + 1 + line, left, "│");
    for (std::size_t i = line * lanes; i < std::min((line + 1) * lanes, box.items.size()); ++i) {
      put(top + 1 + line, left + ((i % lanes) * kLaneWidth) + 2, item(box.items.begin()[i], kItemWidth));
    }
    put(top + 1 + line, left + inside + 1, "│");
  }
  put(top + 1 + height, left, fmt::format("└{}┘", rule(inside)));
}

std::string Chart::item(const Item& it, std::size_t width) const {
  const auto row = std::ranges::find(table_.rows, it.title, &MetricRow::title);
  const Value value = row != table_.rows.end() ? kernel_[*row][Stat::kAvg] : Value();
  std::string text = format_compact(value.number);
  if (value.status != Status::kAbsent && (row->unit == "%" || row->unit == "B")) text += row->unit;
  if (value.status == Status::kSuspect) text.insert(0, "!");
  if (value.status == Status::kEstimated) text.insert(0, "~");
  return fmt::format("{}{:>{}}", it.label, text, width - it.label.size());
}

// Each line is written from left to right.
void Chart::put(std::size_t line, std::size_t column, std::string_view text) {
  lines_.resize(std::max(lines_.size(), line + 1));
  lines_[line].append(column - std::min(column, text_width(lines_[line])), ' ') += text;
}

}  // namespace ridge
