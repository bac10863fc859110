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
    for (const MetricTable& table : report.tables) encode_rows(table);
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

  void prepare(const KernelMetrics& kernel, std::string& text) const override {
    const bool json = encoder_.is_json();
    StringOutput output(text);
    text.reserve(rows_.size() * 1024);
    if (json) output.print("{}\n{{{}", kernel.is_first ? "" : ",", hotspot_fields(encoder_, *kernel.hotspot));
    RecordList list(output, encoder_, "metrics", "");
    if (!json && report_.choice.touches(kHotspotBlock)) add_hotspot_rows(list, *kernel.hotspot);

    const std::string percent = encoder_.field("unit", "%");
    std::string records;
    std::pair<std::string_view, std::string> reason;  // The last one, and its field.
    for (const auto& [table, row, identity_at, unit_at, end] : rows_) {
      const std::string_view identity(&encoded_[identity_at], unit_at - identity_at);
      const std::string_view unit(&encoded_[unit_at], end - unit_at);
      records.clear();
      for (const Stat stat : kStats) {
        if (!table->has(*row, stat)) continue;
        const Value& value = kernel[*row][stat];
        const bool with_reason = json && !value.reason.empty();
        if (with_reason && value.reason != reason.first)
          reason = {value.reason, encoder_.field("reason", value.reason)};
        encoder_.record(records,
                        {identity, stats_[static_cast<std::size_t>(stat)], encoder_.value(value.number),
                         stat == Stat::kPercentOfPeak ? std::string_view(percent) : unit,
                         statuses_[static_cast<std::size_t>(value.status)],
                         with_reason ? std::string_view(reason.second) : ""});
      }
      list.add_encoded(records);
    }
    list.close();
    if (json) output.write("}");
  }

  // A name can take kilobytes, so CSV rows get it only now, on their way out.
  void write(const Hotspot& hotspot, std::string_view text) override {
    if (encoder_.is_json()) {
      output_.write(text);
      return;
    }
    const std::string name = encoder_.field("kernel", hotspot.name);
    while (const std::size_t size = text.find('\n') + 1) {
      output_.write(name);
      output_.write(text.substr(0, size));
      text.remove_prefix(size);
    }
  }

  void close() override {
    if (encoder_.is_json()) output_.write("]");
    close_document(output_, encoder_);
  }

 private:
  // The fields that are the same for every kernel, as offsets into encoded_.
  struct EncodedRow {
    const MetricTable* table;
    const MetricRow* row;
    std::size_t identity;
    std::size_t unit;
    std::size_t end;
  };

  void encode_rows(const MetricTable& table) {
    const std::string table_fields =
        encoder_.field("table_id", table.id) + encoder_.field("table", table.title);
    std::string title;
    std::string key;
    for (const MetricRow& row : table.rows) {
      title = row.title;
      key = row.key;
      if (row.channel != Counter::kWholeChip) {
        const std::string channel = '[' + std::to_string(row.channel) + ']';
        (title += ' ') += channel;
        key += channel;
      }
      const std::size_t identity = encoded_.size();
      encoded_ += table_fields;
      encoder_.append_field(encoded_, "title", title);
      encoder_.append_field(encoded_, "key", key);
      const std::size_t unit = encoded_.size();
      encoder_.append_field(encoded_, "unit", row.unit);
      rows_.push_back({&table, &row, identity, unit, encoded_.size()});
    }
  }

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

  void add_hotspot_rows(RecordList& list, const Hotspot& hotspot) const {
    const std::string_view lead = "0.1,Kernels,";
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
  std::string encoded_;
  std::vector<EncodedRow> rows_;
  std::array<std::string, kStatNames.size()> stats_;
  std::array<std::string, kStatusNames.size()> statuses_;
};

}  // namespace

std::unique_ptr<ReportWriter> make_record_writer(Output& output, const Style& style,
                                                 const AnalysisReport& report) {
  return std::make_unique<RecordWriter>(output, style, report);
}

}  // namespace ridge
