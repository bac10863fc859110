#include "cli/steps.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "analysis/device_check.h"
#include "base/error.h"
#include "base/text.h"
#include "catalog/catalog_file.h"

namespace ridge::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> configured_metric_files() {
  const char* const config = std::getenv("XDG_CONFIG_HOME");
  const char* const home = std::getenv("HOME");
  if ((config == nullptr || *config == '\0') && home == nullptr) return {};
  const fs::path folder =
      config != nullptr && *config != '\0' ? fs::path(config) : fs::path(home) / ".config";
  std::vector<std::string> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "ridge/metrics", ignored)) {
    if (entry.path().extension() == ".toml") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

// Leaves the catalog as it was if the file does not suit it.
std::optional<InputError> try_to_add(Catalog& catalog, const std::string& file) {
  try {
    Catalog extended = catalog;
    add_user_metrics(extended, {&file, 1});
    catalog = std::move(extended);
    return std::nullopt;
  } catch (const InputError& error) {
    return error;
  }
}

void note_untimed_dispatches(Selected& selected) {
  std::size_t untimed = 0;
  for (const Hotspot& hotspot : selected.hotspots) {
    for (const DispatchIndex dispatch : hotspot.dispatches)
      untimed += selected.capture.dispatches[dispatch].duration_ns > 0 ? 0 : 1;
  }
  if (untimed == 0) return;
  selected.capture.notes.push_back(
      fmt::format("the duration is zero or was not recorded for {}, which add{} nothing to total times",
                  count_of(untimed, "dispatch"), untimed == 1 ? "s" : ""));
}

}  // namespace

const BuiltinCatalog& builtin_for_vendor(std::string_view vendor) {
  return *std::ranges::find(builtin_catalogs(), vendor, &BuiltinCatalog::vendor);
}

const BuiltinCatalog& builtin_for_chip(std::string_view chip) {
  std::vector<std::string> names;
  for (const BuiltinCatalog& builtin : builtin_catalogs()) {
    const Catalog catalog = builtin.load();
    if (catalog.find_chip(chip)) return builtin;
    names.push_back(catalog.chip_names());
  }
  throw UsageError("there are no metrics for chip {}; there are for {}", quoted_excerpt(chip),
                   list_some(names, names.size()));
}

Catalog load_catalog(const BuiltinCatalog& builtin, const Arguments& arguments, Notes& notes) {
  std::vector<std::string> files = configured_metric_files();
  for (const std::string& file : arguments.metric_files) {
    refuse_to_overwrite(arguments, file);
    if (std::ranges::none_of(files, [&](const std::string& known) { return is_same_file(known, file); }))
      files.push_back(file);
  }
  Catalog catalog = builtin.load();
  for (const std::string& file : files) {
    const std::optional<InputError> error = try_to_add(catalog, file);
    if (!error) continue;
    const auto suits = [&](const BuiltinCatalog& other) {
      if (&other == &builtin) return false;
      Catalog others = other.load();
      return std::ranges::any_of(
          files, [&](const std::string& it) { return !try_to_add(others, it) && it == file; });
    };
    if (std::ranges::none_of(builtin_catalogs(), suits)) throw InputError(*error);
    if (std::ranges::count(arguments.metric_files, file) != 0)
      notes.push_back(fmt::format("{} is for another vendor's GPUs, and was not used", file));
  }
  return catalog;
}

Style style_for(const Catalog& catalog, const Arguments& arguments) {
  Style style = arguments.style;
  style.unit_words = catalog.unit_words;
  return style;
}

void refuse_to_overwrite(const Arguments& arguments, const fs::path& input) {
  if (!arguments.output.empty() && is_same_file(input, arguments.output))
    throw UsageError("-o {} would overwrite an input", arguments.output);
}

Selected open_and_select(const Arguments& arguments, const ImportOptions& options) {
  Selected selected{open_capture(arguments.paths, options), {}};
  for (const fs::path& file : selected.capture.files) refuse_to_overwrite(arguments, file);
  selected.hotspots = select_hotspots(selected.capture, arguments.selection);
  note_untimed_dispatches(selected);
  return selected;
}

Device device_for(const Catalog& catalog, const Arguments& arguments, Selected& selected) {
  return settle_device(catalog, selected.capture, selected.hotspots,
                       parse_spec_corrections(catalog, arguments.spec_corrections), selected.capture.notes);
}

std::vector<Hotspot> hotspots_to_detail(const Arguments& arguments, const Selected& selected) {
  if (arguments.pool) return {pool_hotspots(selected.capture, selected.hotspots)};
  const std::size_t limit =
      arguments.style.is_for_people() ? arguments.max_kernels : selected.hotspots.size();
  const std::span<const Hotspot> first =
      std::span(selected.hotspots).first(std::min(limit, selected.hotspots.size()));
  return {first.begin(), first.end()};
}

ExitStatus deliver(const Arguments& arguments, const Notes& notes,
                   const std::function<void(Output&)>& render) {
  // Thousands of ranks can each have something to say. JSON has it all.
  constexpr std::size_t kMaxNotes = 20;
  FileOutput output(arguments.output);
  render(output);
  output.commit();
  // Last, so that they are on the screen when a long report ends, and a failure is one line alone.
  for (std::size_t i = 0; i < std::min(notes.size(), kMaxNotes); ++i)
    fmt::print(stderr, "note: {}\n", printable(notes[i]));
  if (notes.size() > kMaxNotes)
    fmt::print(stderr, "note: and {} more, which --format json lists\n", notes.size() - kMaxNotes);
  return ExitStatus::kDone;
}

}  // namespace ridge::cli
