// Recorded specifications are often wrong or absent. This settles them against the chip table and the
// counters.
#pragma once

#include <span>
#include <string>

#include "analysis/hotspots.h"
#include "catalog/catalog.h"

namespace ridge {

// Reads --specs-correction: "num_xcd:8,max_sclk:2100", and gpu_arch or gpu_model. Throws UsageError.
Device parse_spec_corrections(const Catalog& catalog, std::span<const std::string> texts);

// An example of the option that does so, for a capture that does not name its GPU.
std::string how_to_name_gpu(const Catalog& catalog);

// The one kind of GPU that the hotspots ran on; `corrections` win over everything. Says in `notes` what it
// changed. Throws UsageError if they ran on different kinds.
Device settle_device(const Catalog& catalog, const Capture& capture, std::span<const Hotspot> hotspots,
                     const Device& corrections, Notes& notes);

}  // namespace ridge
