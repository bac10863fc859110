#include "analysis/selection.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "analysis/kernel_names.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

namespace ridge {
namespace {

std::optional<std::uint64_t> parse_index(std::string_view text) {
  return parse_whole_text<std::uint64_t>(trim(text));
}

class NumberFilter {
 public:
  NumberFilter(std::string_view option, const std::vector<std::string>& texts) : option_(option) {
    for (const std::string& text : texts) {
      for (const std::string_view piece : split(text, ",")) ranges_.push_back(parse_range(piece));
    }
  }

  bool accepts(std::uint64_t number) {
    lowest_ = std::min(lowest_, number);
    highest_ = std::max(highest_, number);
    bool accepted = ranges_.empty();
    for (Range& range : ranges_) {
      if (number >= range.first && number <= range.last) accepted = range.used = true;
    }
    return accepted;
  }

  void check_all_used() const {
    const auto unused = std::ranges::find(ranges_, false, &Range::used);
    if (unused == ranges_.end()) return;
    throw UsageError("{} {} selects nothing; the capture has {}", option_, unused->text,
                     lowest_ == highest_ ? fmt::format("only {}", lowest_)
                                         : fmt::format("numbers from {} to {}", lowest_, highest_));
  }

 private:
  static constexpr std::uint64_t kLast = std::numeric_limits<std::uint64_t>::max();

  struct Range {
    std::string_view text;
    std::uint64_t first;
    std::uint64_t last;
    bool used = false;
  };

  Range parse_range(std::string_view text) const {
    if (text.starts_with('>')) {
      if (const auto bound = parse_index(text.substr(1)); bound && *bound != kLast)
        return {text, *bound + 1, kLast};
    }
    const std::size_t dash = text.find_first_of("-:");
    const auto first = parse_index(text.substr(0, dash));
    auto last = first;
    if (dash != std::string_view::npos)
      last = dash + 1 == text.size() ? kLast : parse_index(text.substr(dash + 1));
    if (!first || !last || *last < *first) {
      throw UsageError("{} {}: expected a number or a range, such as 5, 3-7 or 5-", option_,
                       quoted_excerpt(text));
    }
    return {text, *first, *last};
  }

  std::string_view option_;
  std::vector<Range> ranges_;
  std::uint64_t lowest_ = kLast;
  std::uint64_t highest_ = 0;
};

// A plain name never matches a template argument: "dispatch" is not combine<dispatch>.
bool matches(const std::string& pattern, const Hotspot& hotspot) {
  if (all_digits(pattern)) return parse_index(pattern) == hotspot.number;
  if (pattern == hotspot.name || pattern == hotspot.short_name) return true;
  if (pattern.find_first_of("<(") != std::string::npos) {
    return glob_matches(pattern, hotspot.name) || glob_matches(pattern, hotspot.short_name);
  }
  return glob_matches(pattern, function_name(hotspot.name)) ||
         glob_matches(pattern, qualified_function_name(hotspot.name));
}

// Commas separate patterns, unless they are those of a signature.
std::vector<std::string> kernel_patterns(const std::vector<std::string>& texts) {
  std::vector<std::string> patterns;
  for (const std::string& text : texts) {
    for (const std::string_view piece :
         split(text, text.find_first_of("<(") == std::string::npos ? "," : "")) {
      patterns.emplace_back(piece);
    }
  }
  return patterns;
}

std::vector<bool> choose_kernels(const std::vector<Hotspot>& hotspots,
                                 const std::vector<std::string>& patterns) {
  std::vector<bool> chosen(hotspots.size(), patterns.empty());
  for (const std::string& pattern : patterns) {
    bool found = false;
    for (const Hotspot& hotspot : hotspots) {
      if (matches(pattern, hotspot)) chosen[hotspot.number] = found = true;
    }
    if (!found) {
      throw UsageError("-k {} matches none of the capture's {}; 'ridge stats' lists their numbers and names",
                       quoted_excerpt(pattern), count_of(hotspots.size(), "kernel"));
    }
  }
  return chosen;
}

// By index into Capture::ranges.
std::vector<bool> choose_ranges(const Capture& capture, const std::vector<std::string>& patterns) {
  std::vector<bool> chosen(capture.ranges.size(), patterns.empty());
  for (const std::string& pattern : patterns) {
    const auto is_it = [&](const std::string& name) {
      return name == pattern || glob_matches(pattern, name);
    };
    bool found = false;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      if (std::ranges::any_of(capture.ranges[i], is_it)) chosen[i] = found = true;
    }
    if (found) continue;
    throw UsageError("--range {} selects nothing; {}", quoted_excerpt(pattern),
                     chosen.size() == 1 ? "the capture has no marker ranges"
                                        : "'ridge analyze --list-stats' shows the ranges");
  }
  return chosen;
}

}  // namespace

std::vector<Hotspot> select_hotspots(const Capture& capture, const Selection& selection) {
  NumberFilter dispatches("-d", selection.dispatches);
  NumberFilter gpus("--gpu-id", selection.gpu_ids);
  NumberFilter ranks("--rank", selection.ranks);
  std::vector<Hotspot> hotspots = find_hotspots(capture);
  const std::vector<bool> chosen = choose_kernels(hotspots, kernel_patterns(selection.kernels));

  const std::vector<bool> ranges = choose_ranges(capture, selection.ranges);

  std::size_t removed = 0;
  for (Hotspot& hotspot : hotspots) {
    removed += std::erase_if(hotspot.dispatches, [&](DispatchIndex dispatch) {
      const bool by_id = dispatches.accepts(capture.dispatches[dispatch].id);
      const bool by_gpu = gpus.accepts(capture.launch_of(dispatch).gpu_id);
      const bool by_rank = ranks.accepts(capture.launch_of(dispatch).rank);
      return !(by_id && by_gpu && by_rank && chosen[hotspot.number] &&
               ranges[capture.launch_of(dispatch).ranges]);
    });
  }
  for (const NumberFilter* const filter : {&dispatches, &gpus, &ranks}) filter->check_all_used();
  if (removed != 0) remeasure(capture, hotspots);
  if (hotspots.empty())
    throw UsageError("no dispatch meets all of the selections; 'ridge analyze --list-stats' lists them");
  return hotspots;
}

}  // namespace ridge
