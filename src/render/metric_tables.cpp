#include "render/metric_tables.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "render/memory_chart.h"
#include "render/numbers.h"

namespace ridge {
namespace {

constexpr std::array<std::string_view, kStatNames.size()> kStatHeadings = {
    "Avg", "Min", "Max", "Peak", "% of peak", "Q1", "Median", "Q3"};

constexpr std::array<int, kStatNames.size()> kDispensable = {0, 2, 2, 2, 4, 5, 3, 5};

class TableDrawer {
 public:
  TableDrawer(Page& page, const KernelMetrics& kernel, bool every_row)
      : page_(page), kernel_(kernel), every_row_(every_row) {}

  bool is_unrecorded(const MetricTable& table) const {
    return std::ranges::none_of(table.rows, [&](const MetricRow& row) { return kernel_[row].recorded; });
  }

  void draw(const MetricTable& table) {
    page_.heading(2, table.heading());
    if (table.style == TableStyle::kChart && page_.style().width >= Chart::kWidth) {
      draw_chart(table);
    } else if (table.style == TableStyle::kChannels && table.depth != Depth::kQuartiles) {
      draw_channel_grid(table);
    } else {
      draw_rows(table);
    }
    explain();
  }

  // The channels with the lowest and highest average show an imbalance, if there is one.
  void draw_channel_extremes(std::span<const MetricTable* const> tables) {
    if (tables.empty()) return;
    page_.heading(
        2, fmt::format("{} to {} {}", tables.front()->id, tables.back()->id, tables.front()->block_title));
    PageTable drawn{{{"Id"},
                     {"Metric", PageTable::kElastic},
                     {"Lowest", PageTable::kNumber},
                     {"Channel", PageTable::kNumber},
                     {"Highest", PageTable::kNumber},
                     {"Channel", PageTable::kNumber},
                     {"Unit"},
                     {"Note"}},
                    {}};
    for (const MetricTable* const table : tables) {
      for (const std::span<const MetricRow> channels : by_metric(*table))
        add_extremes(drawn, table->id, channels);
    }
    page_.table(std::move(drawn));
    explain();
    page_.remark(fmt::format("-b {} shows every channel", split(tables.front()->id, ".").front()));
  }

 private:
  static bool is_better(const Value& a, const Value& b) { return a.status < b.status; }
  double average(const MetricRow& row) const { return kernel_[row][Stat::kAvg].number; }

  static std::vector<std::span<const MetricRow>> by_metric(const MetricTable& table) {
    std::vector<std::span<const MetricRow>> groups;
    for (auto first = table.rows.begin(); first != table.rows.end(); first += std::ssize(groups.back())) {
      groups.emplace_back(first, std::find_if(first, table.rows.end(), [&](const MetricRow& row) {
                            return row.position != first->position;
                          }));
    }
    return groups;
  }

  void add_extremes(PageTable& drawn, const std::string& id, std::span<const MetricRow> channels) {
    std::vector<const MetricRow*> known;
    for (const MetricRow& row : channels) {
      if (!is_missing(average(row))) known.push_back(&row);
    }
    if (known.empty()) return;
    const auto [low, high] =
        std::ranges::minmax(known, {}, [&](const MetricRow* row) { return average(*row); });
    const Scale scale = choose_scale(low->unit, average(*high), page_.style());
    const bool even = average(*low) == average(*high);
    const Value& worst = std::max(kernel_[*low][Stat::kAvg], kernel_[*high][Stat::kAvg], is_better);
    drawn.rows.push_back(
        {{id, low->title, format_scaled(average(*low), scale, page_.style()),
          even ? "all" : std::to_string(low->channel), format_scaled(average(*high), scale, page_.style()),
          even ? "all" : std::to_string(high->channel), scale.unit, note(worst)},
         worst.status == Status::kSuspect});
  }

  // With one dispatch, the spread is the average again.
  std::vector<Stat> stats_to_show(const MetricTable& table) const {
    if (table.style == TableStyle::kPeak) return {Stat::kAvg, Stat::kPeak, Stat::kPercentOfPeak};
    if (kernel_.hotspot->dispatches.size() == 1) return {Stat::kAvg, Stat::kPercentOfPeak};
    if (table.depth == Depth::kQuartiles)
      return {Stat::kAvg, Stat::kMin, Stat::kQ1, Stat::kMedian, Stat::kQ3, Stat::kMax};
    return {Stat::kAvg, Stat::kMin, Stat::kMax, Stat::kPercentOfPeak};
  }

  void draw_rows(const MetricTable& table) {
    const std::vector<Stat> stats = stats_to_show(table);
    const bool channels = table.style == TableStyle::kChannels;
    PageTable drawn{{{"Id", PageTable::kText, 1}, {channels ? "Channel" : "Metric", PageTable::kWrapped}},
                    {}};
    for (const Stat stat : stats) {
      if (stat == Stat::kPercentOfPeak) drawn.columns.push_back({"Unit"});
      const auto index = static_cast<std::size_t>(stat);
      const bool is_point = table.style == TableStyle::kPeak && stat == Stat::kPercentOfPeak;
      drawn.columns.push_back(
          {std::string(kStatHeadings[index]), PageTable::kNumber, is_point ? 0 : kDispensable[index]});
    }
    if (stats.back() != Stat::kPercentOfPeak) drawn.columns.push_back({"Unit"});
    drawn.columns.push_back({"Note"});
    for (const MetricRow& row : table.rows) {
      if (!every_row_ && table.id != kSummaryTable && !kernel_[row].recorded && is_missing(average(row)))
        continue;
      PageTable::Row cells = value_cells(table, row, stats);
      cells.cells.insert(cells.cells.begin(), {channels ? "" : table.id_of(row),
                                               channels ? std::to_string(row.channel) : row.title});
      drawn.rows.push_back(std::move(cells));
    }
    const std::size_t hidden = table.rows.size() - drawn.rows.size();
    page_.table(std::move(drawn));
    if (hidden != 0)
      page_.remark(
          fmt::format("and {} not recorded: -b {} names the counters", count_of(hidden, "row"), table.id));
  }

