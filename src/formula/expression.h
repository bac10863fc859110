// A parsed formula, such as "64[B/req] * TCC_REQ / duration". Its depth is bounded, so walking it is safe.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formula/unit.h"

namespace ridge {

enum class Operation : std::uint8_t {
  kNumber,
  kName,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kMin,
  kMax,
  kFirst,  // The first operand whose inputs were all recorded.
  kEach,   // Its one operand, taken for each dispatch before any average is.
};

struct Expression {
  Operation operation = Operation::kNumber;
  double number = 0;    // In base units.
  Dimension dimension;  // Of a number.
  std::string name;
  std::vector<Expression> operands;
};

// Throws FormulaError.
Expression parse_formula(std::string_view text);

// Throws FormulaError if the formula adds or compares unlike things.
Dimension dimension_of(const Expression& expression,
                       const std::function<Dimension(const std::string&)>& of_name);

}  // namespace ridge
