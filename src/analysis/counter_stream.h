// Streams the counters of chosen dispatches through all cores in batches, in an order that never varies.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "base/pipeline.h"
#include "base/progress.h"
#include "model/capture.h"

namespace ridge {

template <typename Result>
struct CounterBatch {
  std::span<const DispatchIndex> dispatches;
  ColumnBatch values;
  Result result;  // Reused from batch to batch.
};

struct BatchShape {
  std::size_t columns;
  std::size_t rows;
};

// Reads `wanted` into batches. `work` runs on many batches at once; `consume` gets them in order.
template <typename Result, typename Work, typename Consume>
void stream_counters(const Capture& capture, std::span<const DispatchIndex> dispatches,
                     std::span<const CounterColumn> wanted, BatchShape shape, Progress& progress,
                     const Work& work, const Consume& consume) {
  const CounterReader read = capture.counter_source(wanted);
  run_pipeline<CounterBatch<Result>>(
      [&](CounterBatch<Result>& batch) {
        batch.dispatches = dispatches.first(std::min(shape.rows, dispatches.size()));
        dispatches = dispatches.subspan(batch.dispatches.size());
        return !batch.dispatches.empty();
      },
      [&](CounterBatch<Result>& batch) {
        batch.values.reset(shape.columns, batch.dispatches.size());
        read(batch.dispatches, batch.values);
        work(batch);
      },
      [&](CounterBatch<Result>& batch) {
        consume(batch);
        progress.advance(batch.dispatches.size());
      });
}

}  // namespace ridge
