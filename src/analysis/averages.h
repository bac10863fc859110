// The average of a formula is its value on the means of its inputs, so the average of a ratio is a ratio of
// sums. Where dispatches differ in what they recorded, only those that have all of the formula's inputs
// count.
#pragma once

#include <boost/container/flat_map.hpp>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "analysis/summary.h"

namespace ridge {

struct Average {
  double value = kMissing;
  std::size_t dispatches = 0;         // That have all the inputs. If none does, each input has its own mean.
  std::string_view unrecorded_input;  // One that no dispatch has.
};

class Averages {
 public:
  Averages(const MetricPlan& plan, const Summary& summary);

  Average of(const Term& term) { return of(term, term); }
  // Over the dispatches that the average of `whole` is taken from.
  Average of(const Term& part, const Term& whole);

 private:
  struct ShapeTotals {
    double sum = 0;
    double recorded = 0;
    double dispatches = 0;
  };

  void take_whole_shapes(const Term& term);
  double mean_of(std::size_t input, const std::string& strata);
  const ColumnBatch& evaluate(const std::string& strata);

  const MetricPlan& plan_;
  const Summary& summary_;
  std::size_t dispatches_ = 0;
  std::string strata_;  // A character for each: whether it counts.
  std::map<std::string, ColumnBatch> evaluated_;
  boost::container::flat_map<std::uint64_t, ShapeTotals> shapes_;
};

}  // namespace ridge
