// Time by kernel. Figures are exact, and missing where no dispatch has a duration.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/capture.h"

namespace ridge {

struct Hotspot {
  std::size_t number = 0;  // Its place among all kernels of the capture, whatever is selected: what -k takes.
  bool is_pool = false;    // Of several kernels. It then has no number.
  std::string name;
  std::string short_name;
  std::vector<DispatchIndex> dispatches;
  double total_ns = kMissing;
  double mean_ns = kMissing;
  double median_ns = kMissing;
  double min_ns = kMissing;
  double max_ns = kMissing;
  double deviation_ns = kMissing;  // Of a sample, as in rocprofv3.
  double percent = kMissing;       // Of the time of the hotspots that it is listed with.
};

// Every kernel that was dispatched, longest first.
std::vector<Hotspot> find_hotspots(const Capture& capture);

// Brings figures and order up to date after dispatches were taken out, and drops kernels that have none left.
void remeasure(const Capture& capture, std::vector<Hotspot>& hotspots);

// All their dispatches as one.
Hotspot pool_hotspots(const Capture& capture, std::span<const Hotspot> hotspots);

// Their dispatches, ascending.
std::vector<DispatchIndex> dispatches_of(std::span<const Hotspot> hotspots);

// Indexed like Capture::kernels; null for those that are not among the hotspots.
std::vector<const Hotspot*> hotspots_by_kernel(const Capture& capture, std::span<const Hotspot> hotspots);

// By linear interpolation. Reorders `values`.
double quantile(std::span<double> values, double fraction);

}  // namespace ridge
