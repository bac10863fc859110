// AMD counter captures: Omniperf and rocprof-compute workloads, and the counter files of rocprofv3 and
// rocprof.
//
// Opening reads each file once and keeps an index: which dispatches it has, and where their values are.
//   columns, counter_names   what a CSV header means
//   csv_index, rocpd         a file -> passes (through pass_builder)
//   processes                which passes are replays of one process, and which are other ranks
//   join                     a process's passes -> dispatches
//   values                   dispatches -> counter values, on demand
#pragma once

#include <memory>

#include "import/importer.h"

namespace ridge::amd {

std::unique_ptr<Importer> make_importer();

}  // namespace ridge::amd
