#include "render/counters.h"

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "render/hotspots.h"
#include "render/records.h"

namespace ridge {
namespace {

struct Listing {
  const Capture& capture;
  std::span<const Hotspot> hotspots;
  std::span<const RawCounter> counters;
};

void write_records(Output& output, const Style& style, const Listing& listing, const Notes& notes) {
  const Capture& capture = listing.capture;
  const RecordEncoder encoder(style.format);
  std::vector<std::string> kernels;
  for (const std::string& kernel : capture.kernels) kernels.push_back(encoder.field("kernel", kernel));
  std::vector<std::pair<std::string, std::string>> names_and_units;
  for (const RawCounter& it : listing.counters)
    names_and_units.emplace_back(encoder.field("counter", it.name), encoder.field("unit", it.unit));
  // Ranks repeat dispatch ids. A capture of one process needs no column for them.
  const bool with_rank = encoder.is_json() || capture.has_ranks();

  const auto format = [&](std::span<const DispatchIndex> batch, const ColumnBatch& values, std::string& out) {
    for (std::size_t row = 0; row < batch.size(); ++row) {
      const Launch& launch = capture.launch_of(batch[row]);
      const std::string lead =
          encoder.field("dispatch", static_cast<double>(capture.dispatches[batch[row]].id)) +
          kernels[launch.kernel];
      const std::string rank = with_rank ? encoder.field("rank", static_cast<double>(launch.rank)) : "";
      for (std::size_t i = 0; i < names_and_units.size(); ++i) {
        const auto& [name, unit] = names_and_units[i];
        if (!is_missing(values.at(i, row)))
          encoder.record(out, {lead, name, encoder.value(values.at(i, row)), unit, rank});
      }
    }
  };
  open_document(output, encoder, notes);
  RecordList list(
      output, encoder, "counters",
      with_rank ? "dispatch,kernel,counter,value,unit,rank" : "dispatch,kernel,counter,value,unit");
  stream_raw_counters(capture, dispatches_of(listing.hotspots), listing.counters, format,
                      [&](std::string_view records) { list.add_encoded(records); });
  list.close();
  close_document(output, encoder);
}

std::string dispatch_heading(const Capture& capture, DispatchIndex dispatch,
                             std::span<const Hotspot* const> by_kernel, const Style& style) {
  const Launch& launch = capture.launch_of(dispatch);
  return fmt::format("Dispatch {}{}: {}", capture.dispatches[dispatch].id,
                     capture.has_ranks() ? fmt::format(" of rank {}", launch.rank) : "",
                     display_name(*by_kernel[launch.kernel], style));
}

// Written in parallel and without looking ahead, so not through Page, whose tables fit their contents.
class ListWriter {
 public:
  ListWriter(const Style& style, const Listing& listing)
      : style_(style),
        listing_(listing),
        markdown_(style.format == Format::kMarkdown),
        by_kernel_(hotspots_by_kernel(listing.capture, listing.hotspots)) {
    for (const RawCounter& counter : listing.counters)
      width_ = std::max(width_, names_.emplace_back(safe(counter.name)).size());
  }

  void operator()(std::span<const DispatchIndex> batch, const ColumnBatch& values, std::string& out) const {
    for (std::size_t row = 0; row < batch.size(); ++row) {
      out += heading(batch[row]);
      for (std::size_t i = 0; i < names_.size(); ++i) {
        if (!is_missing(values.at(i, row))) add_line(i, values.at(i, row), out);
      }
      out += '\n';
    }
  }

 private:
  std::string safe(std::string_view text) const { return markdown_ ? markdown_text(text) : printable(text); }

  std::string heading(DispatchIndex dispatch) const {
    const std::string text = safe(dispatch_heading(listing_.capture, dispatch, by_kernel_, style_));
    return markdown_ ? fmt::format("## {}\n\n| Counter | Value | Unit |\n|---|--:|---|\n", text)
                     : text + '\n';
  }

  void add_line(std::size_t counter, double value, std::string& out) const {
    const std::string& unit = listing_.counters[counter].unit;
    if (markdown_) {
      fmt::format_to(std::back_inserter(out), "| {} | {} | {} |\n", names_[counter], value, safe(unit));
    } else {
      fmt::format_to(std::back_inserter(out), "  {:{}} {:16}{}{}\n", names_[counter], width_, value,
                     unit.empty() ? "" : "  ", safe(unit));
    }
  }

  const Style& style_;
  const Listing& listing_;
  bool markdown_;
  std::vector<const Hotspot*> by_kernel_;
  std::vector<std::string> names_;
  std::size_t width_ = 0;
};

}  // namespace

void render_counters(Output& output, const Style& style, const Capture& capture,
                     std::span<const Hotspot> hotspots, std::span<const RawCounter> counters,
                     const Notes& notes) {
  const Listing listing{capture, hotspots, counters};
  if (style.is_for_people()) {
    stream_raw_counters(capture, dispatches_of(hotspots), counters, ListWriter(style, listing),
                        [&](std::string_view text) { output.write(text); });
  } else {
    write_records(output, style, listing, notes);
  }
}

void render_instances(Output& output, const Style& style, const Capture& capture,
                      std::span<const Hotspot> hotspots, std::span<const RawCounter> counters,
                      const Notes& notes) {
  if (style.is_for_people()) {
    Page page(output, style);
    const std::vector<const Hotspot*> by_kernel = hotspots_by_kernel(capture, hotspots);
    for (const DispatchIndex dispatch : dispatches_of(hotspots)) {
      page.heading(2, dispatch_heading(capture, dispatch, by_kernel, style));
      PageTable table{{{"Counter"}, {"Instance"}, {"Value", PageTable::kNumber}, {"Unit"}}, {}};
      for (const auto& [counter, instance] : raw_instances(capture, dispatch, counters)) {
        table.rows.push_back(
            {{std::string(counter->name), instance.id, fmt::format("{}", instance.value), counter->unit}});
      }
      page.table(std::move(table));
    }
    return;
  }
  const RecordEncoder encoder(style.format);
  open_document(output, encoder, notes);
  RecordList list(output, encoder, "counters", "dispatch,kernel,counter,value,unit,rank,instance");
  for (const DispatchIndex dispatch : dispatches_of(hotspots)) {
    const Launch& launch = capture.launch_of(dispatch);
    const std::string lead = encoder.field("dispatch", static_cast<double>(capture.dispatches[dispatch].id)) +
                             encoder.field("kernel", capture.kernels[launch.kernel]);
    const std::string rank = encoder.field("rank", static_cast<double>(launch.rank));
    for (const auto& [counter, instance] : raw_instances(capture, dispatch, counters)) {
      list.add({lead, encoder.field("counter", counter->name), encoder.value(instance.value),
                encoder.field("unit", counter->unit), rank, encoder.field("instance", instance.id)});
    }
  }
  list.close();
  close_document(output, encoder);
}

}  // namespace ridge
