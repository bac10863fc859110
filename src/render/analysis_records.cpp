#include <array>
#include <optional>

#include "formula/unit.h"
#include "render/analysis_report.h"
#include "render/hotspots.h"
#include "render/records.h"

namespace ridge {
namespace {

class RecordWriter final : public ReportWriter {
 public:
  RecordWriter(Output& output, const Style& style, const AnalysisReport& report)
      : output_(output), encoder_(style.format), report_(report) {
    for (const MetricTable& table : report.tables) {
      const std::string table_fields =
          encoder_.field("table_id", table.id) + encoder_.field("table", table.title);
      for (const MetricRow& row : table.rows) {
        const std::string channel =
            row.channel == Counter::kWholeChip ? "" : fmt::format("[{}]", row.channel);
        rows_.push_back(
            {&table, &row,
             table_fields + encoder_.field("title", channel.empty() ? row.title : row.title + ' ' + channel) +
                 encoder_.field("key", row.key + channel),
             encoder_.field("unit", row.unit)});
      }
    }
    for (std::size_t i = 0; i < stats_.size(); ++i) stats_[i] = encoder_.field("stat", kStatNames[i]);
    for (std::size_t i = 0; i < statuses_.size(); ++i)
      statuses_[i] = encoder_.field("status", kStatusNames[i]);

    open_document(output, encoder_, report.notes);
    if (encoder_.is_json()) {
      write_json_head();
    } else {
      output.write("kernel,table_id,table,title,key,stat,value,unit,status\n");
      if (!report.choice.is_everything() && report.choice.touches(kSystemBlock)) write_system_rows();
    }
  }

  void add(const KernelMetrics& kernel) override {
    const bool json = encoder_.is_json();
    const std::string name = json ? "" : encoder_.field("kernel", kernel.hotspot->name);
    if (json)
      output_.print("{}\n{{{}", std::exchange(first_, false) ? "" : ",",
                    hotspot_fields(encoder_, *kernel.hotspot));
    RecordList list(output_, encoder_, "metrics", "");
    if (!json && report_.choice.touches(kHotspotBlock)) add_hotspot_rows(list, name, *kernel.hotspot);

    const std::string percent = encoder_.field("unit", "%");
    for (const auto& [table, row, identity, unit] : rows_) {
      records_.clear();
      for (const Stat stat : kStats) {
        if (!table->has(*row, stat)) continue;
        const Value& value = kernel[*row][stat];
        encoder_.record(
            records_,
            {name, identity, stats_[static_cast<std::size_t>(stat)], encoder_.value(value.number),
             stat == Stat::kPercentOfPeak ? percent : unit, statuses_[static_cast<std::size_t>(value.status)],
             json && !value.reason.empty() ? encoder_.field("reason", value.reason) : ""});
      }
      list.add_encoded(records_);
    }
    list.close();
    if (json) output_.write("}");
  }

  void close() override {
    if (encoder_.is_json()) output_.write("]");
    close_document(output_, encoder_);
  }

 private:
  struct EncodedRow {
    const MetricTable* table;
    const MetricRow* row;
    std::string identity;
    std::string unit;
  };

  void write_json_head() {
    output_.print(
        "{}\"device\":{{{}{}",
        encoder_.field("normalization", kNormalizationNames[static_cast<std::size_t>(report_.normalization)]),
        encoder_.field("chip", report_.device.chip), encoder_.field("model", report_.device.model));
    RecordList specs(output_, encoder_, "specs", "");
    for (const SpecDefinition& definition : report_.catalog.specs) {
      const auto spec = report_.device.specs.find(definition.name);
      if (spec == report_.device.specs.end()) continue;
      specs.add({encoder_.field("name", definition.name), encoder_.field("value", spec->second.value),
                 encoder_.field("unit", unit_label(definition.unit)),
                 encoder_.field("origin", spec->second.origin)});
    }
    specs.close();
    output_.write("},\n\"kernels\":[");
  }

  void write_system_rows() {
    RecordList list(output_, encoder_, "", "");
    for (const SpecDefinition& it : report_.catalog.specs) {
      add_fact(list, ",1.1,System,", it.title, it.name, report_.device.spec(it.name), unit_label(it.unit));
    }
  }

  void add_hotspot_rows(RecordList& list, const std::string& name, const Hotspot& hotspot) const {
    const std::string lead = name + "0.1,Kernels,";
    add_fact(list, lead, "Count", "hotspot.calls", static_cast<double>(hotspot.dispatches.size()), "");
    add_fact(list, lead, "Sum", "hotspot.total", hotspot.total_ns, "ns");
    add_fact(list, lead, "Mean", "hotspot.mean", hotspot.mean_ns, "ns");
    add_fact(list, lead, "Median", "hotspot.median", hotspot.median_ns, "ns");
    add_fact(list, lead, "Pct", "hotspot.share", hotspot.percent, "%");
  }

  // No kernel takes no time.
  void add_fact(RecordList& list, std::string_view lead, std::string_view title, std::string_view key,
                double value, std::string_view unit) const {
    Status status = unit == "ns" && value == 0 ? Status::kSuspect : Status::kOk;
    if (is_missing(value)) status = Status::kAbsent;
    list.add({lead, encoder_.field("title", title), encoder_.field("key", key), stats_.front(),
              encoder_.value(value), encoder_.field("unit", unit),
              statuses_[static_cast<std::size_t>(status)]});
  }

  Output& output_;
  RecordEncoder encoder_;
  const AnalysisReport& report_;
  std::vector<EncodedRow> rows_;
  std::array<std::string, kStatNames.size()> stats_;
  std::array<std::string, kStatusNames.size()> statuses_;
  std::string records_;
  bool first_ = true;
};

}  // namespace

std::unique_ptr<ReportWriter> make_record_writer(Output& output, const Style& style,
                                                 const AnalysisReport& report) {
  return std::make_unique<RecordWriter>(output, style, report);
}

}  // namespace ridge
