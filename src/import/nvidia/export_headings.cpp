#include "import/nvidia/export_headings.h"

#include <algorithm>
#include <array>

#include "base/csv_block.h"
#include "base/number.h"
#include "base/text.h"

namespace ridge::nvidia {
namespace {

using enum Heading::Meaning;

constexpr auto kHeadings = std::to_array<std::pair<std::string_view, Heading::Meaning>>({
    {"ID", kId},
    {"Process ID", kProcess},
    {"Invocations", kInvocations},
    {"Kernel Name", kKernel},
    {"Demangled Name", kKernel},
    {"Function Name", kKernelIfNoOther},
    {"Mangled Name", kKernelIfNoOther},
    {"Grid Size", kGrid},
    {"Block Size", kBlock},
    {"Device", kDeviceIndex},
    {"Device Name", kDeviceName},
    {kDeviceNameMetric, kDeviceName},
    {"CC", kComputeCapability},
    {"Section Name", kSection},
    {"Body Item Label", kTable},
    {"Metric Name", kMetricName},
    {"Metric Unit", kMetricUnit},
    {"Metric Value", kMetricValue},
});

Heading::Meaning meaning_of(std::string_view name) {
  for (const auto& [text, meaning] : kHeadings) {
    if (equals_ignoring_case(name, text)) return meaning;
  }
  if (is_metric_name(name)) return kMetric;
  const std::string lower = to_lower(name);
  if (lower.find("push/pop_range") != std::string::npos) return kPushPopRanges;
  return lower.find("start/stop_range") != std::string::npos ? kStartEndRanges : kNothing;
}

double whole_number(std::string_view text) {
  const std::optional<std::uint64_t> number = parse_id(text);
  return number ? static_cast<double>(*number) : kMissing;
}

// "(32, 4, 1)" or "  256,    1,    1".
double volume_of(std::string_view text) {
  const std::vector<std::string_view> sizes = split(text, "(),");
  return sizes.size() == 3 ? whole_number(sizes[0]) * whole_number(sizes[1]) * whole_number(sizes[2])
                           : kMissing;
}

// "8.6"; a spreadsheet saves "9.0" as "9".
void read_compute_capability(std::string_view text, LaunchMetrics& launch) {
  const std::vector<std::string_view> parts = split(text, ".,");
  if (parts.empty() || parts.size() > 2) return;
  launch.offer(LaunchMetrics::kMajorVersion, whole_number(parts[0]));
  launch.offer(LaunchMetrics::kMinorVersion, parts.size() == 2 ? whole_number(parts[1].substr(0, 1)) : 0);
}

// "[id:]domain:name:payload type:payload:colour type:colour:message type:message". The name and the message
// may have colons of their own.
std::string_view range_name(std::string_view range) {
  if (all_digits(range.substr(0, range.find(':')))) range.remove_prefix(range.find(':') + 1);
  range.remove_prefix(range.find(':') + 1);
  const std::size_t message =
      std::min({range.find(":ASCII:"), range.find(":UNICODE:"), range.find(":REGISTERED:")});
  range = range.substr(0, message);
  for (int rest = message == std::string_view::npos ? 6 : 4; rest != 0; --rest)
    range = range.substr(0, range.rfind(':'));
  return range;
}

// A thread's id, then each range in quotes.
std::vector<std::string> range_names(const std::string& text) {
  std::vector<std::string> names;
  for (const std::string_view range : split(text, "\"")) {
    if (std::ranges::count(range, ':') >= 7) names.push_back(to_valid_utf8(range_name(range)));
  }
  return names;
}

}  // namespace

Heading parse_heading(std::string_view text) {
  Heading heading;
  if (const std::size_t bracket = text.rfind(" [");
      bracket != std::string_view::npos && text.ends_with(']')) {
    heading.unit = text.substr(bracket + 2, text.size() - bracket - 3);
    text = trim(text.substr(0, bracket));
  }
  heading.meaning = meaning_of(text);
  // No metric is named all in capitals.
  heading.name = text == to_upper(text) ? to_lower(text) : text;
  return heading;
}

std::optional<std::size_t> find_heading(std::span<const std::string> header, Heading::Meaning meaning) {
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (parse_heading(header[column]).meaning == meaning) return column;
  }
  return std::nullopt;
}

bool is_metric_name(std::string_view text) {
  // These two hold lists of other metrics' names.
  return text.find('_') != std::string_view::npos && !text.starts_with("breakdown:") &&
         !text.starts_with("group:") &&
         std::ranges::all_of(text, [](char c) { return is_word_char(c) || c == '.' || c == ':'; });
}

std::optional<std::uint64_t> parse_id(std::string_view field) {
  field = bare_field(field);
  if (field.ends_with(".0")) field.remove_suffix(2);  // As a data frame saves a column with a blank in it.
  return parse_whole_text<std::uint32_t>(field);
}

void describe_launch(Heading::Meaning meaning, std::string_view field, Result& result) {
  const std::string_view text = bare_field(field);
  if (text.empty()) return;
  switch (meaning) {
    case kKernel:
    case kKernelIfNoOther:
      if (meaning == kKernel || result.kernel.empty()) result.kernel = field_text(field);
      break;
    case kGrid:
    case kBlock:
      result.launch.offer(meaning == kGrid ? LaunchMetrics::kBlocks : LaunchMetrics::kBlockSize,
                          volume_of(text));
      break;
    case kDeviceIndex:
      result.launch.offer(LaunchMetrics::kDeviceIndex, whole_number(text));
      break;
    case kDeviceName:
      result.device_name = field_text(field);
      break;
    case kComputeCapability:
      read_compute_capability(text, result.launch);
      break;
    case kPushPopRanges:
    case kStartEndRanges: {
      const std::vector<std::string> names = range_names(field_text(field));
      result.ranges.insert(meaning == kStartEndRanges ? result.ranges.begin() : result.ranges.end(),
                           names.begin(), names.end());
      break;
    }
    default:
      break;
  }
}

}  // namespace ridge::nvidia
