// Many formulas as one list of steps over the columns of a batch. Equal steps are shared and constants are
// folded. A missing operand, or division by zero, gives a missing result.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "base/column_batch.h"
#include "formula/expression.h"

namespace ridge {

class Program {
 public:
  using Column = std::uint32_t;

  // A column that the caller fills before run().
  Column input();
  Column constant(double value);
  Column apply(Operation operation, Column left, Column right);

  std::size_t columns() const { return constants_.size(); }
  std::optional<double> constant_in(Column column) const { return constants_[column]; }
  void run(ColumnBatch& batch) const { run(batch, false); }
  // For a batch of means: the caller has filled the columns of kEach steps too.
  void run_on_means(ColumnBatch& batch) const { run(batch, true); }

 private:
  struct Step {
    Operation operation;
    Column left;
    Column right;
    Column result;
  };

  void run(ColumnBatch& batch, bool on_means) const;

  std::vector<Step> steps_;
  std::vector<std::optional<double>> constants_;  // By column.
  boost::unordered_flat_map<std::uint64_t, Column> constant_columns_;
  boost::unordered_flat_map<std::tuple<Operation, Column, Column>, Column> step_columns_;
};

}  // namespace ridge
