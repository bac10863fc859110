#include "import/nvidia/recording.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "import/nvidia/units.h"

namespace ridge::nvidia {
namespace {

// "void fill<float>(float *)" is "void fill".
std::string brief_name(std::string_view kernel) {
  return quoted_excerpt(kernel.substr(0, kernel.find_first_of("<(")), 60);
}

}  // namespace

void Result::reset(std::uint64_t new_id) {
  totals.clear();
  *this = {.id = new_id, .totals = std::move(totals)};
}

Recorder::Recorder(const InputFile& file, Shape shape, Spool* spool)
    : recording_{.file = file, .shape = shape}, spool_(spool) {}

std::uint32_t Recorder::add_counter(Counter counter, double rounding) {
  const std::uint32_t index = stored_names_.intern(counter.stored_name);
  if (index == roles_.size()) {
    roles_.push_back(LaunchMetrics::role_of(counter.name));
    recording_.counters.push_back(std::move(counter));
    recording_.rounding.push_back(0);
  }
  recording_.rounding[index] = std::max(recording_.rounding[index], rounding);
  if (roles_[index] == LaunchMetrics::kDuration) {
    recording_.duration_rounding = std::max(recording_.duration_rounding, rounding);
  }
  return index;
}

void Recorder::add(const Result& result) {
  LaunchMetrics metrics = result.launch;
  bool was_timed = false;
  for (const Reading& total : result.totals) {
    const LaunchMetrics::Role role = roles_[total.counter];
    if (role == LaunchMetrics::kNone) continue;
    if (std::isfinite(total.value) && total.value >= 0) metrics.offer(role, total.value);
    // The oldest reports give the grid of a result in threads, but this metric in blocks.
    if (role == LaunchMetrics::kBlocks && total.value > 0) metrics.replace(role, total.value);
    was_timed = was_timed || role == LaunchMetrics::kDuration;
  }
  if (was_timed && is_missing(metrics.duration_ns())) {
    failures_.push_back(fmt::format("{} ({})", result.id, brief_name(result.kernel)));
  }

  const auto [ranges, is_new] = range_ids_.try_emplace(result.ranges, range_ids_.size());
  if (is_new) recording_.ranges.push_back(result.ranges);
  const std::uint32_t launch = launches_.intern({
      .kernel = recording_.kernels.intern(result.kernel),
      .device = devices_.intern({metrics.device_values(), models_.intern(result.device_name)}),
      .gpu_id = metrics.gpu_id(),
      .facts = metrics.facts(),
      .ranges = ranges->second,
  });
  if (recording_.entries.empty()) recording_.first_totals = result.totals;
  recording_.entries.push_back(
      {{result.id, std::round(metrics.duration_ns()), launch}, spool_totals(result.totals)});
}

Extent Recorder::spool_totals(const std::vector<Reading>& totals) {
  if (spool_ == nullptr) return {};
  packed_.resize(std::max(packed_.size(), totals.size() * kMaxPackedBytes));
  char* end = packed_.data();
  for (const Reading& total : totals) {
    if (std::isfinite(total.value)) end = pack(total, end);
  }
  const std::string_view bytes(packed_.data(), end);
  return {spool_->append(bytes), bytes.size()};
}

void Recorder::keep_instances(std::vector<Instance> instances) {
  recording_.instances = [kept = std::move(instances)](DispatchIndex) { return kept; };
}

void Recorder::note(std::string_view text) {
  recording_.notes.push_back(fmt::format("{}: {}", recording_.file.name(), text));
}

Recording Recorder::finish() && {
  std::vector<Recording::Entry>& entries = recording_.entries;
  if (entries.empty()) {
    if (recording_.notes.empty()) note("it holds no kernel; check that the program launched one");
    throw InputError("{}", recording_.notes.front());
  }
  const auto id_of = [](const Recording::Entry& entry) { return entry.dispatch.id; };
  std::ranges::sort(entries, {}, id_of);
  if (const auto twice = std::ranges::adjacent_find(entries, {}, id_of); twice != entries.end()) {
    throw InputError(
        "{}: ID {} occurs in two places; give each run a file of its own, with its rows sorted by ID",
        recording_.file.name(), twice->dispatch.id);
  }
  if (!failures_.empty()) {
    note(fmt::format("profiling failed for dispatch {}, whose time and counters are missing",
                     list_some(failures_, 3)));
  }
  for (const DeviceKey& key : devices_.values()) {
    const std::string& model = models_[static_cast<std::uint32_t>(key.model)];
    recording_.devices.push_back(describe_device(key.values, printable(model)));
  }
  recording_.launches = launches_.values();
  return std::move(recording_);
}

Counter metric_counter(std::string_view name) {
  const std::string text = printable(name);
  constexpr auto kSetup = std::to_array<std::string_view>(
      {"device__", "launch__", "profiler__", "numa__", "nvlink__", "c2clink__"});
  return {.stored_name = text,
          .name = text,
          .unit = unit_of_metric(name),
          .is_setup =
              std::ranges::any_of(kSetup, [&](std::string_view prefix) { return name.starts_with(prefix); })};
}

}  // namespace ridge::nvidia