  PageTable::Row value_cells(const MetricTable& table, const MetricRow& row, const std::vector<Stat>& stats) {
    const RowValues& values = kernel_[row];
    const Scale scale = choose_scale(row.unit, average(row), page_.style());
    PageTable::Row cells;
    cells.cells.reserve(stats.size() + 4);
    const Value* worst = &values[Stat::kAvg];
    for (const Stat stat : stats) {
      const bool is_share = stat == Stat::kPercentOfPeak;
      if (is_share) cells.cells.push_back(scale.unit);
      if (!table.has(row, stat)) {
        cells.cells.emplace_back();
        continue;
      }
      cells.cells.push_back(
          format_scaled(values[stat].number, is_share ? Scale{1, "%"} : scale, page_.style()));
      if (worst->status == Status::kOk ||
          (worst->status == Status::kEstimated && values[stat].status == Status::kSuspect))
        worst = &values[stat];
    }
    if (stats.back() != Stat::kPercentOfPeak) cells.cells.push_back(scale.unit);
    const bool spread_only =
        worst->status == Status::kSuspect && values[Stat::kAvg].status != Status::kSuspect;
    cells.cells.push_back((spread_only ? "min/max " : "") + note(*worst));
    cells.warning = values[Stat::kAvg].status == Status::kSuspect;
    return cells;
  }

  void draw_channel_grid(const MetricTable& table) {
    const std::vector<std::span<const MetricRow>> metrics = by_metric(table);
    PageTable drawn{{{"Channel"}}, {}};
    for (const auto& channels : metrics)
      drawn.columns.push_back(
          {fmt::format("{} ({})", channels.front().title, channels.front().unit), PageTable::kNumber});
    drawn.columns.push_back({"Note"});
    for (std::size_t i = 0; i < metrics.front().size(); ++i) {
      PageTable::Row& row =
          drawn.rows.emplace_back(PageTable::Row{{std::to_string(metrics.front()[i].channel)}});
      Value worst{0, Status::kOk, {}};
      for (const auto& channels : metrics) {
        const Value& value = kernel_[channels[i]][Stat::kAvg];
        row.cells.push_back(format_number(value.number, page_.style().decimals));
        if (value.status != Status::kAbsent) worst = std::max(worst, value, is_better);
      }
      row.cells.push_back(note(worst));
      row.warning = worst.status == Status::kSuspect;
    }
    page_.table(std::move(drawn));
  }

  void draw_chart(const MetricTable& table) {
    const MemoryChart chart = draw_memory_chart(table, kernel_);
    page_.drawing(chart.lines);
    std::vector<std::string> marks = {fmt::format("{}; - is missing", chart.legend)};
    for (const MetricRow& row : table.rows) {
      const Value& value = kernel_[row][Stat::kAvg];
      if (value.status != Status::kSuspect && value.status != Status::kEstimated) continue;
      const std::string mark =
          fmt::format("{} {}", value.status == Status::kSuspect ? '!' : '~', note(value));
      if (std::ranges::count(marks, mark) == 0) marks.push_back(mark);
    }
    page_.remark(list_some(marks, marks.size()));
  }

  std::string note(const Value& value) {
    if (value.status == Status::kOk) return "";
    return fmt::format("{} [{}]", name_of(value.status), reasons_.intern(value.reason) + 1);
  }

  void explain() {
    for (; explained_ < reasons_.size(); ++explained_)
      page_.remark(fmt::format("[{}] {}", explained_ + 1, reasons_[explained_]));
  }

  Page& page_;
  const KernelMetrics& kernel_;
  bool every_row_;
  StringPool reasons_;
  std::uint32_t explained_ = 0;
};

}  // namespace

void draw_metric_tables(Page& page, std::span<const MetricTable> tables, const KernelMetrics& kernel,
                        bool asked_for) {
  TableDrawer drawer(page, kernel, asked_for);
  std::vector<std::string> unrecorded;
  std::vector<const MetricTable*> channel_tables;
  for (const MetricTable& table : tables) {
    if (!asked_for && table.id != kSummaryTable && drawer.is_unrecorded(table)) {
      unrecorded.push_back(table.id);
    } else if (table.style == TableStyle::kChannels && table.depth == Depth::kAverage) {
      channel_tables.push_back(&table);
    } else {
      drawer.draw_channel_extremes(std::exchange(channel_tables, {}));
      drawer.draw(table);
    }
  }
  drawer.draw_channel_extremes(channel_tables);
  if (!unrecorded.empty()) {
    page.paragraph(
        fmt::format("Nothing was recorded for {}. Ask for one with -b to see the counters it needs.",
                    list_some(unrecorded, unrecorded.size())));
  }
}

}  // namespace ridge
