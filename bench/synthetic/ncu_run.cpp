#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "bench/synthetic/jitter.h"
#include "bench/synthetic/ncu_writers.h"
#include "bench/synthetic/text_file.h"

namespace ridge::synthetic {
namespace {

// With these a result has the 665 kB of one with the full set, of which 571 kB are layouts.
constexpr std::size_t kMetrics = 1500;
constexpr std::size_t kMetricsWithInstances = 40;
constexpr std::uint64_t kInstances = 100;
constexpr std::size_t kLayoutBytes = 571'000;

constexpr std::string_view kLaunchHeader =
    R"("ID","Process ID","Process Name","Host Name","Kernel Name","Context","Stream","Block Size","Grid Size",)"
    R"("Device","CC")";

// The values have the sizes of real ones, but describe no kernel.
NcuKernel make_kernel(std::uint64_t id) {
  NcuKernel kernel{.name = fmt::format("void stage_{}<float>(const float *, float *, int)", id % 5),
                   .blocks = 4096,
                   .block_size = 256,
                   .metrics = {{"gpu__time_duration.sum", std::round(250'000 * jitter(id, 0.1))},
                               {"device__attribute_compute_capability_major", 9.0},
                               {"device__attribute_compute_capability_minor", 0.0},
                               {"device__attribute_multiprocessor_count", 132.0}},
                   .layout_bytes = kLayoutBytes};
  for (std::size_t i = kernel.metrics.size(); i < kMetrics; ++i) {
    const double factor = i % 3 == 0 ? 0 : jitter((id * kMetrics) + i, 0.2);
    kernel.metrics.push_back(
        i % 2 == 0 ? NcuMetric{fmt::format("lts__t_sectors_{}.sum", i), std::round(3e6 * factor)}
                   : NcuMetric{fmt::format("sm__pipe_{}.avg.pct_of_peak_sustained_active", i), 40 * factor});
  }
  for (std::size_t i = kMetrics - kMetricsWithInstances; i < kMetrics; ++i) {
    for (std::uint64_t at = 0; at < kInstances; ++at) {
      kernel.metrics[i].instances.emplace_back(std::uint64_t{0x7f0000000000} + (16 * at), at);
    }
  }
  return kernel;
}

std::string_view unit_of(const NcuMetric& metric) {
  if (metric.name.starts_with("gpu__")) return "ns";
  if (metric.name.starts_with("lts__")) return "sector";
  return metric.name.starts_with("sm__") ? "%" : "";
}

// "3,012,448" or "41.27".
std::string cell_of(const NcuMetric& metric) {
  const double value = std::get<double>(metric.total);
  return unit_of(metric) == "%" ? fmt::format("{:.2f}", value)
                                : fmt::format("{}", fmt::group_digits(static_cast<std::uint64_t>(value)));
}

std::string launch_fields(std::uint64_t id, const NcuKernel& kernel) {
  return fmt::format(
      R"row("{}","4711","app","127.0.0.1","{}","1","7","({}, 1, 1)","({}, 1, 1)","0","9.0")row", id,
      kernel.name, kernel.block_size, kernel.blocks);
}

void write_report(TextFile& file, std::uint64_t kernels) {
  NcuReport report;
  file << NcuReport::start();
  for (std::uint64_t id = 0; id < kernels; ++id) file << report.block(std::vector{make_kernel(id)});
}

void write_raw_page(TextFile& file, std::uint64_t kernels) {
  const auto write_row = [&](std::string_view start, const NcuKernel& kernel, const auto& text_of) {
    file << start;
    for (const NcuMetric& metric : kernel.metrics) file << ",\"" << text_of(metric) << "\"";
    file << "\n";
  };
  write_row(kLaunchHeader, make_kernel(0), [](const NcuMetric& metric) { return metric.name; });
  write_row(R"("","","","","","","","","","","")", make_kernel(0), unit_of);
  for (std::uint64_t id = 0; id < kernels; ++id) {
    const NcuKernel kernel = make_kernel(id);
    write_row(launch_fields(id, kernel), kernel, cell_of);
  }
}

void write_details_page(TextFile& file, std::uint64_t kernels) {
  file << kLaunchHeader << R"(,"Section Name","Metric Name","Metric Unit","Metric Value")" << "\n";
  for (std::uint64_t id = 0; id < kernels; ++id) {
    const NcuKernel kernel = make_kernel(id);
    const std::string start = launch_fields(id, kernel);
    for (const NcuMetric& metric : kernel.metrics) {
      file << start
           << fmt::format(",\"Command line profiler metrics\",\"{}\",\"{}\",\"{}\"\n", metric.name,
                          unit_of(metric), cell_of(metric));
    }
  }
}

}  // namespace

void write_ncu_run(const std::filesystem::path& folder, std::string_view layout, std::uint64_t kernels) {
  const auto write = [&](const char* name, const auto& write_kernels) {
    std::filesystem::create_directories(folder);
    TextFile file(folder / name);
    write_kernels(file, kernels);
    file.close();
  };
  if (layout == "ncu_rep") {
    write("run.ncu-rep", write_report);
  } else if (layout == "ncu_raw") {
    write("raw.csv", write_raw_page);
  } else if (layout == "ncu_details") {
    write("details.csv", write_details_page);
  } else {
    throw std::invalid_argument("unknown layout: " + std::string(layout));
  }
}

}  // namespace ridge::synthetic
