// Joins the recordings of a job's ranks into one capture, whose sources threads may share.
#pragma once

#include <memory>
#include <vector>

#include "import/nvidia/recording.h"

namespace ridge::nvidia {

// The recordings must be in order of rank. Without a spool, the capture has no counter source.
Capture assemble(std::vector<Recording> recordings, std::shared_ptr<const Spool> spool, Notes notes);

}  // namespace ridge::nvidia
