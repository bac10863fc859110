#include "analysis/summary.h"

#include <algorithm>
#include <array>
#include <boost/container_hash/hash.hpp>
#include <limits>
#include <numeric>

#include "analysis/counter_stream.h"

namespace ridge {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
// Kernels are taken in rounds whose summaries fit in this. Each round reads only its own dispatches.
constexpr std::size_t kRoundBytes = std::size_t{48} << 20;
constexpr std::uint32_t kNotSampled = std::numeric_limits<std::uint32_t>::max();

struct Destination {
  std::uint32_t summary = 0;
  std::uint32_t sample = kNotSampled;
};

using StratumKey = std::pair<std::size_t, std::size_t>;  // Its pattern and shape.

// A batch, reduced to one run for each summary and stratum that occurs in it.
struct Reduced {
  struct Run {
    std::uint32_t summary;
    StratumKey key;
    std::size_t dispatches;
  };
  std::vector<Run> runs;
  std::vector<double> values;  // For each run: sums, lows, highs.
};

// One from each equal stretch of dispatches, at a scrambled place so that periodic programs are not aliased.
std::size_t sampled_dispatch(std::size_t sample, std::size_t samples, std::size_t dispatches) {
  const std::size_t begin = sample * dispatches / samples;
  const std::size_t end = (sample + 1) * dispatches / samples;
  return begin + (((sample * 0x9e3779b97f4a7c15) >> 33) % (end - begin));
}

// A kernel has only a few rows in a batch, so a loop over one column would be mostly overhead.
template <typename Reduce>
void in_groups(const ColumnBatch& values, std::span<const Program::Column> columns, const Reduce& reduce) {
  const auto data = [&](std::size_t i) { return values.column(columns[i]).data(); };
  std::size_t first = 0;
  for (; first + 4 <= columns.size(); first += 4)
    reduce(first, std::array{data(first), data(first + 1), data(first + 2), data(first + 3)});
  for (; first < columns.size(); ++first) reduce(first, std::array{data(first)});
}

class Summarizer {
 public:
  Summarizer(const Capture& capture, const MetricPlan& plan, const Watched& watched)
      : capture_(capture), plan_(plan), watched_(watched), destinations_(capture.dispatches.size()) {
    for (const MetricPlan::Input& input : plan.inputs()) inputs_.push_back(input.column);
  }

  std::size_t bytes_for(const Hotspot& hotspot) const {
    return sizeof(double) * (run_size() + (sample_size(hotspot) * watched_.sampled.size()));
  }

  std::vector<Summary> run(std::span<const Hotspot> hotspots, Progress& progress) {
    summaries_.clear();
    for (const Hotspot& hotspot : hotspots) open_summary(hotspot);
    // A batch should stay in cache, but it matters more that it has several rows of each kernel.
    const std::size_t columns = plan_.program().columns();
    const std::size_t rows = std::clamp<std::size_t>((std::size_t{64} << 10) / (columns + 1), 56, 1024);
    stream_counters<Reduced>(
        capture_, dispatches_of(hotspots), plan_.counter_columns(), {columns, rows}, progress,
        [this](CounterBatch<Reduced>& batch) { reduce(batch); },
        [this](const CounterBatch<Reduced>& batch) { merge(batch.result); });
    return std::move(summaries_);
  }

 private:
  static std::size_t sample_size(const Hotspot& hotspot) {
    return std::min(hotspot.dispatches.size(), kExactQuartileLimit);
  }
  std::size_t run_size() const { return inputs_.size() + (2 * watched_.ranged.size()); }

  void open_summary(const Hotspot& hotspot) {
    for (const DispatchIndex dispatch : hotspot.dispatches)
      destinations_[dispatch] = {static_cast<std::uint32_t>(summaries_.size())};
    Summary& summary = summaries_.emplace_back();
    summary.lows.assign(watched_.ranged.size(), kInfinity);
    summary.highs.assign(watched_.ranged.size(), -kInfinity);
    summary.sample_size = sample_size(hotspot);
    summary.samples.resize(summary.sample_size * watched_.sampled.size());
    for (std::uint32_t sample = 0; sample < summary.sample_size; ++sample) {
      destinations_[hotspot
                        .dispatches[sampled_dispatch(sample, summary.sample_size, hotspot.dispatches.size())]]
          .sample = sample;
    }
  }

  std::vector<StratumKey> find_strata(const CounterBatch<Reduced>& batch) const {
    std::vector<StratumKey> keys(batch.dispatches.size());
    for (const MetricPlan::Input& input : plan_.inputs()) {
      const std::span<const double> column = batch.values.column(input.column);
      if (!is_missing(std::reduce(column.begin(), column.end()))) continue;
      for (std::size_t row = 0; row < column.size(); ++row) {
        if (!is_missing(column[row])) continue;
        auto& [pattern, shape] = keys[row];
        boost::hash_combine(pattern, input.column + 1);
        if (input.kind != Meaning::kCounter || shape != 0) continue;
        const LaunchFacts& facts = capture_.launch_of(batch.dispatches[row]).facts;
        shape = boost::hash_value(std::pair(facts[LaunchFact::kGridSize], facts[LaunchFact::kWorkgroupSize]));
      }
    }
    return keys;
  }

