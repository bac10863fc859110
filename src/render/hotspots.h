// Hotspots and the list of dispatches.
#pragma once

#include <span>
#include <string>

#include "analysis/hotspots.h"
#include "render/page.h"
#include "render/records.h"

namespace ridge {

// The whole output of `stats`.
void render_stats(Output& output, const Style& style, std::span<const Hotspot> hotspots, const Notes& notes);

// The whole output of `analyze --list-stats`.
void render_dispatch_list(Output& output, const Style& style, const Capture& capture,
                          std::span<const Hotspot> hotspots, const Notes& notes);

void draw_hotspots(Page& page, std::span<const Hotspot> hotspots);
// The JSON fields of a kernel.
std::string hotspot_fields(const RecordEncoder& encoder, const Hotspot& hotspot);
const std::string& display_name(const Hotspot& hotspot, const Style& style);
std::string kernel_heading(const Hotspot& hotspot, const Style& style);

}  // namespace ridge
