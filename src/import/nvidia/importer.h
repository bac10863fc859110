// NVIDIA counter captures: the reports of Nsight Compute, and its CSV exports.
//
// Opening reads each file once, and packs its totals into a spool.
//   report, report_*                     a report -> results
//   export, export_*, source_page        a CSV file -> results (through labels, units and number_style)
//   recording, launch_metrics            results -> one file's dispatches, launches and devices
//   runs                                 which files are copies of one run, and which are ranks
//   assemble                             recordings -> a capture, with values on demand
#pragma once

#include <memory>

#include "import/importer.h"

namespace ridge::nvidia {

std::unique_ptr<Importer> make_importer();

}  // namespace ridge::nvidia
