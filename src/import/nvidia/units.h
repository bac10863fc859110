// Units, spelled as Ridge's results spell them. A unit that cannot be told is empty.
#pragma once

#include <string>
#include <string_view>

namespace ridge::nvidia {

// Reports store no units, but metrics are named by rule: "dram__bytes_read.sum.per_second" is in "B/s".
std::string unit_of_metric(std::string_view name);

struct ScaledUnit {
  std::string label;
  int exponent = 0;  // A printed value times 10 to this power is in the unit of the label.
  bool is_unknown = false;
};

// An export's unit: "Gbyte/second", "sector/ns", "Mhz", "msecond".
ScaledUnit parse_scaled_unit(std::string_view text);

}  // namespace ridge::nvidia
