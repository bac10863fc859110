// What one file holds, whatever its shape. It costs a few words for each result: the totals wait in a spool.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_file.h"
#include "base/interner.h"
#include "base/spool.h"
#include "base/string_pool.h"
#include "import/nvidia/launch_metrics.h"
#include "import/packed_values.h"
#include "model/capture.h"

namespace ridge::nvidia {

// Of two files of one run, the earlier shape holds more.
enum class Shape : std::uint8_t { kReport, kCompressedReport, kRawPage, kDetailsPage, kSourcePage };

struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

struct Recording {
  struct Entry {
    Dispatch dispatch;
    Extent totals;  // In the spool.
  };

  InputFile file;
  Shape shape = Shape::kReport;
  std::uint64_t rank = 0;
  std::vector<Device> devices;
  StringPool kernels;  // As the file spells them.
  std::vector<std::vector<std::string>> ranges;
  std::vector<Launch> launches;
  std::vector<Entry> entries;  // By id.
  std::vector<Counter> counters;
  // How far each counter's values may be from the true ones: an export has two decimals of a scaled unit.
  std::vector<double> rounding;
  double duration_rounding = 0;
  std::vector<Reading> first_totals;  // They tell a copy of a run from a repetition of it.
  InstanceSource instances;           // Null if there are none.
  Notes notes;
};

// One kernel's launch, as a reader collects it.
struct Result {
  std::uint64_t id = 0;
  std::string kernel;
  std::string device_name;
  std::vector<std::string> ranges;
  LaunchMetrics launch;  // What the file gives apart from the totals.
  std::vector<Reading> totals;

  // Keeps the room for totals.
  void reset(std::uint64_t new_id);
};

class Recorder {
 public:
  // Without a spool, totals are not kept.
  Recorder(const InputFile& file, Shape shape, Spool* spool);

  // The number of the counter with that stored name, which is added if it is new.
  std::uint32_t add_counter(Counter counter, double rounding = 0);
  void add(const Result& result);
  // For a file of one result, whose instances are few.
  void keep_instances(std::vector<Instance> instances);
  void note(std::string_view text);

  // Throws InputError if there are no results, or two with one id.
  Recording finish() &&;

 private:
  struct DeviceKey {
    LaunchMetrics::DeviceValues values;
    std::uint64_t model;
  };

  Extent spool_totals(const std::vector<Reading>& totals);

  Recording recording_;
  Spool* spool_;
  StringPool stored_names_;
  std::vector<LaunchMetrics::Role> roles_;  // By counter.
  StringPool models_;
  Interner<DeviceKey> devices_;
  Interner<Launch> launches_;
  std::map<std::vector<std::string>, std::uint64_t> range_ids_;
  std::vector<std::string> failures_;
  std::string packed_;
};

// A counter that is stored under a metric's own name.
Counter metric_counter(std::string_view name);

}  // namespace ridge::nvidia
