// Every counter name that a vendor's tools accept, on which chips. The text is that of metrics/VENDOR/*.txt:
//
//   @suffixes .avg .sum    Each name below needs one of these. With none listed, it stands alone.
//   @chips gh100 gb100     With none listed, all.
//   dram__bytes_read
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/string_pool.h"
#include "catalog/catalog.h"

namespace ridge {

class KnownNames {
 public:
  struct Entry {
    std::string_view base;
    ChipSet chips;
    std::size_t suffix_set;
  };

  // Keeps views into `text`. Throws UsageError for an unknown chip.
  KnownNames(const Catalog& catalog, std::string_view text);

  ChipSet chips_with(std::string_view name) const;
  ChipSet chips_with_base(std::string_view base) const;

  const std::vector<Entry>& entries() const { return entries_; }
  std::span<const std::string_view> suffixes_of(const Entry& entry) const {
    return suffix_sets_[entry.suffix_set];
  }

 private:
  std::vector<Entry> entries_;  // By base.
  std::vector<std::vector<std::string_view>> suffix_sets_ = {{""}};
};

}  // namespace ridge
