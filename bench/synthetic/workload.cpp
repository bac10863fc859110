#include "bench/synthetic/workload.h"

#include <cmath>

#include "bench/synthetic/counters.h"
#include "bench/synthetic/jitter.h"
#include "bench/synthetic/launch.h"

namespace ridge::synthetic {
namespace {

constexpr double kDurationSpread = 0.01;
constexpr double kTrafficSpread = 0.002;
constexpr std::uint64_t kGapNs = 7'600;

void read_counters(const Launch& launch, Readings& readings) {
  readings.clear();
  read_compute_counters(launch, readings);
  read_memory_counters(launch, readings);
}

std::uint64_t duration_ns(const Kernel& kernel, const Gpu& gpu, double factor) {
  return static_cast<std::uint64_t>(std::llround(typical_duration_ns(kernel, gpu) * factor));
}

}  // namespace

Workload::Workload(const Options& options)
    : options_(options), gpu_(&describe(options.gpu)), kernels_(make_kernels(options.kernels)) {
  const Kernel& any = kernels_.front();
  Readings readings(gpu(), options.per_channel);
  read_counters(model_launch(gpu(), any, duration_ns(any, gpu(), 1), 1), readings);
  passes_ = plan_passes(readings.all());
  for (const Reading& reading : readings.all()) {
    counter_names_.push_back(counter_name(reading, gpu()));
  }
}

void Workload::for_each_dispatch(const std::function<void(const Dispatch&)>& visit) const {
  Readings readings(gpu(), options_.per_channel);
  std::vector<bool> launched(kernels_.size());
  std::uint64_t now_ns = 0;
  for (std::uint64_t index = 0; index < options_.dispatches; ++index) {
    const std::size_t position = kernel_of_dispatch(index, options_.kernels);
    const Kernel& kernel = kernels_[position];
    const double time_factor = launched[position] ? jitter(2 * index, kDurationSpread) : 1;
    const double traffic_factor = launched[position] ? jitter((2 * index) + 1, kTrafficSpread) : 1;
    launched[position] = true;

    const std::uint64_t ns = duration_ns(kernel, gpu(), time_factor);
    read_counters(model_launch(gpu(), kernel, ns, traffic_factor), readings);
    visit({.id = first_dispatch_id(options_.layout) + index,
           .kernel = position,
           .start_ns = now_ns,
           .end_ns = now_ns + ns,
           .readings = readings.all()});
    now_ns += ns + kGapNs;
  }
}

}  // namespace ridge::synthetic
