#include "render/hotspots.h"

#include <fmt/format.h>

#include <utility>

#include "render/numbers.h"

namespace ridge {
namespace {

void write_kernels(Output& output, const RecordEncoder& encoder, std::span<const Hotspot> hotspots) {
  RecordList list(output, encoder, "kernels",
                  "Name,Calls,TotalDurationNs,AverageNs,Percentage,MinNs,MaxNs,StdDev");
  for (const Hotspot& hotspot : hotspots) list.add({hotspot_fields(encoder, hotspot)});
  list.close();
}

std::string ranges_of(const Capture& capture, const Launch& launch) {
  return fmt::format("{}", fmt::join(capture.ranges[launch.ranges], " > "));
}

void draw_dispatches(Page& page, const Capture& capture, std::span<const Hotspot> hotspots) {
  // In pieces, so that a million dispatches are never held as text.
  constexpr std::size_t kRowsAtOnce = 10'000;
  const std::vector<const Hotspot*> by_kernel = hotspots_by_kernel(capture, hotspots);
  PageTable table{{{"Rank", PageTable::kNumber},
                   {"Dispatch", PageTable::kNumber},
                   {"#", PageTable::kNumber},
                   {"Kernel", PageTable::kElastic},
                   {"GPU", PageTable::kNumber},
                   {"Grid", PageTable::kNumber},
                   {"Workgroup", PageTable::kNumber},
                   {"Time", PageTable::kNumber},
                   {"Ranges", PageTable::kElastic}},
                  {}};
  for (const DispatchIndex index : dispatches_of(hotspots)) {
    const Launch& launch = capture.launch_of(index);
    const Hotspot& hotspot = *by_kernel[launch.kernel];
    table.rows.push_back({{capture.has_ranks() ? std::to_string(launch.rank) : "",
                           std::to_string(capture.dispatches[index].id), std::to_string(hotspot.number),
                           display_name(hotspot, page.style()), std::to_string(launch.gpu_id),
                           format_number(launch.facts[LaunchFact::kGridSize], 0),
                           format_number(launch.facts[LaunchFact::kWorkgroupSize], 0),
                           format_quantity(capture.dispatches[index].duration_ns, "ns", page.style()),
                           ranges_of(capture, launch)}});
    if (table.rows.size() == kRowsAtOnce) page.table({table.columns, std::exchange(table.rows, {})});
  }
  page.table(std::move(table));
}

}  // namespace

const std::string& display_name(const Hotspot& hotspot, const Style& style) {
  return style.full_names ? hotspot.name : hotspot.short_name;
}

std::string kernel_heading(const Hotspot& hotspot, const Style& style) {
  return hotspot.is_pool ? hotspot.name
                         : fmt::format("Kernel {}: {}", hotspot.number, display_name(hotspot, style));
}

std::string hotspot_fields(const RecordEncoder& encoder, const Hotspot& hotspot) {
  std::string fields = encoder.field("name", hotspot.name) +
                       encoder.field("calls", static_cast<double>(hotspot.dispatches.size())) +
                       encoder.field("time_ns", hotspot.total_ns) +
                       encoder.field("mean_ns", hotspot.mean_ns) + encoder.field("percent", hotspot.percent) +
                       encoder.field("min_ns", hotspot.min_ns) + encoder.field("max_ns", hotspot.max_ns) +
                       encoder.field("deviation_ns", hotspot.deviation_ns);
  if (!encoder.is_json()) return fields;
  return fields + encoder.field("median_ns", hotspot.median_ns) +
         encoder.field("number", hotspot.is_pool ? kMissing : static_cast<double>(hotspot.number)) +
         encoder.field("short_name", hotspot.short_name);
}

void draw_hotspots(Page& page, std::span<const Hotspot> hotspots) {
  const Style& style = page.style();
  PageTable table{
      {{"#", PageTable::kNumber}, {"Kernel", style.full_names ? PageTable::kWrapped : PageTable::kElastic}},
      {}};
  for (const auto& [heading, dispensable] : {std::pair("Calls", 0),
                                             {"Total", 0},
                                             {"Share", 0},
                                             {"Mean", 1},
                                             {"Median", 2},
                                             {"Min", 3},
                                             {"Max", 3},
                                             {"Deviation", 4}}) {
    table.columns.push_back({heading, PageTable::kNumber, dispensable});
  }
  const auto time = [&](double ns) { return format_quantity(ns, "ns", style); };
  for (const Hotspot& it : hotspots) {
    table.rows.push_back({{std::to_string(it.number), display_name(it, style),
                           format_number(static_cast<double>(it.dispatches.size()), 0), time(it.total_ns),
                           format_quantity(it.percent, "%", style), time(it.mean_ns), time(it.median_ns),
                           time(it.min_ns), time(it.max_ns), time(it.deviation_ns)}});
  }
  page.table(std::move(table));
}

void render_stats(Output& output, const Style& style, std::span<const Hotspot> hotspots, const Notes& notes) {
  if (style.is_for_people()) {
    Page page(output, style);
    draw_hotspots(page, hotspots);
    return;
  }
  const RecordEncoder encoder(style.format);
  open_document(output, encoder, notes);
  write_kernels(output, encoder, hotspots);
  close_document(output, encoder);
}

void render_dispatch_list(Output& output, const Style& style, const Capture& capture,
                          std::span<const Hotspot> hotspots, const Notes& notes) {
  if (style.is_for_people()) {
    Page page(output, style);
    page.heading(2, "0.1 Kernels");
    draw_hotspots(page, hotspots);
    page.heading(2, "0.2 Dispatches");
    draw_dispatches(page, capture, hotspots);
    return;
  }
  const RecordEncoder encoder(style.format);
  open_document(output, encoder, notes);
  if (encoder.is_json()) {
    write_kernels(output, encoder, hotspots);
    output.write(",\n");
  }
  std::vector<std::string> kernels;
  for (const std::string& kernel : capture.kernels) kernels.push_back(encoder.field("kernel", kernel));
  RecordList list(output, encoder, "dispatches",
                  "dispatch,kernel,rank,gpu_id,grid_size,workgroup_size,duration_ns,ranges");
  for (const DispatchIndex index : dispatches_of(hotspots)) {
    const Launch& launch = capture.launch_of(index);
    list.add({encoder.field("dispatch", static_cast<double>(capture.dispatches[index].id)),
              kernels[launch.kernel], encoder.field("rank", static_cast<double>(launch.rank)),
              encoder.field("gpu_id", static_cast<double>(launch.gpu_id)),
              encoder.field("grid_size", launch.facts[LaunchFact::kGridSize]),
              encoder.field("workgroup_size", launch.facts[LaunchFact::kWorkgroupSize]),
              encoder.field("duration_ns", capture.dispatches[index].duration_ns),
              encoder.field("ranges", ranges_of(capture, launch))});
  }
  list.close();
  close_document(output, encoder);
}

}  // namespace ridge
