// Finds the header of a CSV file, as a program wrote it or a spreadsheet saved it, then gives its rows in
// blocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_stream.h"
#include "base/csv_block.h"
#include "base/input_file.h"

namespace ridge {

class CsvReader {
 public:
  static constexpr std::size_t kMaxRowBytes = std::size_t{8} << 20;

  using HeaderTest = std::function<bool(std::span<const std::string>)>;
  enum class Line : std::uint8_t { kOutput, kMayBeHeader, kGiveUp };
  using LineTest = std::function<Line(std::string_view)>;

  // The header is the first line near the top that passes `is_header`; it is empty if none does.
  // With `sift`, the table stands amid a program's output: that test says which lines to try and for how
  // long, and a quote that a line leaves open ends with the line.
  CsvReader(const InputFile& file, const HeaderTest& is_header, const LineTest& sift = nullptr);

  const std::vector<std::string>& header() const { return header_; }
  char delimiter() const { return delimiter_; }
  const ByteStream& stream() const { return *stream_; }

  // Returns false at the end. A last row with no line end comes in a block of its own.
  bool next(CsvBlock& block);
  // Whether the file stopped inside a quoted field or a compressed frame. That last row is not given.
  bool was_cut() const { return was_cut_; }

 private:
  void find_header(const HeaderTest& is_header, const LineTest& sift);
  std::string_view first_line();
  bool give_last_row(CsvBlock& block);
  std::size_t fill(std::span<char> room);

  InputFile file_;
  std::unique_ptr<ByteStream> stream_;
  std::vector<std::string> header_;
  char delimiter_ = ',';
  std::string pending_;
  std::uint64_t pending_offset_ = 0;
  std::size_t block_bytes_ = std::size_t{16} << 10;
  bool amid_output_;
  bool at_end_ = false;
  bool was_cut_ = false;
};

// "run/pmc_perf.csv, line 12". It reads the file again, so it is for errors only.
std::string describe_place(const InputFile& file, std::uint64_t offset);

// The rows of a small file whose header passes `is_header`, each as wide as the header.
struct CsvTable {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  char delimiter = ',';

  // Empty if there is no such column. Letter case is ignored.
  std::string_view cell(std::size_t row, std::string_view column) const;
};
CsvTable read_csv_table(const InputFile& file, const CsvReader::HeaderTest& is_header);

bool has_column(std::span<const std::string> header, std::string_view name);

}  // namespace ridge
