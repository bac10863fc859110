// The source page: a row for each line of source, or for each instruction, of one kernel that it does not
// name. It is read as one dispatch whose totals are the sums of the columns, with the rows as instances.
#pragma once

#include <span>
#include <string>

#include "import/nvidia/export_table.h"

namespace ridge::nvidia {

bool is_source_header(std::span<const std::string> header);
void read_source_page(ExportTable& table);

}  // namespace ridge::nvidia
