#include "analysis/device_check.h"
#include "analysis/explanation.h"
#include "analysis/table_choice.h"
#include "base/error.h"
#include "cli/commands.h"
#include "cli/steps.h"
#include "render/catalog.h"

namespace ridge::cli {

void list_metrics(const Arguments& arguments) {
  const Catalog catalog = load_catalog(arguments);
  const ChipIndex chip =
      arguments.arch.empty() ? catalog.chips.size() - 1 : require_chip(catalog, arguments.arch);
  const std::vector<MetricTable> tables = TableChoice(catalog, arguments.blocks).tables_on(chip);
  Notes notes;
  if (arguments.arch.empty())
    notes.push_back(fmt::format("these are the metrics of {}; --arch takes {}", catalog.chips[chip].name,
                                catalog.chip_names()));
  deliver(arguments, notes,
          [&](Output& output) { render_metric_list(output, arguments.style, catalog, tables); });
}

void show_metric(const Arguments& arguments) {
  const Catalog catalog = load_catalog(arguments);
  if (arguments.paths.empty()) {
    const auto chip =
        arguments.arch.empty() ? std::nullopt : std::optional(require_chip(catalog, arguments.arch));
    const Explanation explanation = explain_metric(catalog, arguments.key, chip);
    deliver(arguments, {},
            [&](Output& output) { render_explanation(output, arguments.style, explanation, {}); });
    return;
  }
  if (!arguments.arch.empty())
    throw UsageError(
        "--arch is for use without a PATH; --specs-correction gpu_arch:{} overrides a capture's chip",
        arguments.arch);

  const Device corrections = parse_spec_corrections(catalog, arguments.spec_corrections);
  Selected selected = open_and_select(arguments, {});
  Notes& notes = selected.capture.notes;
  const Device device = settle_device(catalog, selected.capture, selected.hotspots, corrections, notes);
  if (device.chip.empty())
    throw UsageError("the capture does not name its GPU; give it, as in --specs-correction gpu_model:MI250X");
  Explanation explanation = explain_metric(catalog, arguments.key, require_chip(catalog, device.chip));

  const std::vector<Hotspot> detailed = hotspots_to_detail(arguments, selected);
  if (!arguments.pool && detailed.size() != selected.hotspots.size()) {
    notes.push_back(fmt::format("showing the first {} of {} kernels; choose with -k", detailed.size(),
                                selected.hotspots.size()));
  }
  add_values(explanation, catalog, selected.capture, device, detailed, arguments.normalization);
  deliver(arguments, notes,
          [&](Output& output) { render_explanation(output, arguments.style, explanation, notes); });
}

}  // namespace ridge::cli
