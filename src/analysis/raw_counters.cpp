#include "analysis/raw_counters.h"

#include "analysis/counter_stream.h"
#include "base/error.h"
#include "base/text.h"
#include "formula/unit.h"

namespace ridge {

std::vector<RawCounter> choose_raw_counters(const Capture& capture, const Catalog& catalog,
                                            std::span<const std::string> globs) {
  std::vector<RawCounter> chosen;
  std::vector<bool> used(globs.size());
  for (std::uint32_t index = 0; index < capture.counters.size(); ++index) {
    const Counter& counter = capture.counters[index];
    bool wanted = globs.empty();
    for (std::size_t i = 0; i < globs.size(); ++i) {
      const bool same = equals_ignoring_case(globs[i], counter.stored_name);
      if (same || glob_matches(to_upper(globs[i]), to_upper(counter.stored_name))) used[i] = wanted = true;
    }
    if (!wanted || counter.stored_name.empty()) continue;
    const auto known = catalog.counters.find(counter.name);
    chosen.push_back({index, counter.stored_name,
                      known != catalog.counters.end() && counter.unit.empty() ? unit_label(known->second.unit)
                                                                              : counter.unit});
  }
  for (std::size_t i = 0; i < globs.size(); ++i) {
    if (!used[i])
      throw UsageError("--counter {} matches none of the capture's counters", quoted_excerpt(globs[i]));
  }
  return chosen;
}

std::vector<std::pair<const RawCounter*, Instance>> raw_instances(const Capture& capture,
                                                                  DispatchIndex dispatch,
                                                                  std::span<const RawCounter> counters) {
  std::vector<std::pair<const RawCounter*, Instance>> chosen;
  for (Instance& instance : capture.instance_source(dispatch)) {
    const auto counter = std::ranges::lower_bound(counters, instance.counter, {}, &RawCounter::counter);
    if (counter != counters.end() && counter->counter == instance.counter && !is_missing(instance.value))
      chosen.emplace_back(&*counter, std::move(instance));
  }
  return chosen;
}

void stream_raw_counters(
    const Capture& capture, std::span<const DispatchIndex> dispatches, std::span<const RawCounter> counters,
    const std::function<void(std::span<const DispatchIndex>, const ColumnBatch&, std::string&)>& format,
    const std::function<void(std::string_view)>& emit) {
  std::vector<CounterColumn> wanted;
  for (const RawCounter& counter : counters)
    wanted.push_back({counter.counter, static_cast<std::uint32_t>(wanted.size())});
  // The text for a value may repeat the kernel's name. A batch's text should stay near a megabyte.
  const std::size_t longest_name = std::ranges::max_element(capture.kernels, {}, &std::string::size)->size();
  const std::size_t rows =
      std::clamp<std::size_t>((std::size_t{1} << 20) / ((wanted.size() + 1) * (longest_name + 64)), 1, 1024);
  Progress progress("Writing", dispatches.size());
  stream_counters<std::string>(
      capture, dispatches, wanted, {wanted.size(), rows}, progress,
      [&](CounterBatch<std::string>& batch) {
        batch.result.clear();
        format(batch.dispatches, batch.values, batch.result);
      },
      [&](const CounterBatch<std::string>& batch) { emit(batch.result); });
}

}  // namespace ridge
