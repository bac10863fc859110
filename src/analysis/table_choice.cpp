#include "analysis/table_choice.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace ridge {
namespace {

// "17" holds "17.2.0", but "1" does not.
bool holds(std::string_view outer, std::string_view inner) {
  return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '.');
}

}  // namespace

TableChoice::TableChoice(const Catalog& catalog, std::span<const std::string> texts) : catalog_(catalog) {
  for (const std::string& text : texts) {
    for (const std::string_view piece : split(text, ", ")) add(piece);
  }
}

void TableChoice::add(std::string_view text) {
  const std::string name = to_lower(text);
  const std::size_t ids_before = ids_.size();
  std::vector<std::string> choices;
  for (const Block& block : catalog_.blocks) {
    choices.push_back(
        fmt::format("{} {}", block.id, block.names.empty() ? block.title : block.names.front()));
    const bool is_tableless = block.id == kHotspotBlock || block.id == kSystemBlock;
    if (block.id == name || std::ranges::count(block.names, name) != 0 ||
        (is_tableless && holds(block.id, name)))
      ids_.push_back(block.id);
  }
  const auto has_it = [&](const TableDefinition& table) {
    return holds(name, table.id) || holds(table.id, name);
  };
  if (name == kRawTable || std::ranges::any_of(catalog_.tables, has_it)) ids_.push_back(name);
  if (ids_.size() != ids_before) return;

  const std::string glob(text);
  if (std::ranges::none_of(catalog_.metrics,
                           [&](const auto& entry) { return glob_matches(glob, entry.first); })) {
    throw UsageError("-b {} is no block, table or metric key; the blocks are {}", quoted_excerpt(text),
                     list_some(choices, choices.size()));
  }
  key_globs_.push_back(glob);
}

bool TableChoice::touches(std::string_view id) const {
  return is_everything() ||
         std::ranges::any_of(ids_, [&](const std::string& it) { return holds(it, id) || holds(id, it); });
}

// Parts and constants are in no table, but can be asked for by key.
void TableChoice::add_unlisted(std::vector<MetricTable>& tables, ChipIndex chip) const {
  if (key_globs_.empty()) return;
  std::set<std::string> listed;
  for (const MetricTable& table : tables) {
    for (const MetricRow& row : table.rows) listed.insert(row.key);
  }
  MetricTable table{.id = "part", .title = "Metrics that no table lists"};
  for (const auto& [key, metric] : catalog_.metrics) {
    if (metric.exists_on(chip) && !listed.contains(key) && matches_key(key)) {
      table.rows.push_back({.position = table.rows.size(), .title = key, .key = key, .unit = metric.unit});
    }
  }
  if (!table.rows.empty()) tables.push_back(std::move(table));
}

bool TableChoice::matches_key(const std::string& key) const {
  return std::ranges::any_of(key_globs_, [&](const std::string& glob) { return glob_matches(glob, key); });
}

std::vector<MetricTable> TableChoice::tables_on(ChipIndex chip) const {
  std::vector<MetricTable> tables;
  for (const TableDefinition& definition : catalog_.tables) {
    const auto block = std::ranges::find(catalog_.blocks, definition.block(), &Block::id);
    MetricTable table{.id = definition.id,
                      .title = definition.title,
                      .block_title = block != catalog_.blocks.end() ? block->title : "",
                      .style = definition.style};
    std::size_t position = 0;
    for (const TableDefinition::Row& row : definition.rows) {
      const Metric& metric = *catalog_.find_metric(row.key);
      if (!metric.exists_on(chip)) continue;
      if (is_everything() || matches_key(row.key) || touches(fmt::format("{}.{}", table.id, position))) {
        table.rows.push_back({.position = position, .title = row.title, .key = row.key, .unit = metric.unit});
      }
      ++position;
    }
    // Half a chart would be mostly holes.
    if (table.style == TableStyle::kChart && table.rows.size() != position) table.style = TableStyle::kRange;
    // For channels, quartiles are worth their memory only where a table is about one metric.
    if (table.style == TableStyle::kQuartiles || (table.style == TableStyle::kChannels && position == 1))
      table.depth = Depth::kQuartiles;
    if (!table.rows.empty()) tables.push_back(std::move(table));
  }
  add_unlisted(tables, chip);
  return tables;
}

}  // namespace ridge
