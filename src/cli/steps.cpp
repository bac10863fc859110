#include "cli/steps.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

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

Catalog load_catalog(const Arguments& arguments) {
  std::vector<std::string> files = configured_metric_files();
  for (const std::string& file : arguments.metric_files) {
    if (is_same_file(file, arguments.output))
      throw UsageError("-o {} would overwrite an input", arguments.output);
    if (std::ranges::none_of(files, [&](const std::string& known) { return is_same_file(known, file); }))
      files.push_back(file);
  }
  Catalog catalog = builtin_catalog();
  add_user_metrics(catalog, files);
  return catalog;
}

Selected open_and_select(const Arguments& arguments, const ImportOptions& options) {
  Selected selected{open_capture(arguments.paths, options), {}};
  const auto is_output = [&](const fs::path& file) { return is_same_file(file, arguments.output); };
  if (!arguments.output.empty() && std::ranges::any_of(selected.capture.files, is_output)) {
    throw UsageError("-o {} would overwrite an input", arguments.output);
  }
  selected.hotspots = select_hotspots(selected.capture, arguments.selection);
  note_untimed_dispatches(selected);
  return selected;
}

std::vector<Hotspot> hotspots_to_detail(const Arguments& arguments, const Selected& selected) {
  if (arguments.pool) return {pool_hotspots(selected.capture, selected.hotspots)};
  const std::size_t limit =
      arguments.style.is_for_people() ? arguments.max_kernels : selected.hotspots.size();
  const std::span<const Hotspot> first =
      std::span(selected.hotspots).first(std::min(limit, selected.hotspots.size()));
  return {first.begin(), first.end()};
}

void deliver(const Arguments& arguments, const Notes& notes, const std::function<void(Output&)>& render) {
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
}

}  // namespace ridge::cli
