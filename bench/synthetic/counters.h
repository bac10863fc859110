// Derives the hardware counters of a launch. On one GPU, every launch gives the same counters in the same
// order; no part exceeds its whole, and no unit is busy for longer than the kernel runs.
//
// Relations that hold by definition are exact. The shares of time spent busy or stalled are only plausible.
#pragma once

#include "bench/synthetic/launch.h"
#include "bench/synthetic/readings.h"

namespace ridge::synthetic {

// The command processor, the workgroup manager, and the CU's pipelines, LDS and scalar caches.
void read_compute_counters(const Launch& launch, Readings& out);

// The path of vector memory instructions: address unit, L1, L2 and fabric.
void read_memory_counters(const Launch& launch, Readings& out);

}  // namespace ridge::synthetic
