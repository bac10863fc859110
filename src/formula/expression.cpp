#include "formula/expression.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/text.h"

namespace ridge {
namespace {

// Together these bound the depth of the tree.
constexpr int kMaxNesting = 64;
constexpr int kMaxTerms = 512;

Expression combine(Operation operation, Expression left, Expression right) {
  Expression result;
  result.operation = operation;
  result.operands.reserve(2);
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

//   sum     = product {("+" | "-") product}
//   product = term {("*" | "/") term}
//   term    = ["-"] number ["[" unit "]"] | name | name "(" sum {"," sum} ")" | "(" sum ")"
class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  Expression formula() {
    Expression result = sum();
    if (!trim(rest_).empty()) fail("an operator");
    return result;
  }

 private:
  Expression sum() {
    if (++nesting_ > kMaxNesting) throw FormulaError(fmt::format("brackets nest over {} deep", kMaxNesting));
    Expression left = product();
    for (char sign = take("+-"); sign != 0; sign = take("+-")) {
      left = combine(sign == '+' ? Operation::kAdd : Operation::kSubtract, std::move(left), product());
    }
    --nesting_;
    return left;
  }

  Expression product() {
    Expression left = term();
    for (char sign = take("*/"); sign != 0; sign = take("*/")) {
      left = combine(sign == '*' ? Operation::kMultiply : Operation::kDivide, std::move(left), term());
    }
    return left;
  }

  Expression term() {
    if (++terms_ > kMaxTerms) throw FormulaError(fmt::format("it has over {} terms", kMaxTerms));
    if (take("(") != 0) {
      Expression inner = sum();
      if (take(")") == 0) fail("')'");
      return inner;
    }
    if (!rest_.empty() && (is_digit(rest_.front()) || rest_.front() == '-')) return number();
    Expression result;
    result.operation = Operation::kName;
    result.name.assign(rest_.begin(),
                       std::ranges::find_if_not(rest_, [](char c) { return is_word_char(c) || c == '.'; }));
    if (result.name.empty()) fail("a number or a name");
    rest_.remove_prefix(result.name.size());
    return take("(") != 0 ? call(result.name) : result;
  }

  Expression number() {
    Expression result;
    const auto [stop, error] = std::from_chars(rest_.begin(), rest_.end(), result.number);
    if (error != std::errc()) fail("a number");
    rest_ = {stop, rest_.end()};
    if (take("[") != 0) {
      const std::size_t end = rest_.find(']');
      if (end == std::string_view::npos) fail("a unit and ']'");
      const Unit unit = parse_unit(rest_.substr(0, end));
      rest_.remove_prefix(end + 1);
      result.number = unit.to_base(result.number);
      result.dimension = unit.dimension;
    }
    return result;
  }

  Expression call(const std::string& function) {
    if (function == "each") {
      Expression result{.operation = Operation::kEach};
      result.operands.push_back(sum());
      if (take(")") == 0) fail("')'");
      return result;
    }
    Operation operation = Operation::kFirst;
    if (function == "min" || function == "max") {
      operation = function == "min" ? Operation::kMin : Operation::kMax;
    } else if (function != "first") {
      throw FormulaError(fmt::format("unknown function '{}'; there are min, max, first and each", function));
    }
    Expression result = sum();
    if (take(",") == 0) fail("',' and another argument");
    do {
      result = combine(operation, std::move(result), sum());
    } while (take(",") != 0);
    if (take(")") == 0) fail("')'");
    return result;
  }

  // Takes the next character if it is one of `choices`, and returns it or 0.
  char take(std::string_view choices) {
    rest_ = trim(rest_);
    if (rest_.empty() || choices.find(rest_.front()) == std::string_view::npos) return 0;
    const char taken = rest_.front();
    rest_.remove_prefix(1);
    return taken;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    throw FormulaError(
        fmt::format("expected {} at {}", expected, rest_.empty() ? "the end" : quoted_excerpt(rest_, 20)));
  }

  std::string_view rest_;
  int nesting_ = 0;
  int terms_ = 0;
};

}  // namespace

Expression parse_formula(std::string_view text) {
  return Parser(text).formula();
}

Dimension dimension_of(const Expression& expression,
                       const std::function<Dimension(const std::string&)>& of_name) {
  if (expression.operation == Operation::kNumber) return expression.dimension;
  if (expression.operation == Operation::kName) return of_name(expression.name);
  const Dimension left = dimension_of(expression.operands[0], of_name);
  if (expression.operation == Operation::kEach) return left;
  const Dimension right = dimension_of(expression.operands[1], of_name);
  if (expression.operation == Operation::kMultiply) return left * right;
  if (expression.operation == Operation::kDivide) return left / right;
  if (left != right) {
    throw FormulaError(
        fmt::format("unit mismatch: it combines {} with {}", left.to_string(), right.to_string()));
  }
  return left;
}

}  // namespace ridge
