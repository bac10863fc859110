// The steps that commands share.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "cli/arguments.h"
#include "import/importer.h"

namespace ridge::cli {

// The built-in catalog with the user's own metric files.
Catalog load_catalog(const Arguments& arguments);

struct Selected {
  Capture capture;
  std::vector<Hotspot> hotspots;
};
Selected open_and_select(const Arguments& arguments, const ImportOptions& options);

// The hotspots that get metrics: one pool, the first few in text, or all.
std::vector<Hotspot> hotspots_to_detail(const Arguments& arguments, const Selected& selected);

// Has `render` write the result where the user wants it, and prints the notes.
void deliver(const Arguments& arguments, const Notes& notes, const std::function<void(Output&)>& render);

}  // namespace ridge::cli
