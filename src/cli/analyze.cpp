#include <algorithm>

#include "analysis/device_check.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/steps.h"
#include "render/analysis_report.h"
#include "render/hotspots.h"

namespace ridge::cli {
namespace {

constexpr std::size_t kMaxRawRowsUnasked = 40;

ExitStatus list_dispatches(const Arguments& arguments) {
  const Selected selected = open_and_select(arguments, {.counter_values = false});
  const Capture& capture = selected.capture;
  return deliver(arguments, capture.notes, [&](Output& output) {
    render_dispatch_list(output, arguments.style, capture, selected.hotspots, capture.notes);
  });
}

std::vector<MetricTable> choose_tables(const Catalog& catalog, const Device& device,
                                       const TableChoice& choice, const Style& style, Notes& notes) {
  if (const std::optional<ChipIndex> chip = catalog.find_chip(device.chip)) {
    std::vector<MetricTable> tables = choice.tables_on(*chip);
    if (!style.is_for_people() || !choice.is_everything()) return tables;
    // Unasked for, the vocabulary would repeat the vendor's tables, and channels would be most of the report.
    std::erase_if(tables, [](const MetricTable& table) { return table.id == kVocabularyTable; });
    for (MetricTable& table : tables) {
      if (table.style == TableStyle::kChannels) table.depth = Depth::kAverage;
    }
    return tables;
  }
  notes.push_back(
      device.chip.empty()
          ? fmt::format("the capture does not name its GPU, so there are only hotspots and raw counters; "
                        "{}, for example, gives metrics",
                        how_to_name_gpu(catalog))
          : fmt::format("there are no metrics for {}, only hotspots and raw counters", device.chip));
  return {};
}

// Returns how many counters it left out of a report that was not told what to show.
std::size_t add_raw_table(MetricAnalysis& analysis, const Capture& capture, const TableChoice& choice,
                          bool has_metrics, const Style& style) {
  if (has_metrics && !choice.touches(kRawTable)) return 0;
  std::vector<std::uint32_t> counters = analysis.raw_counters();
  const std::size_t all = counters.size();
  if (choice.is_everything()) {
    std::erase_if(counters, [&](std::uint32_t it) { return capture.counters[it].is_setup; });
    // A full NVIDIA report has over a thousand, which would bury the rest.
    if (has_metrics && style.is_for_people() && counters.size() > kMaxRawRowsUnasked) counters.clear();
  }
  analysis.add_raw_table(counters);
  return all - counters.size();
}

}  // namespace

ExitStatus analyze(const Arguments& arguments) {
  if (arguments.list_dispatches) return list_dispatches(arguments);
  if (!arguments.arch.empty()) return list_metrics(arguments);
  Selected selected = open_and_select(arguments, {});
  Notes& notes = selected.capture.notes;
  const Catalog catalog = load_catalog(builtin_for_vendor(selected.capture.vendor), arguments, notes);
  const TableChoice choice(catalog, arguments.blocks);
  const Device device = device_for(catalog, arguments, selected);

  MetricAnalysis analysis(catalog, selected.capture, device,
                          choose_tables(catalog, device, choice, arguments.style, notes),
                          arguments.normalization);
  const std::size_t hidden_counters = add_raw_table(
      analysis, selected.capture, choice, catalog.find_chip(device.chip).has_value(), arguments.style);
  if (analysis.tables().empty() && !choice.touches(kHotspotBlock) && !choice.touches(kSystemBlock)) {
    throw UsageError("-b selects nothing on {0}; see: ridge metrics list --arch {0}", device.chip);
  }

  const std::vector<Hotspot> detailed = hotspots_to_detail(arguments, selected);
  const AnalysisReport report{.catalog = catalog,
                              .device = device,
                              .choice = choice,
                              .tables = analysis.tables(),
                              .normalization = arguments.normalization,
                              .hotspots = selected.hotspots,
                              .listed = std::min(arguments.max_kernels, selected.hotspots.size()),
                              .undetailed = arguments.pool ? 0 : selected.hotspots.size() - detailed.size(),
                              .hidden_counters = hidden_counters,
                              .notes = notes};
  const Style style = style_for(catalog, arguments);
  return deliver(arguments, notes, [&](Output& output) {
    const auto writer =
        (style.is_for_people() ? make_page_writer : make_record_writer)(output, style, report);
    analysis.run(
        detailed,
        [&](const KernelMetrics& kernel, Averages& /*averages*/, std::string& text) {
          writer->prepare(kernel, text);
        },
        [&](const Hotspot& hotspot, std::string_view text) { writer->write(hotspot, text); });
    writer->close();
  });
}

}  // namespace ridge::cli
