#include "render/numbers.h"

#include <array>
#include <charconv>
#include <cmath>

#include "base/missing.h"
#include "formula/unit.h"

namespace ridge {
namespace {

// Up to four digits read well as they are.
std::string grouped(std::string digits) {
  const std::size_t sign = digits.starts_with('-') ? 1 : 0;
  std::size_t end = std::min(digits.find('.'), digits.size());
  if (end - sign <= 4) return digits;
  while (end > sign + 3) digits.insert(end -= 3, ",");
  return digits;
}

std::string reworded(std::string unit, const Style& style) {
  for (const auto& [word, other] : style.unit_words) {
    if (const std::size_t at = unit.find(word); at != std::string::npos) unit.replace(at, word.size(), other);
  }
  return unit;
}

}  // namespace

Scale choose_scale(std::string_view unit, double typical, const Style& style) {
  if (unit == "B/s" || unit == "FLOP/s" || unit == "IOP/s") return {1e9, fmt::format("G{}", unit)};
  if (unit == "cycles/s") return {1e6, "MHz"};
  if (unit != "ns") return {1, reworded(std::string(unit), style)};
  if (!style.time_unit.empty()) return {parse_unit(style.time_unit).numerator, style.time_unit};
  for (const char* const name : {"s", "ms", "us"}) {
    if (const double size = parse_unit(name).numerator; typical >= size) return {size, name};
  }
  return {1, "ns"};
}

std::string format_number(double value, int decimals, bool exact_decimals) {
  if (is_missing(value)) return "-";
  if (value == 0) return "0";
  if (std::abs(value) >= 1e18) return fmt::format("{:.{}e}", value, decimals);
  if (std::abs(value) < 1 && std::abs(value) < 0.5 * std::pow(10.0, -decimals))
    return fmt::format("{:.2g}", value);
  // Decimals on a count of millions are only noise.
  const bool whole = !exact_decimals && (value == std::floor(value) || std::abs(value) >= 1e5);
  std::array<char, 48> digits{};
  return grouped({digits.data(), std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed,
                                               whole ? 0 : decimals)
                                     .ptr});
}

std::string format_scaled(double value, const Scale& scale, const Style& style) {
  return format_number(value / scale.divisor, style.decimals, scale.divisor != 1 || scale.unit == "%");
}

std::string format_quantity(double value, std::string_view unit, const Style& style) {
  const Scale scale = choose_scale(unit, value, style);
  const std::string number = format_scaled(value, scale, style);
  return is_missing(value) || scale.unit.empty() ? number : fmt::format("{} {}", number, scale.unit);
}

std::string format_compact(double value) {
  if (is_missing(value)) return "-";
  for (const char* const prefix : {"", "k", "M", "G", "T", "P"}) {
    if (std::abs(value) < 999.5)
      return fmt::format("{:.{}g}{}", value, std::abs(value) < 0.1 ? 1 : 3, prefix);
    value /= 1000;
  }
  return fmt::format("{:.3g}E", value);
}

}  // namespace ridge
