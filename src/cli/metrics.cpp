#include <algorithm>

#include "analysis/device_check.h"
#include "analysis/explanation.h"
#include "analysis/table_choice.h"
#include "base/error.h"
#include "cli/commands.h"
#include "cli/steps.h"
#include "import/counter_list.h"
#include "render/catalog.h"
#include "render/name_check.h"

namespace ridge::cli {

namespace {

// Without a chip, the first vendor that has the metric is taken.
ExitStatus show_definition(const Arguments& arguments) {
  const std::span<const BuiltinCatalog> vendors =
      arguments.arch.empty() ? builtin_catalogs() : std::span(&builtin_for_chip(arguments.arch), 1);
  Notes notes;
  Catalog catalog = load_catalog(vendors.front(), arguments, notes);
  for (const BuiltinCatalog& vendor : vendors.subspan(1)) {
    if (catalog.find_metric(arguments.key) != nullptr) break;
    Notes others;
    if (Catalog other = load_catalog(vendor, arguments, others);
        other.find_metric(arguments.key) != nullptr) {
      catalog = std::move(other);
      notes = others;
    }
  }
  const Explanation explanation = explain_metric(catalog, arguments.key, catalog.find_chip(arguments.arch));
  return deliver(arguments, notes, [&](Output& output) {
    render_explanation(output, style_for(catalog, arguments), explanation, notes);
  });
}

}  // namespace

ExitStatus list_metrics(const Arguments& arguments) {
  Notes notes;
  const Catalog catalog =
      load_catalog(arguments.arch.empty() ? builtin_catalogs().front() : builtin_for_chip(arguments.arch),
                   arguments, notes);
  const ChipIndex chip = catalog.find_chip(arguments.arch).value_or(catalog.chips.size() - 1);
  if (arguments.arch.empty())
    notes.push_back(
        fmt::format("these are the metrics of {}; --arch chooses another chip", catalog.chips[chip].name));
  const std::vector<MetricTable> tables = TableChoice(catalog, arguments.blocks).tables_on(chip);
  return deliver(arguments, notes,
                 [&](Output& output) { render_metric_list(output, arguments.style, catalog, tables); });
}

ExitStatus check_metrics(const Arguments& arguments) {
  const BuiltinCatalog& builtin = builtin_for_chip(arguments.arch);
  const Catalog catalog = builtin.load();
  refuse_to_overwrite(arguments, arguments.paths.front());
  const std::vector<CheckedName> names =
      check_names(catalog, KnownNames(catalog, builtin.known_names), require_chip(catalog, arguments.arch),
                  read_counter_list(arguments.paths.front()));
  deliver(arguments, {},
          [&](Output& output) { render_name_check(output, arguments.style, arguments.arch, names); });
  return std::ranges::all_of(names, &CheckedName::is_known) ? ExitStatus::kDone : ExitStatus::kCheckFailed;
}

ExitStatus show_metric(const Arguments& arguments) {
  if (arguments.paths.empty()) return show_definition(arguments);
  if (!arguments.arch.empty()) {
    throw UsageError(
        "--arch is for use without a PATH; --specs-correction gpu_arch:{} overrides a capture's chip",
        arguments.arch);
  }
  Selected selected = open_and_select(arguments, {});
  Notes& notes = selected.capture.notes;
  const Catalog catalog = load_catalog(builtin_for_vendor(selected.capture.vendor), arguments, notes);
  const Device device = device_for(catalog, arguments, selected);
  if (device.chip.empty())
    throw UsageError("the capture does not name its GPU; give it, as in {}", how_to_name_gpu(catalog));
  Explanation explanation = explain_metric(catalog, arguments.key, require_chip(catalog, device.chip));

  const std::vector<Hotspot> detailed = hotspots_to_detail(arguments, selected);
  if (!arguments.pool && detailed.size() != selected.hotspots.size()) {
    notes.push_back(fmt::format("showing the first {} of {} kernels; choose with -k", detailed.size(),
                                selected.hotspots.size()));
  }
  add_values(explanation, catalog, selected.capture, device, detailed, arguments.normalization);
  return deliver(arguments, notes, [&](Output& output) {
    render_explanation(output, style_for(catalog, arguments), explanation, notes);
  });
}

}  // namespace ridge::cli
