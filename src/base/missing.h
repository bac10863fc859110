// A value that is not known is NaN everywhere in Ridge, so arithmetic cannot turn it into zero.
#pragma once

#include <cmath>
#include <limits>

namespace ridge {

inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

inline bool is_missing(double value) {
  return std::isnan(value);
}

}  // namespace ridge
