// Boxes and arrows on a grid of four lanes, filled with a table's averages. "!" marks a suspect one and "~"
// an estimate.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/metric_results.h"

namespace ridge {

class Chart {
 public:
  static constexpr std::size_t kLanes = 4;
  static constexpr std::size_t kLaneWidth = 20;
  static constexpr std::size_t kWidth = (kLanes * kLaneWidth) - 1;

  struct Item {
    std::string_view label;
    std::string_view title;  // Of its row in the table.
  };
  using Items = std::initializer_list<Item>;

  struct Box {
    std::string_view name;  // Empty to leave the lane free.
    Items items;
  };

  Chart(const MetricTable& table, const KernelMetrics& kernel) : table_(table), kernel_(kernel) {}

  // Each of these adds a row to the drawing. A wide box covers the lanes from `first_lane` on.
  void wide_box(std::size_t first_lane, const Box& box);
  void boxes(const std::array<Box, kLanes>& row);
  void box_and_wide_box(const Box& first, const Box& rest);
  void arrows(const std::array<Items, kLanes>& row);

  std::vector<std::string> take() { return std::move(lines_); }

 private:
  void draw_box(std::size_t top, std::size_t lane, std::size_t lanes, std::size_t least_height,
                const Box& box);
  std::string item(const Item& it, std::size_t width) const;
  void put(std::size_t line, std::size_t column, std::string_view text);

  const MetricTable& table_;
  const KernelMetrics& kernel_;
  std::vector<std::string> lines_;
};

}  // namespace ridge
