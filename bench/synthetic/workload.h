// A modelled run of the solver, apart from any file format. Dispatches are computed as they are visited, so
// memory does not grow with their number, and every visit gives the same values on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "bench/synthetic/gpu.h"
#include "bench/synthetic/kernels.h"
#include "bench/synthetic/options.h"
#include "bench/synthetic/passes.h"
#include "bench/synthetic/readings.h"

namespace ridge::synthetic {

struct Dispatch {
  std::uint64_t id = 0;        // as the layout numbers them
  std::size_t kernel = 0;      // position in Workload::kernels()
  std::uint64_t start_ns = 0;  // since the start of the pass
  std::uint64_t end_ns = 0;
  std::span<const Reading> readings;  // valid only during the visit
};

class Workload {
 public:
  // Throws std::invalid_argument for fewer kernels than the solver has.
  explicit Workload(const Options& options);

  [[nodiscard]] const Gpu& gpu() const { return *gpu_; }
  [[nodiscard]] const std::vector<Kernel>& kernels() const { return kernels_; }
  [[nodiscard]] const std::vector<Pass>& passes() const { return passes_; }
  // In the order of a dispatch's readings.
  [[nodiscard]] const std::vector<std::string>& counter_names() const { return counter_names_; }

  // In launch order. A kernel's first launch has exactly its typical figures; later ones vary slightly.
  void for_each_dispatch(const std::function<void(const Dispatch&)>& visit) const;

 private:
  Options options_;
  const Gpu* gpu_;
  std::vector<Kernel> kernels_;
  std::vector<Pass> passes_;
  std::vector<std::string> counter_names_;
};

}  // namespace ridge::synthetic
