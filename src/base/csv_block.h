// Whole CSV rows with the ends of their fields and rows marked, one bit for each byte.
// Quotes follow RFC 4180. Both CR and LF end a row, so CRLF leaves an empty row, which cursors pass over.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ridge {

class CsvBlock {
 public:
  // Readable bytes on either side of the text, so that numbers and vectors can be loaded whole.
  static constexpr std::size_t kPadding = 64;

  // Keeps what fits of the present text.
  std::span<char> resize(std::size_t size);
  void mark(char delimiter);
  // Cuts the marked text after the last row that has its line end, and returns what was cut.
  std::string_view cut_partial_row();

  std::string_view text() const { return {storage_.data() + kPadding, size_}; }

  std::uint64_t offset = 0;   // Of the text, in its stream.
  bool unterminated = false;  // The stream ended without a line end, and one was added.

 private:
  friend class CsvCursor;

  std::vector<char> storage_ = std::vector<char>(2 * kPadding);
  std::size_t size_ = 0;
  std::vector<std::uint64_t> field_ends_;  // Row ends included.
  std::vector<std::uint64_t> row_ends_;
  char delimiter_ = ',';
};

// Walks a block. Callers must not read more fields than the row has.
class CsvCursor {
 public:
  // `start` must be the offset of a row.
  explicit CsvCursor(const CsvBlock& block, std::size_t start = 0)
      : text_(block.text().data()),
        size_(block.size_),
        field_ends_(block.field_ends_.data()),
        row_ends_(block.row_ends_.data()),
        delimiter_(block.delimiter_),
        next_row_(start) {}

  // Moves to the next row that is not blank, or returns false.
  bool next_row() {
    do {
      row_begin_ = next_row_;
      if (row_begin_ >= size_) return false;
      std::size_t word = row_begin_ / 64;
      std::uint64_t bits = row_ends_[word] & from_bit(row_begin_);
      while (bits == 0) bits = row_ends_[++word];
      next_row_ = (word * 64) + static_cast<std::size_t>(std::countr_zero(bits)) + 1;
    } while (is_blank());
    seek(0);
    return true;
  }

  std::string_view row() const { return {text_ + row_begin_, next_row_ - 1 - row_begin_}; }
  std::size_t row_offset() const { return row_begin_; }

  std::size_t field_count() const {
    const std::size_t last = (next_row_ - 1) / 64;
    int count = -std::popcount(field_ends_[row_begin_ / 64] & ~from_bit(row_begin_));
    for (std::size_t word = row_begin_ / 64; word < last; ++word) count += std::popcount(field_ends_[word]);
    count += std::popcount(field_ends_[last] & ~from_bit(next_row_ - 1)) + 1;
    return static_cast<std::size_t>(count);
  }

  // Continues at the field that starts `bytes` into the row.
  void seek(std::size_t bytes) {
    field_begin_ = row_begin_ + bytes;
    word_ = field_begin_ / 64;
    bits_ = field_ends_[word_] & from_bit(field_begin_);
  }

  // As it stands in the file, quotes included.
  std::string_view next_field() {
    while (bits_ == 0) bits_ = field_ends_[++word_];
    const std::size_t end = (word_ * 64) + static_cast<std::size_t>(std::countr_zero(bits_));
    bits_ &= bits_ - 1;
    const std::string_view field(text_ + field_begin_, end - field_begin_);
    field_begin_ = end + 1;
    return field;
  }

  void skip_fields(std::size_t count) {
    if (count == 0) return;
    for (auto here = static_cast<std::size_t>(std::popcount(bits_)); here < count;) {
      count -= here;
      bits_ = field_ends_[++word_];
      here = static_cast<std::size_t>(std::popcount(bits_));
    }
    while (--count != 0) bits_ &= bits_ - 1;
    next_field();
  }

 private:
  static std::uint64_t from_bit(std::size_t position) { return ~std::uint64_t{0} << (position % 64); }

  // Spreadsheets save an empty row as its delimiters.
  bool is_blank() const {
    return std::ranges::all_of(
        row(), [&](char c) { return c == delimiter_ || c == ' ' || c == '\t' || c == '"' || c == '\x1a'; });
  }

  const char* text_;
  std::size_t size_;
  const std::uint64_t* field_ends_;
  const std::uint64_t* row_ends_;
  char delimiter_;
  std::size_t next_row_;
  std::size_t row_begin_ = 0;
  std::size_t field_begin_ = 0;
  std::size_t word_ = 0;
  std::uint64_t bits_ = 0;
};

// A field less the blanks and quotes around it. Doubled quotes inside it stay doubled.
std::string_view bare_field(std::string_view field);
// A field's own text.
std::string field_text(std::string_view field);

}  // namespace ridge
