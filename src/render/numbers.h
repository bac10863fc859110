// Numbers for people. Missing is "-", and only zero is "0".
#pragma once

#include <string>
#include <string_view>

#include "render/output.h"

namespace ridge {

// A unit chosen for reading, and how to get there from the base unit.
struct Scale {
  double divisor = 1;
  std::string unit;
};

// Rates are always in giga, so that they compare at a glance. Times suit `typical` unless the user chose a
// unit.
Scale choose_scale(std::string_view unit, double typical, const Style& style);

// "1,638.40". A whole number has no decimals, unless `exact_decimals` asks for them.
std::string format_number(double value, int decimals, bool exact_decimals = false);
std::string format_scaled(double value, const Scale& scale, const Style& style);
// "503.04 us".
std::string format_quantity(double value, std::string_view unit, const Style& style);
// At most 6 characters: "1.05M".
std::string format_compact(double value);

}  // namespace ridge
