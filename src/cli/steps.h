// The steps that commands share.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "catalog/builtin.h"
#include "cli/arguments.h"
#include "import/importer.h"

namespace ridge::cli {

const BuiltinCatalog& builtin_for_vendor(std::string_view vendor);
// Throws a UsageError that lists the chips of all vendors.
const BuiltinCatalog& builtin_for_chip(std::string_view chip);

// With the user's own metric files, less those that are for another vendor.
Catalog load_catalog(const BuiltinCatalog& builtin, const Arguments& arguments, Notes& notes);

// The style that was asked for, in the words of the catalog's vendor.
Style style_for(const Catalog& catalog, const Arguments& arguments);

// Throws UsageError if -o names `input`.
void refuse_to_overwrite(const Arguments& arguments, const std::filesystem::path& input);

struct Selected {
  Capture capture;
  std::vector<Hotspot> hotspots;
};
Selected open_and_select(const Arguments& arguments, const ImportOptions& options);

// The GPU that the selection ran on, with --specs-correction applied. Adds to the capture's notes.
Device device_for(const Catalog& catalog, const Arguments& arguments, Selected& selected);

// The hotspots that get metrics: one pool, the first few in text, or all.
std::vector<Hotspot> hotspots_to_detail(const Arguments& arguments, const Selected& selected);

// Has `render` write the result where the user wants it, and prints the notes. Returns kDone.
ExitStatus deliver(const Arguments& arguments, const Notes& notes,
                   const std::function<void(Output&)>& render);

}  // namespace ridge::cli
