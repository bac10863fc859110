// The index of one counter file: which dispatches each of its passes has, and where their values are.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/input_file.h"
#include "base/string_pool.h"
#include "import/amd/columns.h"
#include "import/amd/counter_names.h"
#include "model/capture.h"

namespace ridge::amd {

// Where a wide file has a row, or the spool has a dispatch's packed values.
struct Extent {
  static constexpr std::uint64_t kMaxOffset = (std::uint64_t{1} << 40) - 1;
  static constexpr std::uint64_t kMaxSize = (std::uint64_t{1} << 24) - 1;

  std::uint64_t offset : 40;
  std::uint64_t size : 24;

  std::uint64_t begin() const { return offset; }
  std::uint64_t end() const { return begin() + size; }
};

// One dispatch in one pass. A long file may need several, which then stand together.
struct Record {
  Extent extent;
  double duration_ns;
  std::uint32_t dispatch;     // The file's own id until the join, then the index into Capture::dispatches.
  std::uint32_t launch : 31;  // Index into CounterFile::launches.
  bool continues : 1;         // More of the dispatch of the record before.
};

struct FileLaunch {
  std::uint32_t kernel = 0;   // Index into CounterFile::kernels.
  std::uint32_t process = 0;  // Tells apart the processes and GPUs of one file.
  std::uint64_t gpu_id = 0;
  LaunchFacts facts{};
};

// One run of the program with one set of counters.
struct Pass {
  std::vector<Record> records;  // By process, then by dispatch.
};

// By the number that dispatches give their GPU.
using DevicesById = std::map<std::uint64_t, Device>;

struct CounterFile {
  InputFile input;
  std::optional<Columns> columns;  // Nothing for a database.
  char delimiter = ',';
  bool spooled = false;       // Extents are in the spool, not in the file.
  bool adds_repeats = false;  // Values of one counter for one dispatch are instances, to be added up.

  // From where the spool has a block of a wide file to where the text has it, for messages.
  std::map<std::uint64_t, std::uint64_t> spooled_blocks;

  StringPool kernels;  // As recorded.
  std::vector<FileLaunch> launches;
  std::vector<FileCounter> counters;
  std::vector<Pass> passes;
  DevicesById devices;
  Notes notes;
  Notes time_notes;  // They matter only if durations are taken from this file.

  bool has_column(Field field) const { return columns && columns->find(field); }
  bool is_wide() const { return columns && !columns->is_long; }
};

}  // namespace ridge::amd
