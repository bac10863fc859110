// A report: .ncu-rep, .ncu-repz or .nsight-cuprof-report. One that is cut or damaged gives the kernels before
// that place, and a note.
//
//   "NVR\0", a file header, then blocks to the end of the file
//   block:    a block header, and a payload whose size it gives
//   payload:  sources, then kernel results, then results of other kinds
// Each header, source and result is a protobuf message after its length, in 4 bytes.
#pragma once

#include "base/progress.h"
#include "import/nvidia/recording.h"

namespace ridge::nvidia {

bool is_report(const InputFile& file);
bool has_report_name(const InputFile& file);

Recording read_report(const InputFile& file, Spool* spool, Progress& progress);

}  // namespace ridge::nvidia
