#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/missing.h"
#include "formula/expression.h"
#include "formula/program.h"

namespace ridge {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Each name stands for the unit of that name.
std::string dimension(std::string_view formula) {
  return dimension_of(parse_formula(formula),
                      [](const std::string& name) { return parse_unit(name).dimension; })
      .to_string();
}

Program::Column compile(const Expression& expression, Program& program) {
  if (expression.operands.empty()) return program.constant(expression.number);
  const Program::Column left = compile(expression.operands[0], program);
  return program.apply(expression.operation, left, compile(expression.operands[1], program));
}

double value(std::string_view formula) {
  Program program;
  return program.constant_in(compile(parse_formula(formula), program)).value_or(kMissing);
}

TEST(Formula, FollowsPrecedenceFromLeftToRight) {
  EXPECT_EQ(value("2 + 3 * 4"), 14);
  EXPECT_EQ(value("(2 + 3) * 4"), 20);
  EXPECT_EQ(value("10 - 3 - 2"), 5);
  EXPECT_EQ(value("64 / 4 / 2"), 8);
  EXPECT_EQ(value("max(1, 7, 3) - min(2, -1)"), 8);
}

TEST(Formula, NumbersAreHeldInBaseUnits) {
  EXPECT_EQ(value("2[ms]"), 2e6);
  EXPECT_EQ(value("50[%]"), 0.5);
  EXPECT_EQ(value("3[quadcycle]"), 12);
  EXPECT_EQ(value("1700[MHz]"), 1.7);
  EXPECT_EQ(parse_unit("B/s").from_base(value("1e9[B] / 1[ms]")), 1e12);
}

TEST(Formula, CarriesDimensions) {
  EXPECT_EQ(dimension("64[B/req] * req / s"), "B/ns");
  EXPECT_EQ(dimension("first(req * cycle, 1[req*quadcycle]) / req"), "cycle");
  EXPECT_EQ(dimension("req / req + 5[%]"), "1");
}

TEST(Formula, RefusesToAddBytesToCycles) {
  for (const char* const formula : {"B + cycle", "B - cycle", "max(B, cycle)", "first(B, cycle)"}) {
    EXPECT_THAT([&] { dimension(formula); }, ThrowsMessage<FormulaError>(HasSubstr("combines B with cycle")));
  }
}

TEST(Formula, SaysWhereTheSyntaxIsWrong) {
  const std::map<std::string, std::string> cases = {{"", "expected a number or a name at the end"},
                                                    {"1 +", "at the end"},
                                                    {"(1 + 2", "expected ')'"},
                                                    {"1 2", "expected an operator at '2'"},
                                                    {"3[parsec]", "unknown unit 'parsec'"},
                                                    {"3[B", "']'"},
                                                    {"sqrt(2)", "unknown function 'sqrt'"},
                                                    {"min(2)", "another argument"},
                                                    {std::string(100'000, '('), "nest over 64 deep"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { parse_formula(entry.first); }, ThrowsMessage<FormulaError>(HasSubstr(entry.second)));
  }
}

TEST(Program, SharesEqualSteps) {
  Program program;
  const auto a = program.input();
  const auto b = program.input();
  EXPECT_EQ(program.apply(Operation::kAdd, a, b), program.apply(Operation::kAdd, a, b));
  EXPECT_NE(program.apply(Operation::kDivide, a, b), program.apply(Operation::kDivide, b, a));
  EXPECT_EQ(program.apply(Operation::kMultiply, a, program.constant(1)), a);
}

TEST(Program, NeverTurnsMissingIntoANumber) {
  for (const Operation operation :
       {Operation::kAdd, Operation::kMultiply, Operation::kDivide, Operation::kMin, Operation::kMax}) {
    Program program;
    const auto a = program.input();
    const auto b = program.input();
    const auto result = program.apply(operation, a, b);
    ColumnBatch batch;
    batch.reset(program.columns(), 2);
    batch.at(a, 0) = batch.at(b, 1) = kMissing;
    batch.at(b, 0) = batch.at(a, 1) = 0;
    program.run(batch);
    EXPECT_TRUE(is_missing(batch.at(result, 0)));
    EXPECT_TRUE(is_missing(batch.at(result, 1)));
  }
  EXPECT_TRUE(is_missing(value("1 / 0")));
}

}  // namespace
}  // namespace ridge
