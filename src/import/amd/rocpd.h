// Counters in a rocpd database, the default output of rocprofv3 since ROCm 7.
#pragma once

#include "base/spool.h"
#include "import/amd/counter_file.h"

namespace ridge::amd {

bool is_rocpd(const InputFile& file);

// Fills in the file's passes and devices. Without a spool, values cannot be read later.
void index_rocpd(CounterFile& file, Spool* spool);

}  // namespace ridge::amd
