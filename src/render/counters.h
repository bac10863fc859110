// The output of `counters`. Values are never rounded, in any format.
#pragma once

#include <span>

#include "analysis/hotspots.h"
#include "analysis/raw_counters.h"
#include "render/output.h"

namespace ridge {

void render_counters(Output& output, const Style& style, const Capture& capture,
                     std::span<const Hotspot> hotspots, std::span<const RawCounter> counters,
                     const Notes& notes);

// The parts of those totals. The capture must have an instance source.
void render_instances(Output& output, const Style& style, const Capture& capture,
                      std::span<const Hotspot> hotspots, std::span<const RawCounter> counters,
                      const Notes& notes);

}  // namespace ridge
