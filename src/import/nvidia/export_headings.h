// What a heading of an export means, be it above a column or, in the GUI's export, before a row. Headings
// are found by name, never by place. Those that hold hosts and paths mean nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "import/nvidia/recording.h"

namespace ridge::nvidia {

struct Heading {
  enum Meaning : std::uint8_t {
    kId,
    kProcess,
    kInvocations,
    kKernel,
    kKernelIfNoOther,
    kGrid,
    kBlock,
    kDeviceIndex,
    kDeviceName,
    kComputeCapability,
    kPushPopRanges,
    kStartEndRanges,
    // The details page has a row for each metric.
    kSection,
    kTable,
    kMetricName,
    kMetricUnit,
    kMetricValue,
    kMetric,
    kNothing,
  };

  Meaning meaning = kNothing;
  std::string name;
  std::string unit;  // The GUI writes "gpu__time_duration.sum [us]".
};

Heading parse_heading(std::string_view text);
std::optional<std::size_t> find_heading(std::span<const std::string> header, Heading::Meaning meaning);

// "inst_executed" or "sm__cycles_active.avg", and not a label for people.
bool is_metric_name(std::string_view text);

std::optional<std::uint64_t> parse_id(std::string_view field);

// Adds what a field under that heading says about the launch, if anything.
void describe_launch(Heading::Meaning meaning, std::string_view field, Result& result);

}  // namespace ridge::nvidia
