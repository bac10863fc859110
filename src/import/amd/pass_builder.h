// Gathers what a reader finds in one file, and sorts it into passes that do not depend on the order of rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/interner.h"
#include "base/number.h"
#include "base/spool.h"
#include "import/amd/counter_file.h"
#include "import/packed_values.h"

namespace ridge::amd {

// A dispatch as one or more neighbouring rows describe it. The views need last only until it is added.
struct Sighting {
  std::uint32_t id = 0;
  std::string_view kernel;
  std::string_view process;
  std::uint32_t gpu_id = 0;
  LaunchFacts facts = {kMissing, kMissing, kMissing, kMissing, kMissing, kMissing, kMissing};
  Timestamp start;
  Timestamp end;
};

class PassBuilder {
 public:
  // Without a spool, values are not kept.
  PassBuilder(CounterFile& file, Spool* spool) : file_(file), spool_(spool) {}

  // A row of a wide file.
  void add_row(const Sighting& sighting, std::uint64_t offset, std::size_t size);

  // For long files: begin a dispatch, then add its values.
  void begin_dispatch(const Sighting& sighting);
  std::uint32_t counter_number(std::string_view stored_name) { return counter_names_.intern(stored_name); }
  void add_value(const Reading& reading);

  // Fills in the file's launches, passes and, for a long file, counters.
  void finish();

 private:
  struct Timed {
    Record record;
    std::int64_t start;
    std::uint64_t counters = 0;  // A hash of their names, whatever their order.
  };
  using Timeline = std::deque<Timed>;
  struct FoundPass {
    std::vector<Record> records;
    std::uint64_t counters = 0;  // Of its first dispatch.
  };

  Timed& add(const Sighting& sighting, Extent extent);
  double duration_of(const Sighting& sighting);
  Extent checked_extent(std::uint64_t offset, std::size_t size) const;
  void flush_values();
  std::vector<FoundPass> split_into_passes(Timeline& records) const;
  void note_bad_times();

  CounterFile& file_;
  Spool* spool_;
  Interner<FileLaunch> launches_;
  StringPool process_names_;
  StringPool counter_names_;
  Interner<std::array<std::uint32_t, 2>> processes_;  // A GPU and a process name.
  std::deque<Timeline> timelines_;                    // One for each.

  Timed* current_ = nullptr;
  std::string packed_;
  std::size_t packed_size_ = 0;
  std::vector<Record*> awaiting_offset_;  // Their extents count from the start of packed_.

  std::size_t rounded_times_ = 0;
  std::size_t backward_times_ = 0;
};

}  // namespace ridge::amd
