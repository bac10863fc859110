// The rows and numbers of a CSV export, amid whatever the program printed. Every error names its line.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/csv_reader.h"
#include "base/progress.h"
#include "import/nvidia/number_style.h"
#include "import/nvidia/recording.h"
#include "import/nvidia/units.h"

namespace ridge::nvidia {

// The cells of one metric in one unit. It becomes a counter with its first cell that is not text.
class MetricCells {
 public:
  MetricCells(Counter counter, const ScaledUnit& unit);

 private:
  friend class ExportTable;

  Counter counter_;
  std::optional<std::uint32_t> number_;
  int exponent_;
  bool is_whole_;
  bool has_unknown_scale_;
  bool is_text_;
  bool may_be_text_;
};

class ExportTable {
 public:
  ExportTable(const InputFile& file, CsvReader reader, NumberStyle& style, Recorder& recorder,
              Progress& progress);

  const std::vector<std::string>& header() const { return reader_.header(); }
  Recorder& recorder() { return recorder_; }

  // Returns false at the end.
  bool next_row();
  // As they stand in the file, quotes included.
  std::span<const std::string_view> fields() const { return fields_; }
  // Call for a row of the table that lacks fields or has too many. Only the last may be short: the file is
  // cut.
  void drop_misfit_row();

  // Nothing if the cell is text, where that is in order.
  std::optional<Reading> read(MetricCells& metric, std::string_view field);

  [[noreturn]] void fail(std::string_view problem) const;
  // Whether numbers were read with a decimal point before the file turned out to have a comma. Throws
  // InputError if it never said which.
  bool needs_second_reading() const;

 private:
  struct Fault {
    std::uint64_t offset;
    std::string problem;
  };

  bool next_block();
  std::uint64_t row_offset() const { return block_.offset + cursor_.row_offset(); }
  [[noreturn]] void fail(const Fault& fault) const;

  const InputFile& file_;
  CsvReader reader_;
  NumberStyle& style_;
  Recorder& recorder_;
  Progress& progress_;
  std::uint64_t reported_ = 0;
  CsvBlock block_;
  CsvCursor cursor_{block_};
  std::vector<std::string_view> fields_;
  std::optional<Fault> short_row_;
  std::optional<Fault> undecided_;
  bool may_lack_digits_ = false;
};

}  // namespace ridge::nvidia
