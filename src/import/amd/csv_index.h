// Counter CSV files, wide or long. A file that was cut short gives its whole rows, and a note.
#pragma once

#include <optional>

#include "base/progress.h"
#include "base/spool.h"
#include "import/amd/counter_file.h"

namespace ridge::amd {

// Reads every row and fills in the file's passes. Without a spool, values cannot be read later.
void index_csv(CounterFile& file, const Columns& columns, Spool* spool, Progress& progress);

}  // namespace ridge::amd
