#include "import/amd/pass_builder.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>
#include <numeric>
#include <tuple>

#include "base/error.h"
#include "base/text.h"

namespace ridge::amd {
namespace {

constexpr std::size_t kFlushBytes = std::size_t{256} << 10;

std::uint64_t scramble(std::uint64_t number) {
  number = (number + 1) * 0x9e3779b97f4a7c15;
  return (number ^ (number >> 29)) * 0xbf58476d1ce4e5b9;
}

template <typename Range, typename Key>
void sort_by(Range& range, const Key& key) {
  if (!std::ranges::is_sorted(range, {}, key)) std::ranges::sort(range, {}, key);
}

}  // namespace

void PassBuilder::add_row(const Sighting& sighting, std::uint64_t offset, std::size_t size) {
  add(sighting, checked_extent(offset, size));
}

void PassBuilder::begin_dispatch(const Sighting& sighting) {
  if (packed_size_ >= kFlushBytes) flush_values();
  current_ = &add(sighting, checked_extent(packed_size_, 0));
  if (spool_ != nullptr) awaiting_offset_.push_back(&current_->record);
}

void PassBuilder::add_value(const Reading& reading) {
  current_->counters += scramble(reading.counter);
  if (spool_ == nullptr || is_missing(reading.value)) return;
  if (packed_size_ + kMaxPackedBytes > packed_.size()) packed_.resize((packed_.size() * 2) + 4096);
  packed_size_ = static_cast<std::size_t>(pack(reading, &packed_[packed_size_]) - packed_.data());
}

PassBuilder::Timed& PassBuilder::add(const Sighting& sighting, Extent extent) {
  const std::uint32_t process = processes_.intern({sighting.gpu_id, process_names_.intern(sighting.process)});
  if (process == timelines_.size()) timelines_.emplace_back();
  const std::uint32_t launch =
      launches_.intern({file_.kernels.intern(sighting.kernel), process, sighting.gpu_id, sighting.facts});
  return timelines_[process].emplace_back(
      Timed{{extent, duration_of(sighting), sighting.id, launch & 0x7fffffffU, false}, sighting.start.whole});
}

double PassBuilder::duration_of(const Sighting& sighting) {
  const auto& [start, end] = std::tie(sighting.start, sighting.end);
  if (!start.present || !end.present) return kMissing;
  const double duration = static_cast<double>(end.whole - start.whole) + (end.fraction - start.fraction);
  if (start.rounded || end.rounded) {
    // Zero is kept because the catalog marks it as impossible; any other result would pass for a measurement.
    ++rounded_times_;
    return duration == 0 ? 0 : kMissing;
  }
  backward_times_ += duration < 0 ? 1 : 0;
  return duration < 0 ? kMissing : duration;
}

Extent PassBuilder::checked_extent(std::uint64_t offset, std::size_t size) const {
  if (offset > Extent::kMaxOffset || size > Extent::kMaxSize) {
    throw InputError("{}: over the limit of 1 TiB a file or 16 MiB a dispatch", file_.input.name());
  }
  return {offset & Extent::kMaxOffset, size & Extent::kMaxSize};
}

void PassBuilder::flush_values() {
  if (awaiting_offset_.empty()) return;
  const std::uint64_t base = spool_->append({packed_.data(), packed_size_});
  for (std::size_t i = 0; i < awaiting_offset_.size(); ++i) {
    Extent& extent = awaiting_offset_[i]->extent;
    const std::size_t end =
        i + 1 < awaiting_offset_.size() ? awaiting_offset_[i + 1]->extent.begin() : packed_size_;
    extent = checked_extent(base + extent.begin(), end - extent.begin());
  }
  awaiting_offset_.clear();
  packed_size_ = 0;
}

// A long file may hold its passes one after another with nothing between them. A dispatch id that comes again
// with other timestamps belongs to another pass.
std::vector<PassBuilder::FoundPass> PassBuilder::split_into_passes(Timeline& records) const {
  const auto same_id = [](const Timed& a, const Timed& b) { return a.record.dispatch == b.record.dispatch; };
  const auto same_launch = [](const Timed& a, const Timed& b) { return a.record.launch == b.record.launch; };
  sort_by(records, [](const Timed& it) {
    return std::tuple(it.record.dispatch, it.start, +it.record.launch, it.record.extent.begin());
  });
  // If the passes launched different kernels, only the clock tells where one ends.
  const bool by_time =
      !file_.is_wide() && std::ranges::adjacent_find(records, [&](const Timed& a, const Timed& b) {
                            return same_id(a, b) && !same_launch(a, b);
                          }) != records.end();
  if (by_time) std::ranges::stable_sort(records, {}, &Timed::start);

  std::vector<FoundPass> passes(1);
  boost::unordered_flat_set<std::uint32_t> ids_in_pass;
  std::size_t pass = 0;
  for (std::optional<Timed> last; !records.empty(); records.pop_front()) {
    Timed& next = records.front();
    const bool repeats = !file_.is_wide() && last && same_id(*last, next);
    next.record.continues = repeats && same_launch(*last, next) && last->start == next.start;
    if (!next.record.continues && !by_time) pass = repeats ? pass + 1 : 0;
    if (!next.record.continues && by_time && !ids_in_pass.insert(next.record.dispatch).second) {
      ids_in_pass = {next.record.dispatch};
      ++pass;
    }
    if (pass == passes.size()) passes.emplace_back();
    FoundPass& found = passes[pass];
    found.records.push_back(next.record);
    if (next.record.dispatch == found.records.front().dispatch) found.counters += next.counters;
    last = next;
  }
  for (FoundPass& found : passes) {
    if (by_time) std::ranges::stable_sort(found.records, {}, &Record::dispatch);
    found.records.shrink_to_fit();
  }
  return passes;
}

void PassBuilder::finish() {
  flush_values();
  file_.launches = launches_.values();
  if (!file_.is_wide()) file_.counters = name_long_counters(counter_names_, file_.input.plain_name());

  std::vector<std::uint32_t> order(timelines_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) {
    const auto [gpu_a, name_a] = processes_.values()[a];
    const auto [gpu_b, name_b] = processes_.values()[b];
    return gpu_a != gpu_b ? gpu_a < gpu_b : natural_less(process_names_[name_a], process_names_[name_b]);
  });
  // What recorded the same counters is no replay: it ran beside the others, in the same pass.
  std::map<std::uint64_t, std::size_t> pass_numbers;
  for (const std::uint32_t process : order) {
    for (FoundPass& found : split_into_passes(timelines_[process])) {
      const auto [entry, added] = pass_numbers.try_emplace(found.counters, file_.passes.size());
      if (added) {
        file_.passes.push_back({std::move(found.records)});
      } else {
        std::vector<Record>& records = file_.passes[entry->second].records;
        records.insert(records.end(), found.records.begin(), found.records.end());
      }
    }
  }
  note_bad_times();
}

void PassBuilder::note_bad_times() {
  if (rounded_times_ != 0) {
    file_.time_notes.push_back(
        fmt::format("{}: the timestamps of {} have lost their last digits, as in a spreadsheet, so they give "
                    "no durations",
                    file_.input.name(), count_of(rounded_times_, "dispatch")));
  }
  if (backward_times_ != 0) {
    file_.time_notes.push_back(fmt::format("{}: the end is before the start for {}; those times are left out",
                                           file_.input.name(), count_of(backward_times_, "dispatch")));
  }
}

}  // namespace ridge::amd
