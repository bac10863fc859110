// Values for a batch of rows, stored by column so that formulas run as plain loops.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ridge {

class ColumnBatch {
 public:
  // The values are undefined afterwards.
  void reset(std::size_t columns, std::size_t rows) {
    rows_ = rows;
    // An odd number of cache lines, so that the cells of a row fall into different cache sets.
    stride_ = rows <= 8 ? rows : (((rows + 7) / 8) | 1U) * 8;
    if (values_.size() < columns * stride_) values_.resize(columns * stride_);
  }

  std::size_t rows() const { return rows_; }
  std::size_t stride() const { return stride_; }
  std::span<double> column(std::size_t index) { return {values_.data() + (index * stride_), rows_}; }
  std::span<const double> column(std::size_t index) const {
    return {values_.data() + (index * stride_), rows_};
  }
  double& at(std::size_t column, std::size_t row) { return values_[(column * stride_) + row]; }
  double at(std::size_t column, std::size_t row) const { return values_[(column * stride_) + row]; }

 private:
  std::vector<double> values_;
  std::size_t rows_ = 0;
  std::size_t stride_ = 0;
};

}  // namespace ridge
