// What -b selects: blocks by number or name, tables, single rows, or metrics by key.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/metric_results.h"

namespace ridge {

inline constexpr std::string_view kHotspotBlock = "0";
inline constexpr std::string_view kSystemBlock = "1";
inline constexpr std::string_view kRawTable = "raw";

class TableChoice {
 public:
  // No texts select everything. Throws UsageError for one that the catalog has nothing for.
  TableChoice(const Catalog& catalog, std::span<const std::string> texts);

  bool is_everything() const { return ids_.empty() && key_globs_.empty(); }
  // Whether all or part of a block or table is selected by its id.
  bool touches(std::string_view id) const;

  // The chosen rows that the chip has, with their keys, titles and the catalog's units. Tables with none are
  // left out.
  std::vector<MetricTable> tables_on(ChipIndex chip) const;

 private:
  void add(std::string_view text);
  bool matches_key(const std::string& key) const;
  void add_unlisted(std::vector<MetricTable>& tables, ChipIndex chip) const;

  const Catalog& catalog_;
  std::vector<std::string> ids_;
  std::vector<std::string> key_globs_;
};

}  // namespace ridge
