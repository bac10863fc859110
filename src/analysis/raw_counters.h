// The counter values that a capture stores, unchanged.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/catalog.h"
#include "model/capture.h"

namespace ridge {

struct RawCounter {
  std::uint32_t counter;  // Index into Capture::counters.
  std::string_view name;  // As stored.
  std::string unit;       // Empty if the catalog does not know the counter.
};

// Those whose stored name matches any of `globs`, or all. Throws UsageError if a glob matches nothing.
std::vector<RawCounter> choose_raw_counters(const Capture& capture, const Catalog& catalog,
                                            std::span<const std::string> globs);

// The instances of those counters in one dispatch.
std::vector<std::pair<const RawCounter*, Instance>> raw_instances(const Capture& capture,
                                                                  DispatchIndex dispatch,
                                                                  std::span<const RawCounter> counters);

// Column i of the batch is counter i. `format` runs on many batches at once, and `emit` gets its texts in
// order.
void stream_raw_counters(
    const Capture& capture, std::span<const DispatchIndex> dispatches, std::span<const RawCounter> counters,
    const std::function<void(std::span<const DispatchIndex>, const ColumnBatch&, std::string&)>& format,
    const std::function<void(std::string_view)>& emit);

}  // namespace ridge
