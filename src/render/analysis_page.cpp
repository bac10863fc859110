#include <algorithm>

#include "base/text.h"
#include "formula/unit.h"
#include "render/analysis_report.h"
#include "render/hotspots.h"
#include "render/metric_tables.h"
#include "render/numbers.h"

namespace ridge {
namespace {

class PageWriter final : public ReportWriter {
 public:
  PageWriter(Output& output, const Style& style, const AnalysisReport& report)
      : output_(output), page_(output, style), report_(report) {
    if (report.choice.touches(kHotspotBlock)) {
      page_.heading(2, "0.1 Kernels");
      draw_hotspots(page_, report.hotspots.first(report.listed));
      if (const std::size_t rest = report.hotspots.size() - report.listed; rest != 0) {
        page_.remark(fmt::format("and {} more: 'ridge stats' lists all", rest));
      }
    }
    if (report.choice.touches(kSystemBlock)) draw_system();
  }

  void prepare(const KernelMetrics& kernel, std::string& text) const override {
    if (report_.tables.empty()) return;
    StringOutput output(text);
    Page page(output, page_.style(), page_.is_started() || !kernel.is_first);
    const Hotspot& hotspot = *kernel.hotspot;
    page.heading(1, kernel_heading(hotspot, page.style()));
    std::string facts = count_of(hotspot.dispatches.size(), "dispatch");
    if (hotspot.total_ns > 0)
      facts += fmt::format(", {} in all", format_quantity(hotspot.total_ns, "ns", page.style()));
    std::string normalization(kNormalizationNames[static_cast<std::size_t>(report_.normalization)]);
    std::ranges::replace(normalization, '_', ' ');
    page.paragraph(fmt::format("{}. Counts are {}.", facts, normalization));
    draw_metric_tables(page, report_.tables, kernel, !report_.choice.is_everything());
  }

  void write(const Hotspot& /*hotspot*/, std::string_view text) override { output_.write(text); }

  void close() override {
    if (report_.tables.empty()) return;
    Page page(output_, page_.style(), true);
    if (report_.hidden_counters != 0) {
      page.paragraph(fmt::format("Not shown: {} that no metric uses. -b raw lists them.",
                                 count_of(report_.hidden_counters, "counter")));
    }
    if (report_.undetailed != 0) {
      page.paragraph(
          fmt::format("Not shown: {}. Choose with -k, raise --max-stat-num, or use --format csv for all.",
                      count_of(report_.undetailed, "shorter kernel")));
    }
  }

 private:
  void draw_system() {
    const Device& device = report_.device;
    if (device.chip.empty()) return;
    page_.heading(2, device.model.empty() ? fmt::format("1.1 System: {}", device.chip)
                                          : fmt::format("1.1 System: {} ({})", device.model, device.chip));
    // In a full report, the summary belongs on the first screen.
    if (report_.choice.is_everything()) {
      if (!device.specs.empty()) page_.remark("-b system shows its specifications");
      return;
    }
    PageTable table{{{"Specification", PageTable::kElastic},
                     {"Name"},
                     {"Value", PageTable::kNumber},
                     {"Unit"},
                     {"From", PageTable::kWrapped}},
                    {}};
    for (const SpecDefinition& definition : report_.catalog.specs) {
      const auto spec = device.specs.find(definition.name);
      if (spec == device.specs.end()) continue;
      table.rows.push_back({{definition.title, definition.name, format_number(spec->second.value, 2),
                             unit_label(definition.unit), spec->second.origin}});
    }
    page_.table(std::move(table));
  }

  Output& output_;
  Page page_;
  const AnalysisReport& report_;
};

}  // namespace

std::unique_ptr<ReportWriter> make_page_writer(Output& output, const Style& style,
                                               const AnalysisReport& report) {
  return std::make_unique<PageWriter>(output, style, report);
}

}  // namespace ridge
