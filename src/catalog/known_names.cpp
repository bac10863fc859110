#include "catalog/known_names.h"

#include <algorithm>

#include "base/text.h"

namespace ridge {

KnownNames::KnownNames(const Catalog& catalog, std::string_view text) {
  ChipSet chips = ~ChipSet{0};
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with('#')) continue;
    if (!line.starts_with('@')) {
      for (const std::string_view name : split(line, " "))
        entries_.push_back({name, chips, suffix_sets_.size() - 1});
      continue;
    }
    std::vector<std::string_view> words = split(line, " ");
    words.erase(words.begin());
    if (line.starts_with("@suffixes")) {
      suffix_sets_.push_back(words.empty() ? suffix_sets_.front() : words);
      continue;
    }
    chips = words.empty() ? ~ChipSet{0} : 0;
    for (const std::string_view chip : words) chips |= ChipSet{1} << require_chip(catalog, chip);
  }
  std::ranges::sort(entries_, {}, &Entry::base);
}

ChipSet KnownNames::chips_with(std::string_view name) const {
  ChipSet chips = 0;
  for (std::size_t end = 0; end != name.size();) {
    end = std::min(name.find('.', end + 1), name.size());
    for (const Entry& entry : std::ranges::equal_range(entries_, name.substr(0, end), {}, &Entry::base)) {
      if (std::ranges::count(suffixes_of(entry), name.substr(end)) != 0) chips |= entry.chips;
    }
  }
  return chips;
}

ChipSet KnownNames::chips_with_base(std::string_view base) const {
  ChipSet chips = 0;
  for (const Entry& entry : std::ranges::equal_range(entries_, base, {}, &Entry::base)) chips |= entry.chips;
  return chips;
}

}  // namespace ridge
