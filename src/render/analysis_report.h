// The output of `analyze`, written one kernel at a time.
#pragma once

#include <memory>
#include <span>

#include "analysis/metric_analysis.h"
#include "analysis/table_choice.h"
#include "render/output.h"

namespace ridge {

struct AnalysisReport {
  const Catalog& catalog;
  const Device& device;
  const TableChoice& choice;
  const std::vector<MetricTable>& tables;
  Normalization normalization;
  std::span<const Hotspot> hotspots;  // All that were selected.
  std::size_t listed;                 // How many of them text lists.
  std::size_t undetailed;             // How many of them get no tables.
  std::size_t hidden_counters;        // How many that no metric uses were left out.
  const Notes& notes;
};

class ReportWriter {
 public:
  ReportWriter() = default;
  ReportWriter(const ReportWriter&) = delete;
  ReportWriter& operator=(const ReportWriter&) = delete;
  virtual ~ReportWriter() = default;

  // Many kernels may be prepared at once. Their texts are then written in order.
  virtual void prepare(const KernelMetrics& kernel, std::string& text) const = 0;
  virtual void write(const Hotspot& hotspot, std::string_view text) = 0;
  virtual void close() = 0;
};

// Text or Markdown.
std::unique_ptr<ReportWriter> make_page_writer(Output& output, const Style& style,
                                               const AnalysisReport& report);
// CSV or JSON.
std::unique_ptr<ReportWriter> make_record_writer(Output& output, const Style& style,
                                                 const AnalysisReport& report);

}  // namespace ridge
