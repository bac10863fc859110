#include "analysis/name_check.h"

#include <fmt/core.h>
#include <regex.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>

#include "base/pipeline.h"
#include "base/text.h"

namespace ridge {
namespace {

constexpr int kMaxSwaps = 3;

// Letter case is free. Anything over `limit` may be returned as `limit` + 1.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > limit) return limit + 1;
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + ((letter | 0x20) == (b[j] | 0x20) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
    if (std::ranges::min(row) > limit) return limit + 1;
  }
  return row.back();
}

class Checker {
 public:
  Checker(const Catalog& catalog, const KnownNames& known, ChipIndex chip)
      : catalog_(catalog), known_(known), chip_(chip) {}

  CheckedName check(const std::string& name) const {
    if (name.starts_with("regex:")) {
      const std::string fault = pattern_fault(name.substr(6));
      return {name, fault.empty(), "", fault};
    }
    // What is asked of a counter stands around its name: "breakdown:NAME", "NAME[3]".
    const std::size_t begin =
        name.starts_with("breakdown:") || name.starts_with("pmsampling:") ? name.find(':') + 1 : 0;
    const std::size_t end = name.ends_with(']') ? std::min(name.rfind('['), name.size()) : name.size();
    CheckedName result = check_counter(name.substr(begin, end - begin));
    // Sampling has lists of its own, which are not kept: a name that any chip has gets the benefit of the
    // doubt.
    if (name.starts_with("pmsampling:") && chips_with(name.substr(begin)) != 0) result = {.is_known = true};
    result.name = name;
    if (!result.suggestion.empty())
      result.suggestion = name.substr(0, begin) + result.suggestion + name.substr(end);
    return result;
  }

 private:
  // Nsight Compute takes a name without a suffix to mean all of its suffixes.
  ChipSet chips_with(std::string_view name) const {
    return known_.chips_with(name) | known_.chips_with_base(name);
  }
  bool has(std::string_view name) const { return contains(chips_with(name), chip_); }

  CheckedName check_counter(const std::string& name) const {
    if (has(name)) return {.is_known = true};
    if (const auto same = by_meaning(name, ChipSet{1} << chip_))
      return {.suggestion = *same, .reason = "the nearest in meaning"};
    if (const ChipSet others = chips_with(name))
      return {.reason = fmt::format("only on {}", catalog_.chip_names(others))};
    // The name is understood, so one that is merely spelled alike would count something else.
    if (const auto same = by_meaning(name, ~ChipSet{0}))
      return {.reason = fmt::format("{} is only on {}", *same, catalog_.chip_names(chips_with(*same)))};
    if (const auto near = by_spelling(name)) return {.suggestion = *near, .reason = "the nearest spelling"};
    return {.reason = "nothing like it"};
  }

  // Breadth first, so that the fewest swaps win.
  std::optional<std::string> by_meaning(const std::string& name, ChipSet chips) const {
    StringPool tried;
    tried.intern(name);
    std::uint32_t next = 0;
    for (int swaps = 0; swaps < kMaxSwaps; ++swaps) {
      for (const std::uint32_t end = tried.size(); next < end; ++next) add_swaps(tried[next], tried);
      for (std::uint32_t i = next; i < tried.size(); ++i) {
        const bool has_suffix = name.find('.') != std::string::npos;
        if ((chips & (has_suffix ? known_.chips_with(tried[i]) : chips_with(tried[i]))) != 0) return tried[i];
      }
    }
    return std::nullopt;
  }

  void add_swaps(const std::string& name, StringPool& names) const {
    for (const std::vector<std::string>& synonyms : catalog_.synonyms) {
      for (const std::string& word : synonyms) {
        const std::size_t at = name.find(word);
        if (at == std::string::npos) continue;
        for (const std::string& other : synonyms)
          names.intern(std::string(name).replace(at, word.size(), other));
      }
    }
  }

  std::optional<std::string> by_spelling(std::string_view name) const {
    const std::string_view base = name.substr(0, name.find('.'));
    const std::string_view suffix = name.substr(base.size());
    std::size_t limit = std::clamp<std::size_t>(base.size() / 5, 1, 4);
    const KnownNames::Entry* best = nullptr;
    for (const KnownNames::Entry& entry : known_.entries()) {
      const std::size_t distance =
          contains(entry.chips, chip_) ? edit_distance(base, entry.base, limit) : limit + 1;
      if (distance > limit || (best != nullptr && distance == limit)) continue;
      best = &entry;
      limit = distance;
    }
    if (best == nullptr) return std::nullopt;
    if (suffix.empty()) return std::string(best->base);
    const auto distance = [&](std::string_view it) {
      return edit_distance(suffix, it, suffix.size() + it.size());
    };
    return std::string(best->base).append(std::ranges::min(known_.suffixes_of(*best), {}, distance));
  }

  // Empty if the pattern matches a name of the chip.
  std::string pattern_fault(const std::string& pattern) const {
    // These can keep the matcher busy for ever.
    const auto is_back_reference = [](char a, char b) { return a == '\\' && is_digit(b); };
    if (pattern.find('{') != std::string::npos ||
        std::ranges::adjacent_find(pattern, is_back_reference) != pattern.end()) {
      return "counted repeats and back-references cannot be checked";
    }
    regex_t compiled;
    if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0) return "not a valid pattern";
    const std::unique_ptr<regex_t, decltype(&regfree)> release(&compiled, regfree);
    for (const KnownNames::Entry& entry : known_.entries()) {
      if (!contains(entry.chips, chip_)) continue;
      for (const std::string_view suffix : known_.suffixes_of(entry)) {
        if (regexec(&compiled, std::string(entry.base).append(suffix).c_str(), 0, nullptr, 0) == 0) return "";
      }
    }
    return "the pattern matches nothing";
  }

  const Catalog& catalog_;
  const KnownNames& known_;
  ChipIndex chip_;
};

}  // namespace

std::vector<CheckedName> check_names(const Catalog& catalog, const KnownNames& known, ChipIndex chip,
                                     std::span<const std::string> names) {
  const Checker checker(catalog, known, chip);
  std::vector<CheckedName> checked(names.size());
  for_each_index(names.size(), [&](std::size_t i) { checked[i] = checker.check(names[i]); });
  return checked;
}

}  // namespace ridge
