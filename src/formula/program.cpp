#include "formula/program.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <span>

#include "base/missing.h"

namespace ridge {
namespace {

template <typename Function>
void each_row(const double* left, const double* right, std::span<double> result, Function function) {
  for (std::size_t row = 0; row < result.size(); ++row) result[row] = function(left[row], right[row]);
}

void compute(Operation operation, const double* left, const double* right, std::span<double> result) {
  switch (operation) {
    case Operation::kAdd:
      each_row(left, right, result, std::plus());
      break;
    case Operation::kSubtract:
      each_row(left, right, result, std::minus());
      break;
    case Operation::kMultiply:
      each_row(left, right, result, std::multiplies());
      break;
    case Operation::kDivide:
      each_row(left, right, result, [](double a, double b) { return a / (b == 0 ? kMissing : b); });
      break;
    case Operation::kMin:
      each_row(left, right, result, [](double a, double b) { return is_missing(b) ? b : std::min(a, b); });
      break;
    case Operation::kMax:
      each_row(left, right, result, [](double a, double b) { return is_missing(b) ? b : std::max(a, b); });
      break;
    case Operation::kEach:
      std::copy_n(left, result.size(), result.begin());
      break;
    default:
      throw FormulaError("not an arithmetic operation");
  }
}

}  // namespace

Program::Column Program::input() {
  constants_.emplace_back();
  return static_cast<Column>(constants_.size() - 1);
}

Program::Column Program::constant(double value) {
  const auto [entry, added] = constant_columns_.try_emplace(std::bit_cast<std::uint64_t>(value), 0);
  if (added) {
    entry->second = input();
    constants_.back() = value;
  }
  return entry->second;
}

Program::Column Program::apply(Operation operation, Column left, Column right) {
  const std::optional<double> a = constants_[left];
  const std::optional<double> b = constants_[right];
  if (a && b) {
    double value = 0;
    compute(operation, &*a, &*b, {&value, 1});
    return constant(value);
  }
  const bool scales = operation == Operation::kMultiply || operation == Operation::kDivide;
  if (scales && b == 1) return left;
  if (operation == Operation::kMultiply && a == 1) return right;

  const auto [entry, added] = step_columns_.try_emplace(std::tuple(operation, left, right), 0);
  if (added) {
    entry->second = input();
    steps_.push_back({operation, left, right, entry->second});
  }
  return entry->second;
}

void Program::run(ColumnBatch& batch, bool on_means) const {
  for (const auto& [bits, column] : constant_columns_) {
    std::ranges::fill(batch.column(column), std::bit_cast<double>(bits));
  }
  for (const Step& step : steps_) {
    if (on_means && step.operation == Operation::kEach) continue;
    compute(step.operation, batch.column(step.left).data(), batch.column(step.right).data(),
            batch.column(step.result));
  }
}

}  // namespace ridge
