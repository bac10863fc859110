#include "import/nvidia/report_messages.h"

#include <fmt/core.h>

#include <cmath>
#include <protozero/pbf_reader.hpp>

#include "base/missing.h"
#include "base/text.h"

namespace ridge::nvidia {
namespace {

using protozero::pbf_reader;
using protozero::pbf_wire_type;

constexpr std::uint32_t integer_field(std::uint32_t number) {
  return protozero::tag_and_type(number, pbf_wire_type::varint);
}

constexpr std::uint32_t bytes_field(std::uint32_t number) {
  return protozero::tag_and_type(number, pbf_wire_type::length_delimited);
}

pbf_reader fields_of(std::string_view message) {
  return {message.data(), message.size()};
}

std::string_view get_bytes(pbf_reader& fields) {
  const protozero::data_view view = fields.get_view();
  return {view.data(), view.size()};
}

template <typename Visit>
void for_each_bytes(std::string_view message, std::uint32_t number, const Visit& visit) {
  for (pbf_reader fields = fields_of(message); fields.next(number, pbf_wire_type::length_delimited);) {
    visit(get_bytes(fields));
  }
}

std::string_view first_bytes(std::string_view message, std::uint32_t number) {
  pbf_reader fields = fields_of(message);
  return fields.next(number, pbf_wire_type::length_delimited) ? get_bytes(fields) : std::string_view();
}

std::optional<std::uint64_t> first_integer(std::string_view message, std::uint32_t number) {
  pbf_reader fields = fields_of(message);
  return fields.next(number, pbf_wire_type::varint) ? std::optional(fields.get_uint64()) : std::nullopt;
}

// A value has one of five fields.
enum ValueField : std::uint8_t { kText = 1, kFloat, kDouble, kUint32, kUint64 };
enum MetricField : std::uint8_t { kName = 1, kTotal, kInstance, kCategory };
enum InstanceField : std::uint8_t { kInstanceId = 1, kInstanceValue };

std::optional<double> parse_number_value(std::string_view message) {
  for (pbf_reader fields = fields_of(message); fields.next(); fields.skip()) {
    switch (fields.tag_and_type()) {
      case protozero::tag_and_type(kFloat, pbf_wire_type::fixed32):
        return fields.get_float();
      case protozero::tag_and_type(kDouble, pbf_wire_type::fixed64):
        return fields.get_double();
      case integer_field(kUint32):
      case integer_field(kUint64):
        return static_cast<double>(fields.get_uint64());
      default:
        break;
    }
  }
  return std::nullopt;
}

// Nothing marks an id as an address, but block sizes, byte counts and unit numbers all stay far below any.
std::string instance_id(std::string_view value, bool is_time) {
  constexpr std::uint64_t kLeastAddress = std::uint64_t{1} << 24;
  if (const auto id = first_integer(value, kUint64)) {
    return *id >= kLeastAddress && !is_time ? fmt::format("{:#x}", *id) : std::to_string(*id);
  }
  const std::optional<double> number = parse_number_value(value);
  return number ? fmt::format("{}", *number) : printable(first_bytes(value, kText));
}

// A domain has its id, and ranges.
void append_range_names(std::string_view domain, std::uint32_t name_field, std::vector<std::string>& names) {
  for (pbf_reader fields = fields_of(domain); fields.next();) {
    if (fields.wire_type() != pbf_wire_type::length_delimited) {
      fields.skip();
    } else if (const std::string_view name = first_bytes(get_bytes(fields), name_field); !name.empty()) {
      names.push_back(to_valid_utf8(name));
    }
  }
}

}  // namespace

BlockHeader parse_block_header(std::string_view message, std::vector<std::string>* names) {
  enum Field : std::uint8_t {
    kSources = 1,
    kKernels = 2,
    kStrings = 4,
    kPayload = 5,
    kRanges = 7,
    kCommandLists = 8,
    kGraphs = 9,
  };
  BlockHeader header;
  for (pbf_reader fields = fields_of(message); fields.next();) {
    switch (fields.tag_and_type()) {
      case integer_field(kSources):
        header.sources = fields.get_uint32();
        break;
      case integer_field(kKernels):
        header.kernels = fields.get_uint32();
        break;
      case integer_field(kPayload):
        header.payload_bytes = fields.get_uint64();
        break;
      case integer_field(kRanges):
      case integer_field(kCommandLists):
      case integer_field(kGraphs):
        header.other_results += fields.get_uint32();
        break;
      case bytes_field(kStrings):
        for_each_bytes(get_bytes(fields), 1, [&](std::string_view name) {
          if (names != nullptr) names->emplace_back(name);
        });
        break;
      default:
        fields.skip();
    }
  }
  return header;
}

MetricTotal parse_metric_total(std::string_view message) {
  MetricTotal metric;
  bool has_name = false;
  bool has_total = false;
  // The instances come last, and may be thousands.
  for (pbf_reader fields = fields_of(message); !(has_name && has_total) && fields.next();) {
    switch (fields.tag_and_type()) {
      case integer_field(kName):
        metric.name = fields.get_uint64();
        has_name = true;
        break;
      case bytes_field(kTotal): {
        const std::string_view value = get_bytes(fields);
        metric.number = parse_number_value(value);
        if (!metric.number) metric.text = first_bytes(value, kText);
        has_total = true;
        break;
      }
      default:
        fields.skip();
    }
  }
  if (!has_total && parse_number_value(first_bytes(first_bytes(message, kInstance), kInstanceValue))) {
    metric.number = kMissing;
  }
  return metric;
}

void append_instances(std::string_view message, std::uint32_t counter, std::vector<Instance>& instances) {
  constexpr std::uint64_t kSampledOverTime = 1;
  const bool is_time = first_integer(message, kCategory) == kSampledOverTime;
  std::size_t place = 0;
  for_each_bytes(message, kInstance, [&](std::string_view instance) {
    if (const auto value = parse_number_value(first_bytes(instance, kInstanceValue))) {
      const std::string_view id = first_bytes(instance, kInstanceId);
      instances.push_back({counter, id.empty() ? std::to_string(place) : instance_id(id, is_time),
                           std::isfinite(*value) ? *value : kMissing});
    }
    ++place;
  });
}

double parse_volume(std::string_view message) {
  double volume = 1;
  for (const std::uint32_t axis : {1U, 2U, 3U})
    volume *= static_cast<double>(first_integer(message, axis).value_or(0));
  return volume > 0 ? volume : kMissing;
}

std::vector<std::string> parse_open_ranges(std::string_view message, std::uint64_t thread) {
  enum Field : std::uint8_t { kThreadStacks = 2, kStartEndDomain };
  enum StacksField : std::uint8_t { kThread = 1, kPushPopDomain };
  constexpr std::uint32_t kPushedName = 1;
  constexpr std::uint32_t kStartedName = 2;

  std::vector<std::string> names;
  for_each_bytes(message, kStartEndDomain,
                 [&](std::string_view domain) { append_range_names(domain, kStartedName, names); });
  for_each_bytes(message, kThreadStacks, [&](std::string_view stacks) {
    if (first_integer(stacks, kThread) != thread) return;
    for_each_bytes(stacks, kPushPopDomain,
                   [&](std::string_view domain) { append_range_names(domain, kPushedName, names); });
  });
  return names;
}

}  // namespace ridge::nvidia
