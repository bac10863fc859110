// What each column of a counter CSV holds, under the names of every tool and version.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/dispatch.h"

namespace ridge::amd {

// The first ones are the launch facts, by the same numbers.
enum class Field : std::uint8_t {
  kDispatchId = LaunchFact::kCount,
  kKernel,
  kGpu,
  kProcess,
  kStart,
  kEnd,
  kCounterName,
  kCounterValue,
  kIgnored,
  kCounter,
};

struct Columns {
  std::vector<std::string> names;
  std::vector<Field> fields;
  bool is_long = false;         // A row for each dispatch and counter, not for each dispatch.
  bool from_rocprofv3 = false;  // As it wrote the file, not as rocprof-compute converts it.

  std::optional<std::size_t> find(Field field) const;
};

// Nothing if this is not the header of a counter or timestamp file.
std::optional<Columns> recognize_columns(std::span<const std::string> header);

// "SQ_WAVES_13" or "SQ_WAVES.1" less the number that a join gave it.
std::string_view without_join_suffix(std::string_view name);

}  // namespace ridge::amd
