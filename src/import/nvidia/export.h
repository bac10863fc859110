// A CSV export of any page, told by its header. Values are converted to base units, and none is guessed.
#pragma once

#include "base/progress.h"
#include "import/nvidia/recording.h"

namespace ridge::nvidia {

bool is_export(const InputFile& file);

Recording read_export(const InputFile& file, Spool* spool, Progress& progress);

}  // namespace ridge::nvidia
