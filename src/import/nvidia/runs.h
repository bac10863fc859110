// What several files are to each other: copies of one run, ranks of one job, or separate runs.
#pragma once

#include <vector>

#include "import/nvidia/recording.h"

namespace ridge::nvidia {

// Of a report, its compressed form and its exports, keeps the one that holds most.
void drop_copies(std::vector<Recording>& recordings, Notes& notes);

// Gives each its rank, and sorts by that. Throws UsageError unless they are named for ranks.
void order_as_ranks(std::vector<Recording>& recordings, Notes& notes);

}  // namespace ridge::nvidia
