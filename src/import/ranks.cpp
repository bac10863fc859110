#include "import/ranks.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace ridge {
namespace {

namespace fs = std::filesystem;

std::string without_digits(std::string_view text) {
  std::string letters = to_lower(text);
  std::erase_if(letters, is_digit);
  return letters;
}

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> words) {
  const std::string lower = to_lower(text);
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

std::optional<std::uint64_t> leading_number(std::string_view text) {
  std::uint64_t number = 0;
  return std::from_chars(text.begin(), text.end(), number).ec == std::errc() ? std::optional(number)
                                                                             : std::nullopt;
}

void note_absent_ranks(const std::set<std::uint64_t>& ranks, Notes& notes) {
  std::vector<std::string> gaps;
  std::uint64_t expected = *ranks.begin();
  for (const std::uint64_t rank : ranks) {
    if (rank != expected)
      gaps.push_back(rank == expected + 1 ? std::to_string(expected)
                                          : fmt::format("{}-{}", expected, rank - 1));
    expected = rank + 1;
  }
  if (!gaps.empty()) notes.push_back(fmt::format("there are no counters for rank {}", list_some(gaps, 8)));
}

}  // namespace

std::pair<std::string, std::string> fork_of(const fs::path& first, const fs::path& second) {
  const fs::path a = fs::absolute(first).lexically_normal();
  const fs::path b = fs::absolute(second).lexically_normal();
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  return {in_a == a.end() ? "" : in_a->string(), in_b == b.end() ? "" : in_b->string()};
}

bool names_rank_or_node(const std::string& name) {
  return all_digits(name) || mentions_any(name, {"rank", "node", "host", "nid"});
}

bool differ_only_by_number(const std::string& a, const std::string& b) {
  const std::string letters = without_digits(a);
  const bool is_version = letters == "v" || letters.starts_with("v.") ||
                          letters.find("_v.") != std::string::npos || letters.ends_with("_v");
  return letters == without_digits(b) && !is_version &&
         !mentions_any(a, {"run", "test", "try", "trial", "iter", "case", "job"});
}

std::optional<std::uint64_t> rank_in_path(const fs::path& path) {
  const std::string text = to_lower(path.string());
  const std::size_t word = text.rfind("rank");
  if (word == std::string::npos) return std::nullopt;
  return leading_number(
      std::string_view(text).substr(std::min(text.find_first_not_of("_-.", word + 4), text.size())));
}

std::vector<std::uint64_t> number_ranks(std::span<const std::string> paths, Notes& notes) {
  std::vector<std::uint64_t> ranks(paths.size());
  if (paths.size() < 2) return ranks;
  std::set<std::uint64_t> named;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const std::string own_part = fork_of(paths[i], paths[i == 0 ? 1 : 0]).first;
    if (const auto rank = all_digits(own_part) ? leading_number(own_part) : rank_in_path(paths[i]))
      named.insert(ranks[i] = *rank);
  }
  std::vector<std::size_t> order(paths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, natural_less,
                           [&](std::size_t i) -> const std::string& { return paths[i]; });
  std::vector<std::string> examples;
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (named.size() != paths.size()) ranks[order[place]] = place;
    examples.push_back(fmt::format("{} is {}", ranks[order[place]], paths[order[place]]));
  }
  notes.push_back(fmt::format("read {} processes as ranks of one job ({}); --rank picks among them",
                              paths.size(), list_some(examples, 2)));
  if (named.size() == paths.size()) note_absent_ranks(named, notes);
  return ranks;
}

void refuse_separate_runs(const fs::path& first, const fs::path& second, std::string_view evidence) {
  throw UsageError(
      "{0} and {1} are separate runs ({2}); give one at a time, or compare them: ridge diff {3} {4}",
      first.string(), second.string(), evidence, shell_word(first.string()), shell_word(second.string()));
}

}  // namespace ridge
