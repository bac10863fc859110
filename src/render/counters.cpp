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

// Written in parallel and without looking ahead, so not through Page, whose tables fit their contents.
void write_for_people(Output& output, const Style& style, const Listing& listing) {
  const Capture& capture = listing.capture;
  const bool markdown = style.format == Format::kMarkdown;
  const auto safe = [&](std::string_view text) { return markdown ? markdown_text(text) : printable(text); };
  const std::vector<const Hotspot*> by_kernel = hotspots_by_kernel(capture, listing.hotspots);
  std::vector<std::string> names;
  std::size_t width = 0;
  for (const RawCounter& counter : listing.counters)
    width = std::max(width, names.emplace_back(safe(counter.name)).size());

  const auto format = [&](std::span<const DispatchIndex> batch, const ColumnBatch& values, std::string& out) {
    for (std::size_t row = 0; row < batch.size(); ++row) {
      const Launch& launch = capture.launch_of(batch[row]);
      out += fmt::format("{}Dispatch {}{}: {}\n{}", markdown ? "## " : "", capture.dispatches[batch[row]].id,
                         capture.has_ranks() ? fmt::format(" of rank {}", launch.rank) : "",
                         safe(display_name(*by_kernel[launch.kernel], style)),
                         markdown ? "\n| Counter | Value | Unit |\n|---|--:|---|\n" : "");
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (is_missing(values.at(i, row))) continue;
        const std::string& unit = listing.counters[i].unit;
        if (markdown) {
          fmt::format_to(std::back_inserter(out), "| {} | {} | {} |\n", names[i], values.at(i, row),
                         safe(unit));
        } else {
          fmt::format_to(std::back_inserter(out), "  {:{}} {:16}{}{}\n", names[i], width, values.at(i, row),
                         unit.empty() ? "" : "  ", unit);
        }
      }
      out += '\n';
    }
  };
  stream_raw_counters(capture, dispatches_of(listing.hotspots), listing.counters, format,
                      [&](std::string_view text) { output.write(text); });
}

}  // namespace

void render_counters(Output& output, const Style& style, const Capture& capture,
                     std::span<const Hotspot> hotspots, std::span<const RawCounter> counters,
                     const Notes& notes) {
  if (style.is_for_people()) {
    write_for_people(output, style, {capture, hotspots, counters});
  } else {
    write_records(output, style, {capture, hotspots, counters}, notes);
  }
}

}  // namespace ridge
