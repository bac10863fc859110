// What -k, -d, --gpu-id, --rank and --range mean, in every command. An empty list selects everything.
#pragma once

#include <string>
#include <vector>

#include "analysis/hotspots.h"

namespace ridge {

struct Selection {
  std::vector<std::string> kernels;     // Hotspot numbers, names or globs.
  std::vector<std::string> ranges;      // Names or globs of marker ranges, at any depth.
  std::vector<std::string> dispatches;  // This and the rest: "5", "3-7", "3:7", "5-" or ">4", with commas.
  std::vector<std::string> gpu_ids;
  std::vector<std::string> ranks;
};

// Never empty: what selects nothing throws a UsageError that says what there is.
std::vector<Hotspot> select_hotspots(const Capture& capture, const Selection& selection);

}  // namespace ridge
