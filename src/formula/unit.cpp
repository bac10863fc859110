#include "formula/unit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.h"

namespace ridge {
namespace {

struct DerivedUnit {
  std::string_view name;
  std::string_view base;
  double numerator = 1;
  double denominator = 1;
};

constexpr std::array<DerivedUnit, 15> kDerivedUnits = {{
    {"1", ""},
    {"%", "", 1, 100},
    {"CU", ""},
    {"SM", ""},
    {"pass", ""},
    {"warp", "wave"},
    {"block", "workgroup"},
    {"thread", "item"},
    {"conflict", ""},
    {"access", ""},
    {"us", "ns", 1e3},
    {"ms", "ns", 1e6},
    {"s", "ns", 1e9},
    {"quadcycle", "cycle", 4},
    {"KiB", "B", 1024},
}};

Unit named_unit(std::string_view name) {
  if (const Dimension base(name); !base.is_none()) return {base};
  if (name == "MHz") return {Dimension("cycle") / Dimension("ns"), 1, 1e3};
  const auto* const unit = std::ranges::find(kDerivedUnits, name, &DerivedUnit::name);
  if (name.empty() || unit == kDerivedUnits.end()) throw FormulaError(fmt::format("unknown unit '{}'", name));
  return {Dimension(unit->base), unit->numerator, unit->denominator};
}

}  // namespace

Dimension::Dimension(std::string_view base_unit) {
  for (std::size_t i = 0; i < kBaseUnits.size(); ++i) exponents_[i] = kBaseUnits[i] == base_unit ? 1 : 0;
}

Dimension Dimension::operator*(const Dimension& other) const {
  Dimension product;
  std::ranges::transform(exponents_, other.exponents_, product.exponents_.begin(), std::plus());
  return product;
}

Dimension Dimension::operator/(const Dimension& other) const {
  Dimension quotient;
  std::ranges::transform(exponents_, other.exponents_, quotient.exponents_.begin(), std::minus());
  return quotient;
}

std::string Dimension::to_string() const {
  std::string above;
  std::string below;
  for (std::size_t i = 0; i < kBaseUnits.size(); ++i) {
    if (exponents_[i] == 0) continue;
    const int power = std::abs(exponents_[i]);
    (exponents_[i] > 0 ? above : below) += fmt::format("{}{}{}", exponents_[i] > 0 ? '*' : '/', kBaseUnits[i],
                                                       power > 1 ? fmt::format("^{}", power) : "");
  }
  return (above.empty() ? "1" : above.substr(1)) + below;
}

std::string unit_label(std::string_view unit) {
  constexpr auto kCounted =
      std::to_array<std::string_view>({"cycle", "quadcycle", "line", "sector", "wave", "warp", "workgroup",
                                       "block", "item", "thread", "reg", "CU", "SM", "conflict"});
  const std::size_t end = std::min(unit.find('/'), unit.size());
  std::string label(unit == "1" ? "" : unit);
  if (std::ranges::count(kCounted, unit.substr(0, end)) != 0) label.insert(end, "s");
  return label;
}

Unit parse_unit(std::string_view text) {
  Unit unit;
  for (bool divide = false;;) {
    const std::size_t end = text.find_first_of("*/");
    const Unit factor = named_unit(trim(text.substr(0, end)));
    unit.dimension = divide ? unit.dimension / factor.dimension : unit.dimension * factor.dimension;
    unit.numerator *= divide ? factor.denominator : factor.numerator;
    unit.denominator *= divide ? factor.numerator : factor.denominator;
    if (end == std::string_view::npos) return unit;
    divide = text[end] == '/';
    text.remove_prefix(end + 1);
  }
}

}  // namespace ridge
