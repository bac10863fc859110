// The pages that hold kernels' totals. Each gives its results to the table's recorder.
#pragma once

#include "import/nvidia/export_table.h"

namespace ridge::nvidia {

// A row of units, then a row for each kernel.
void read_raw_page(ExportTable& table);
// The GUI's raw page: a row for each metric, and a column for each kernel.
void read_transposed_page(ExportTable& table);
// A row for each kernel and metric, mostly under a label for people, with rows of advice in between.
void read_details_page(ExportTable& table);

}  // namespace ridge::nvidia
