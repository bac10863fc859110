#include "analysis/hotspots.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "analysis/kernel_names.h"

namespace ridge {
namespace {

void measure(const Capture& capture, Hotspot& hotspot) {
  std::vector<double> durations;
  for (const DispatchIndex dispatch : hotspot.dispatches) {
    const double duration = capture.dispatches[dispatch].duration_ns;
    if (!is_missing(duration)) durations.push_back(std::round(duration));
  }
  const auto count = static_cast<double>(durations.size());
  hotspot.total_ns = durations.empty() ? kMissing : std::accumulate(durations.begin(), durations.end(), 0.0);
  hotspot.mean_ns = hotspot.total_ns / count;
  double squares = durations.empty() ? kMissing : 0;
  for (const double duration : durations)
    squares += (duration - hotspot.mean_ns) * (duration - hotspot.mean_ns);
  hotspot.deviation_ns = std::sqrt(squares / std::max(count - 1, 1.0));
  hotspot.min_ns = quantile(durations, 0);
  hotspot.max_ns = quantile(durations, 1);
  hotspot.median_ns = quantile(durations, 0.5);
}

double total_or_zero(const Hotspot& hotspot) {
  return is_missing(hotspot.total_ns) ? 0 : hotspot.total_ns;
}

}  // namespace

std::vector<Hotspot> find_hotspots(const Capture& capture) {
  std::vector<std::string> short_names = short_kernel_names(capture.kernels);
  std::vector<Hotspot> hotspots(capture.kernels.size());
  for (std::size_t kernel = 0; kernel < hotspots.size(); ++kernel) {
    hotspots[kernel].name = capture.kernels[kernel];
    hotspots[kernel].short_name = std::move(short_names[kernel]);
  }
  for (DispatchIndex dispatch = 0; dispatch < capture.dispatches.size(); ++dispatch) {
    hotspots[capture.launch_of(dispatch).kernel].dispatches.push_back(dispatch);
  }
  remeasure(capture, hotspots);
  for (std::size_t number = 0; number < hotspots.size(); ++number) hotspots[number].number = number;
  return hotspots;
}

void remeasure(const Capture& capture, std::vector<Hotspot>& hotspots) {
  std::erase_if(hotspots, [](const Hotspot& hotspot) { return hotspot.dispatches.empty(); });
  double total_ns = 0;
  for (Hotspot& hotspot : hotspots) {
    measure(capture, hotspot);
    total_ns += total_or_zero(hotspot);
  }
  for (Hotspot& hotspot : hotspots)
    hotspot.percent = total_ns > 0 ? 100 * hotspot.total_ns / total_ns : kMissing;
  std::ranges::sort(hotspots, {}, [](const Hotspot& hotspot) {
    return std::tuple(-total_or_zero(hotspot), -std::ssize(hotspot.dispatches),
                      std::string_view(hotspot.name));
  });
}

Hotspot pool_hotspots(const Capture& capture, std::span<const Hotspot> hotspots) {
  if (hotspots.size() == 1) return hotspots.front();
  std::vector<Hotspot> pool(1);
  pool.front().name = pool.front().short_name = "(" + std::to_string(hotspots.size()) + " kernels pooled)";
  pool.front().is_pool = true;
  pool.front().dispatches = dispatches_of(hotspots);
  remeasure(capture, pool);
  return std::move(pool.front());
}

std::vector<DispatchIndex> dispatches_of(std::span<const Hotspot> hotspots) {
  std::vector<bool> chosen;
  for (const Hotspot& hotspot : hotspots) {
    if (!hotspot.dispatches.empty())
      chosen.resize(std::max<std::size_t>(chosen.size(), hotspot.dispatches.back() + 1));
    for (const DispatchIndex dispatch : hotspot.dispatches) chosen[dispatch] = true;
  }
  std::vector<DispatchIndex> dispatches;
  for (DispatchIndex dispatch = 0; dispatch < chosen.size(); ++dispatch) {
    if (chosen[dispatch]) dispatches.push_back(dispatch);
  }
  return dispatches;
}

std::vector<const Hotspot*> hotspots_by_kernel(const Capture& capture, std::span<const Hotspot> hotspots) {
  std::vector<const Hotspot*> by_kernel(capture.kernels.size());
  for (const Hotspot& hotspot : hotspots)
    by_kernel[capture.launch_of(hotspot.dispatches.front()).kernel] = &hotspot;
  return by_kernel;
}

double quantile(std::span<double> values, double fraction) {
  if (values.empty()) return kMissing;
  const double position = fraction * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::ranges::nth_element(values, below);
  const double weight = position - std::floor(position);
  return weight == 0 ? *below : std::lerp(*below, *std::min_element(below + 1, values.end()), weight);
}

}  // namespace ridge
