// Reads the rows of one block of a counter CSV. Blocks are independent, so threads can share a parser.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/csv_block.h"
#include "base/string_pool.h"
#include "import/amd/counter_file.h"
#include "import/amd/pass_builder.h"

namespace ridge::amd {

struct ParsedBlock {
  struct Entry {
    Sighting sighting;
    std::size_t row_offset;     // In the block.
    std::size_t row_size;       // With its line end.
    std::size_t first_reading;  // Of a long file. Its readings run up to the next entry's.
  };

  CsvBlock block;
  std::vector<Entry> entries;
  std::vector<Reading> readings;
  std::deque<std::string> unquoted;  // Names that could not be views into the block.
  // The last row has too few fields. That is a cut if it ends the file, and an error if not.
  std::optional<std::size_t> short_row;

  // What Reading::counter refers to. It outlasts the block, since the next one has the same names.
  StringPool counter_names;
  std::vector<std::uint32_t> name_after;    // The name that last followed each: rows repeat their order.
  std::vector<std::uint32_t> file_numbers;  // The file's own number for each.
};

class RowParser {
 public:
  RowParser(const InputFile& input, const Columns& columns, char delimiter, bool counter_values);

  void parse(ParsedBlock& parsed) const;
  [[noreturn]] void fail_on_width(std::uint64_t offset) const;

 private:
  struct Step {
    std::size_t column;
    Field field;
  };
  struct LongRow;

  bool read_row(CsvCursor& cursor, ParsedBlock& parsed, LongRow& row) const;
  bool read_field(const Step& step, std::string_view text, ParsedBlock& parsed, Sighting& sighting) const;
  static bool read_repeated_row(CsvCursor& cursor, LongRow& row);
  void add_reading(const CsvCursor& cursor, ParsedBlock& parsed, const LongRow& row) const;

  const InputFile& input_;
  const Columns& columns_;
  char delimiter_;
  bool counter_values_;
  bool is_long_;
  std::vector<Step> steps_;
};

[[noreturn]] void fail_on_number(const InputFile& input, std::uint64_t offset, std::string_view column,
                                 std::string_view field);

}  // namespace ridge::amd
