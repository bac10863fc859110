#include "import/nvidia/runs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "import/ranks.h"

namespace ridge::nvidia {
namespace {

// A missing value contradicts nothing.
bool differ(double a, double b, double rounding) {
  return std::abs(a - b) > rounding + (1e-9 * std::abs(a));
}

// Kernels are told by their sizes, since an export shortens their names.
bool have_same_dispatches(const Recording& a, const Recording& b) {
  return std::ranges::equal(
      a.entries, b.entries, [&](const Recording::Entry& in_a, const Recording::Entry& in_b) {
        const auto threads = [](const Recording& recording, const Recording::Entry& entry) {
          return recording.launches[entry.dispatch.launch].facts[LaunchFact::kGridSize];
        };
        return in_a.dispatch.id == in_b.dispatch.id && !differ(threads(a, in_a), threads(b, in_b), 0) &&
               !differ(in_a.dispatch.duration_ns, in_b.dispatch.duration_ns,
                       a.duration_rounding + b.duration_rounding);
      });
}

// Two runs of a short kernel may well agree on its rounded time, but hardly on all its counters.
bool have_same_first_totals(const Recording& a, const Recording& b) {
  StringViewMap<Reading> by_name;
  for (const Reading& total : a.first_totals) by_name.emplace(a.counters[total.counter].name, total);
  bool share_any = false;
  for (const Reading& total : b.first_totals) {
    const auto other = by_name.find(b.counters[total.counter].name);
    if (other == by_name.end()) continue;
    share_any = true;
    if (differ(total.value, other->second.value,
               b.rounding[total.counter] + a.rounding[other->second.counter])) {
      return false;
    }
  }
  return share_any;
}

bool is_copy(const Recording& copy, const Recording& original) {
  const auto rank = rank_in_path(copy.file.path);
  const auto original_rank = rank_in_path(original.file.path);
  if (rank && original_rank && rank != original_rank) return false;
  return have_same_dispatches(copy, original) && have_same_first_totals(copy, original);
}

bool are_named_as_ranks(const InputFile& a, const InputFile& b) {
  const auto [in_a, in_b] = fork_of(a.path, b.path);
  const auto names_rank = [](const std::string& name) {
    return names_rank_or_node(name) || all_digits(name.substr(0, name.find('.')));
  };
  // "rank0_before" and "rank0_after" are not two ranks.
  const auto rank = rank_in_path(in_a);
  return names_rank(in_a) && names_rank(in_b) && !(rank && rank == rank_in_path(in_b));
}

}  // namespace

void drop_copies(std::vector<Recording>& recordings, Notes& notes) {
  std::ranges::stable_sort(recordings, [](const Recording& a, const Recording& b) {
    return a.shape != b.shape ? a.shape < b.shape : a.counters.size() > b.counters.size();
  });
  std::vector<Recording> kept;
  std::vector<std::string> copies;
  for (Recording& recording : recordings) {
    if (recording.shape == Shape::kSourcePage && !kept.empty() && kept.front().shape != Shape::kSourcePage) {
      notes.push_back(
          fmt::format("{} is a source page, and is read only if given alone", recording.file.name()));
      continue;
    }
    const auto original =
        std::ranges::find_if(kept, [&](const Recording& it) { return is_copy(recording, it); });
    if (original == kept.end()) {
      kept.push_back(std::move(recording));
    } else {
      copies.push_back(fmt::format("{} repeats {}", recording.file.name(), original->file.name()));
    }
  }
  if (!copies.empty()) notes.push_back(fmt::format("each run counts once: {}", list_some(copies, 2)));
  recordings = std::move(kept);
}

void order_as_ranks(std::vector<Recording>& recordings, Notes& notes) {
  std::ranges::sort(recordings, natural_less, [](const Recording& it) { return it.file.name(); });
  std::vector<std::string> paths;
  for (std::size_t i = 0; i < recordings.size(); ++i) {
    const InputFile& file = recordings[i].file;
    if (i != 0 && !are_named_as_ranks(recordings[i - 1].file, file)) {
      refuse_separate_runs(recordings[i - 1].file.path, file.path,
                           "their results differ, and they are not named for ranks");
    }
    paths.push_back(file.name());
  }
  const std::vector<std::uint64_t> ranks = number_ranks(paths, notes);
  for (std::size_t i = 0; i < recordings.size(); ++i) recordings[i].rank = ranks[i];
  std::ranges::stable_sort(recordings, {}, &Recording::rank);
}

}  // namespace ridge::nvidia
