#include "render/memory_chart.h"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "render/numbers.h"
#include "render/page.h"

namespace ridge {
namespace {

// The drawing is a grid of four lanes, one for each path out of a compute unit.
constexpr std::size_t kLanes = 4;
constexpr std::size_t kLaneWidth = 20;
constexpr std::size_t kItemWidth = 15;

struct Item {
  std::string_view label;
  std::string_view title;  // Of its row in the table.
};
using Items = std::initializer_list<Item>;

struct Box {
  std::string_view name;
  Items items;
};

std::string rule(std::size_t length) {
  std::string line;
  for (std::size_t i = 0; i < length; ++i) line += "─";
  return line;
}

class Chart {
 public:
  Chart(const MetricTable& table, const KernelMetrics& kernel) : table_(table), kernel_(kernel) {}

  // A box over the lanes from `first_lane` on, with its items in reading order.
  void wide_box(std::size_t first_lane, const Box& box) {
    draw_box(lines_.size(), first_lane, kLanes - first_lane, 0, box);
  }

  void boxes(const std::array<Box, kLanes>& row) {
    const std::size_t top = lines_.size();
    const std::size_t height =
        std::ranges::max(row, {}, [](const Box& box) { return box.items.size(); }).items.size();
    for (std::size_t lane = 0; lane < kLanes; ++lane) draw_box(top, lane, 1, height, row[lane]);
  }

  void arrows(const std::array<Items, kLanes>& row) {
    const std::size_t top = lines_.size();
    const std::size_t height = std::ranges::max(row, {}, &Items::size).size();
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      for (std::size_t i = 0; i < height && row[lane].size() != 0; ++i) {
        const std::string label =
            i < row[lane].size() ? ' ' + item(row[lane].begin()[i], kItemWidth - 1) : "";
        put(top + i, (lane * kLaneWidth) + 1, (i + 1 == height ? "▼" : "│") + label);
      }
    }
  }

  std::vector<std::string> take() { return std::move(lines_); }

 private:
  void draw_box(std::size_t top, std::size_t lane, std::size_t lanes, std::size_t least_height,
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

  std::string item(const Item& it, std::size_t width) const {
    const auto row = std::ranges::find(table_.rows, it.title, &MetricRow::title);
    const Value value = row != table_.rows.end() ? kernel_[*row][Stat::kAvg] : Value();
    std::string text = format_compact(value.number);
    if (value.status != Status::kAbsent && row->unit == "%") text += '%';
    if (value.status == Status::kSuspect) text.insert(0, "!");
    if (value.status == Status::kEstimated) text.insert(0, "~");
    return fmt::format("{}{:>{}}", it.label, text, width - it.label.size());
  }

  // Each line is written from left to right.
  void put(std::size_t line, std::size_t column, std::string_view text) {
    lines_.resize(std::max(lines_.size(), line + 1));
    lines_[line].append(column - std::min(column, text_width(lines_[line])), ' ') += text;
  }

  const MetricTable& table_;
  const KernelMetrics& kernel_;
  std::vector<std::string> lines_;
};

}  // namespace

std::vector<std::string> draw_memory_chart(const MetricTable& table, const KernelMetrics& kernel) {
  Chart chart(table, kernel);
  // clang-format off
  chart.wide_box(0, {"Compute units", {
      {"CUs", "Num CUs"},   {"active", "Active CUs"},  {"waves/CU", "Wavefront Occupancy"}, {"wave life", "Wave Life"},
      {"waves", "Wavefronts"}, {"groups", "Workgroups"}, {"VGPRs", "VGPR"}, {"SGPRs", "SGPR"},
      {"VALU", "VALU"},     {"MFMA", "MFMA"},          {"SALU", "SALU"},    {"branch", "BR"},
      {"LDS", "LDS"},       {"VMEM", "VMEM"},          {"SMEM", "SMEM"},    {"GWS", "GWS"},
      {"LDS bytes", "LDS Allocation"}, {"scratch", "Scratch Allocation"}}});
  chart.arrows({{{{"access", "LDS Req"}},
                 {{"read", "VL1 Rd"}, {"write", "VL1 Wr"}, {"atomic", "VL1 Atomic"}},
                 {{"read", "sL1D Rd"}},
                 {{"fetch", "IL1 Fetch"}}}});
  chart.boxes({{{"LDS", {{"busy", "LDS Util"}, {"latency", "LDS Latency"}}},
                {"Vector L1", {{"hit", "VL1 Hit"}, {"latency", "VL1 Lat"}, {"coalesced", "VL1 Coalesce"}, {"stalled", "VL1 Stall"}}},
                {"Scalar L1", {{"hit", "sL1D Hit"}, {"latency", "sL1D Lat"}}},
                {"Instr. L1", {{"hit", "IL1 Hit"}, {"latency", "IL1 Lat"}}}}});
  chart.arrows({{{},
                 {{"read", "VL1_L2 Rd"}, {"write", "VL1_L2 Wr"}, {"atomic", "VL1_L2 Atomic"}},
                 {{"read", "sL1D_L2 Rd"}, {"write", "sL1D_L2 Wr"}, {"atomic", "sL1D_L2 Atomic"}},
                 {{"read", "IL1_L2 Rd"}}}});
  chart.wide_box(1, {"L2", {
      {"reads", "L2 Rd"},         {"writes", "L2 Wr"},         {"atomics", "L2 Atomic"},
      {"read lat", "L2 Rd Lat"},  {"write lat", "L2 Wr Lat"},  {"hit", "L2 Hit"}}});
  chart.arrows({{{}, {{"read", "Fabric_L2 Rd"}}, {{"write", "Fabric_L2 Wr"}}, {{"atomic", "Fabric_L2 Atomic"}}}});
  chart.wide_box(1, {"Fabric", {{"read lat", "Fabric Rd Lat"}, {"write lat", "Fabric Wr Lat"}, {"atom lat", "Fabric Atomic Lat"}}});
  chart.arrows({{{}, {{"read", "HBM Rd"}}, {{"write", "HBM Wr"}}, {}}});
  chart.wide_box(1, {"HBM", {}});
  // clang-format on
  return chart.take();
}

}  // namespace ridge
