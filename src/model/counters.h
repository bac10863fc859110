// Counter values stay in their files until someone asks for a batch of them.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/column_batch.h"
#include "model/dispatch.h"

namespace ridge {

struct Counter {
  static constexpr int kWholeChip = -1;

  std::string stored_name;  // "TCC_EA0_RDREQ[3]"; empty if the reader derived it.
  std::string name;         // "TCC_EA_RDREQ", as formulas know it.
  int channel = kWholeChip;
  std::string unit;       // As results name it. If empty, the catalog may know.
  bool is_setup = false;  // It describes the GPU, the launch or the profiler, not what the kernel did.
};

struct CounterColumn {
  std::uint32_t counter;  // Index into Capture::counters.
  std::uint32_t column;   // Where in the batch its values go.
};

// Fills row i of the chosen columns from dispatch i, with kMissing where it has no value.
// The dispatches must ascend. Threads may share one reader.
using CounterReader = std::function<void(std::span<const DispatchIndex>, ColumnBatch&)>;

// Only the counters asked for are converted. Each may be asked for once.
using CounterSource = std::function<CounterReader(std::span<const CounterColumn>)>;

// One part of a counter's total: that of an instruction's address, an opcode, a block size.
struct Instance {
  std::uint32_t counter;  // Index into Capture::counters.
  std::string id;
  double value;
};

// All instances of one dispatch, by counter.
using InstanceSource = std::function<std::vector<Instance>(DispatchIndex)>;

}  // namespace ridge
