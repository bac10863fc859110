#include "import/amd/pass_builder.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "base/error.h"
#include "base/text.h"

namespace ridge::amd {
namespace {

constexpr std::size_t kFlushBytes = std::size_t{256} << 10;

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
  if (spool_ != nullptr) awaiting_offset_.push_back(&current_->records.back().record);
}

void PassBuilder::add_value(const Reading& reading) {
  if (reading.counter >= current_->has_counter.size()) current_->has_counter.resize(counter_names_.size());
  current_->has_counter[reading.counter] = true;
  if (spool_ == nullptr || is_missing(reading.value)) return;
  if (packed_size_ + kMaxPackedBytes > packed_.size()) packed_.resize((packed_.size() * 2) + 4096);
  packed_size_ = static_cast<std::size_t>(pack(reading, &packed_[packed_size_]) - packed_.data());
}

PassBuilder::Process& PassBuilder::add(const Sighting& sighting, Extent extent) {
  const std::uint32_t process = process_names_.intern(sighting.process);
  if (process == processes_.size()) processes_.emplace_back();
  const std::uint32_t launch =
      launches_.intern({file_.kernels.intern(sighting.kernel), process, sighting.gpu_id, sighting.facts});
  processes_[process].records.push_back(
      {{extent, duration_of(sighting), sighting.id, launch}, sighting.start.whole});
  return processes_[process];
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
std::vector<Pass> PassBuilder::split_into_passes(Process& process) const {
  std::deque<Timed>& records = process.records;
  const auto by_id = [](const Record& record) { return std::pair(record.dispatch, record.extent.begin()); };
  const auto same_id = [](const Timed& a, const Timed& b) { return a.record.dispatch == b.record.dispatch; };
  const auto ids_disagree = [&](const Timed& a, const Timed& b) {
    return same_id(a, b) && a.record.launch != b.record.launch;
  };

  bool by_time = false;
  if (!file_.is_wide()) {
    sort_by(records, [](const Timed& t) { return std::tuple(t.record.dispatch, t.start, t.record.launch); });
    // If the passes launched different kernels, only the clock tells where one ends.
    by_time = std::ranges::adjacent_find(records, ids_disagree) != records.end();
    if (by_time)
      sort_by(records,
              [](const Timed& t) { return std::tuple(t.start, t.record.dispatch, t.record.launch); });
  }

  std::vector<Pass> passes(1);
  boost::unordered_flat_set<std::uint32_t> ids_in_pass;
  std::size_t pass = 0;
  for (std::optional<Timed> last; !records.empty(); records.pop_front()) {
    const Timed& next = records.front();
    const bool continues = last && file_.continues(last->record, next.record) && last->start == next.start;
    if (by_time && !continues && !ids_in_pass.insert(next.record.dispatch).second) {
      ids_in_pass = {next.record.dispatch};
      ++pass;
    } else if (!by_time && !continues && !file_.is_wide()) {
      pass = last && same_id(*last, next) ? pass + 1 : 0;
    }
    if (pass == passes.size()) passes.emplace_back();
    passes[pass].records.push_back(next.record);
    last = next;
  }
  for (Pass& each : passes) sort_by(each.records, by_id);
  return passes;
}

std::string PassBuilder::counter_set_of(const Process& process) const {
  std::set<std::string_view> names;
  std::string_view last;
  for (const FileCounter& counter : file_.counters) {
    const bool present =
        counter.position < process.has_counter.size() && process.has_counter[counter.position];
    if ((present || file_.is_wide()) && counter.counter.name != last)
      names.insert(last = counter.counter.name);
  }
  std::string set;
  for (const std::string_view name : names) (set += name) += ' ';
  return set;
}

void PassBuilder::finish() {
  flush_values();
  file_.launches = launches_.values();
  if (!file_.is_wide()) file_.counters = name_long_counters(counter_names_, file_.input.plain_name());

  std::vector<std::uint32_t> order(processes_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, natural_less,
                    [&](std::uint32_t id) -> const std::string& { return process_names_[id]; });
  // Processes that recorded the same counters ran side by side, and make up one pass.
  std::map<std::pair<std::string, std::size_t>, std::size_t> pass_numbers;
  for (const std::uint32_t process : order) {
    const std::string counter_set = counter_set_of(processes_[process]);
    std::vector<Pass> passes = split_into_passes(processes_[process]);
    for (std::size_t i = 0; i < passes.size(); ++i) {
      const auto [entry, added] = pass_numbers.try_emplace({counter_set, i}, file_.passes.size());
      if (added) {
        passes[i].records.shrink_to_fit();
        file_.passes.push_back({std::move(passes[i].records), counter_set + std::to_string(i)});
      } else {
        std::vector<Record>& records = file_.passes[entry->second].records;
        records.insert(records.end(), passes[i].records.begin(), passes[i].records.end());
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
