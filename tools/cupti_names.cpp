// Prints the metric names that CUPTI knows on each chip, in the format that src/catalog/known_names.h
// describes. It needs CUPTI's libraries, but no GPU and no driver.
//   ridge-cupti-names CHIP...

#include <cupti_profiler_host.h>
#include <cupti_version.h>
#include <fmt/format.h>

#include <cstdio>
#include <map>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Words = std::set<std::string>;

void check(CUptiResult result, const std::string& subject) {
  if (result != CUPTI_SUCCESS)
    throw std::runtime_error(fmt::format("{}: CUPTI error {}", subject, static_cast<int>(result)));
}

// Each base name, with the suffixes that it takes.
std::map<std::string, Words> names_on(const std::string& chip) {
  CUpti_Profiler_Host_Initialize_Params host{CUpti_Profiler_Host_Initialize_Params_STRUCT_SIZE};
  host.profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER;
  host.pChipName = chip.c_str();
  check(cuptiProfilerHostInitialize(&host), chip);

  std::map<std::string, Words> names;
  for (const CUpti_MetricType type :
       {CUPTI_METRIC_TYPE_COUNTER, CUPTI_METRIC_TYPE_RATIO, CUPTI_METRIC_TYPE_THROUGHPUT}) {
    CUpti_Profiler_Host_GetBaseMetrics_Params bases{CUpti_Profiler_Host_GetBaseMetrics_Params_STRUCT_SIZE};
    bases.pHostObject = host.pHostObject;
    bases.metricType = type;
    check(cuptiProfilerHostGetBaseMetrics(&bases), chip);
    for (const std::string& name :
         std::vector<std::string>(bases.ppMetricNames, bases.ppMetricNames + bases.numMetrics)) {
      CUpti_Profiler_Host_GetSubMetrics_Params suffixes{CUpti_Profiler_Host_GetSubMetrics_Params_STRUCT_SIZE};
      suffixes.pHostObject = host.pHostObject;
      suffixes.metricType = type;
      suffixes.pMetricName = name.c_str();
      check(cuptiProfilerHostGetSubMetrics(&suffixes), name);
      names[name].insert(suffixes.ppSubMetrics, suffixes.ppSubMetrics + suffixes.numOfSubmetrics);
    }
  }
  CUpti_Profiler_Host_Deinitialize_Params end{CUpti_Profiler_Host_Deinitialize_Params_STRUCT_SIZE};
  end.pHostObject = host.pHostObject;
  check(cuptiProfilerHostDeinitialize(&end), chip);
  return names;
}

void print_names(std::span<char* const> chips) {
  std::map<Words, std::map<std::string, std::string>> chips_by_name;  // By suffixes.
  for (const char* const chip : chips) {
    for (const auto& [name, suffixes] : names_on(chip))
      chips_by_name[suffixes][name] += fmt::format(" {}", chip);
  }
  fmt::print(
      "# The names that CUPTI (API version {}) accepts. Written by scripts/update-cupti-names; do not "
      "edit.\n",
      CUPTI_API_VERSION);
  for (const auto& [suffixes, names] : chips_by_name) {
    fmt::print("\n@suffixes {}\n", fmt::join(suffixes, " "));
    std::map<std::string, Words> by_chips;
    for (const auto& [name, on] : names) by_chips[on].insert(name);
    for (const auto& [on, group] : by_chips) fmt::print("\n@chips{}\n{}\n", on, fmt::join(group, "\n"));
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    print_names({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