  void reduce(CounterBatch<Reduced>& batch) {
    plan_.fill_facts(batch.dispatches, batch.values);
    plan_.program().run(batch.values);
    keep_samples(batch);

    const std::vector<StratumKey> strata = find_strata(batch);
    const auto key = [&](std::uint32_t row) {
      return std::pair(destinations_[batch.dispatches[row]].summary, strata[row]);
    };
    std::vector<std::uint32_t> rows(batch.dispatches.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::stable_sort(rows, {}, key);

    Reduced& reduced = batch.result;
    reduced.runs.clear();
    for (auto first = rows.begin(); first != rows.end();) {
      const auto last =
          std::find_if(first, rows.end(), [&](std::uint32_t row) { return key(row) != key(*first); });
      const std::size_t at = reduced.runs.size() * run_size();
      reduced.values.resize(std::max(reduced.values.size(), at + run_size()));
      reduce_rows(batch.values, {first, last}, reduced.values.data() + at);
      reduced.runs.push_back({key(*first).first, key(*first).second, static_cast<std::size_t>(last - first)});
      first = last;
    }
  }

  void reduce_rows(const ColumnBatch& values, std::span<const std::uint32_t> rows, double* out) const {
    double* const lows = out + inputs_.size();
    double* const highs = lows + watched_.ranged.size();
    in_groups(values, inputs_,
              [&]<std::size_t kSize>(std::size_t first, const std::array<const double*, kSize>& columns) {
                std::array<double, kSize> sum{};
                for (const std::uint32_t row : rows) {
                  for (std::size_t i = 0; i < kSize; ++i) sum[i] += columns[i][row];
                }
                for (std::size_t i = 0; i < kSize; ++i) out[first + i] = sum[i];
              });
    in_groups(values, watched_.ranged,
              [&]<std::size_t kSize>(std::size_t first, const std::array<const double*, kSize>& columns) {
                std::array<double, kSize> low{};
                std::array<double, kSize> high{};
                low.fill(kInfinity);
                high.fill(-kInfinity);
                for (const std::uint32_t row : rows) {
                  for (std::size_t i = 0; i < kSize; ++i) {
                    low[i] =
                        std::min(low[i], columns[i][row]);  // In this order, a missing value is passed over.
                    high[i] = std::max(high[i], columns[i][row]);
                  }
                }
                for (std::size_t i = 0; i < kSize; ++i)
                  std::tie(lows[first + i], highs[first + i]) = std::pair(low[i], high[i]);
              });
  }

  // Each sample has a place of its own, so threads need no lock.
  void keep_samples(const CounterBatch<Reduced>& batch) {
    for (std::size_t row = 0; row < batch.dispatches.size(); ++row) {
      const auto [index, sample] = destinations_[batch.dispatches[row]];
      if (sample == kNotSampled) continue;
      Summary& summary = summaries_[index];
      for (std::size_t slot = 0; slot < watched_.sampled.size(); ++slot) {
        summary.samples[(slot * summary.sample_size) + sample] = batch.values.at(watched_.sampled[slot], row);
      }
    }
  }

  void merge(const Reduced& reduced) {
    const double* next = reduced.values.data();
    const auto merge_into = [&](std::vector<double>& totals, auto combine) {
      std::transform(totals.begin(), totals.end(), next, totals.begin(), combine);
      next += totals.size();
    };
    for (const Reduced::Run& run : reduced.runs) {
      Summary& summary = summaries_[run.summary];
      auto stratum = std::ranges::find(summary.strata, run.key,
                                       [](const Stratum& it) { return StratumKey(it.pattern, it.shape); });
      if (stratum == summary.strata.end())
        stratum = summary.strata.insert(
            stratum, {run.key.first, run.key.second, 0, std::vector<double>(inputs_.size())});
      stratum->dispatches += run.dispatches;
      merge_into(stratum->sums, std::plus());
      merge_into(summary.lows, [](double a, double b) { return std::min(a, b); });
      merge_into(summary.highs, [](double a, double b) { return std::max(a, b); });
    }
  }

  const Capture& capture_;
  const MetricPlan& plan_;
  const Watched& watched_;
  std::vector<Program::Column> inputs_;
  std::vector<Destination> destinations_;  // By dispatch.
  std::vector<Summary> summaries_;
};

}  // namespace

void summarize(const Capture& capture, const MetricPlan& plan, const Watched& watched,
               std::span<const Hotspot> hotspots, const std::function<void(std::span<const Summary>)>& use) {
  Summarizer summarizer(capture, plan, watched);
  while (!hotspots.empty()) {
    std::size_t count = 0;
    std::size_t dispatches = 0;
    for (std::size_t bytes = 0; count < hotspots.size() && bytes < kRoundBytes; ++count) {
      bytes += summarizer.bytes_for(hotspots[count]);
      dispatches += hotspots[count].dispatches.size();
    }
    std::vector<Summary> summaries;
    {
      Progress progress("Analyzing", dispatches);
      summaries = summarizer.run(hotspots.first(count), progress);
    }
    use(summaries);
    hotspots = hotspots.subspan(count);
  }
}

}  // namespace ridge
