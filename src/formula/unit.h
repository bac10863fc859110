// Units of measure. Formulas compute in base units (ns, cycles, bytes), and a unit knows its size in those.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ridge {

// A formula or unit that cannot be accepted. Whoever catches it knows the file and the metric.
class FormulaError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The exponent of each base unit.
class Dimension {
 public:
  static constexpr std::array<std::string_view, 13> kBaseUnits = {
      "ns",   "cycle",  "B",    "FLOP",      "IOP",  "instr", "req",
      "line", "sector", "wave", "workgroup", "item", "reg"};

  Dimension() = default;
  // The dimension of one of kBaseUnits, or none for any other name.
  explicit Dimension(std::string_view base_unit);

  Dimension operator*(const Dimension& other) const;
  Dimension operator/(const Dimension& other) const;
  bool operator==(const Dimension&) const = default;

  bool is_none() const { return *this == Dimension(); }
  bool is_rate() const { return exponents_[0] < 0; }
  std::string to_string() const;

 private:
  std::array<int, kBaseUnits.size()> exponents_{};
};

struct Unit {
  Dimension dimension;
  // The size is a fraction so that % and 1/s convert without a rounding error of their own.
  double numerator = 1;
  double denominator = 1;

  double to_base(double value) const { return value * numerator / denominator; }
  double from_base(double value) const { return value * denominator / numerator; }
};

// Reads "B/s" or "req*cycle". Throws FormulaError.
Unit parse_unit(std::string_view text);

// As results name it: "cycles/wave" for "cycle/wave", and nothing for "1".
std::string unit_label(std::string_view unit);

}  // namespace ridge
