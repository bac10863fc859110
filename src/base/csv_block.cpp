#include "base/csv_block.h"

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace ridge {
namespace {

// Highway's static target. Its run-time dispatch needs libhwy, which takes 5 ms to load.
namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, 64>;

struct Marks {
  std::uint64_t quotes = 0;
  std::uint64_t delimiters = 0;
  std::uint64_t line_ends = 0;
};

HWY_ATTR HWY_INLINE std::uint64_t bits_of(hn::Mask<Bytes> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(Bytes(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

HWY_ATTR HWY_INLINE Marks mark_64_bytes(const std::uint8_t* bytes, std::uint8_t delimiter) {
  const Bytes tag;
  Marks marks;
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < 64; at += hn::Lanes(tag)) {
    const auto chunk = hn::LoadU(tag, bytes + at);
    marks.quotes |= bits_of(hn::Eq(chunk, hn::Set(tag, '"'))) << at;
    marks.delimiters |= bits_of(hn::Eq(chunk, hn::Set(tag, delimiter))) << at;
    marks.line_ends |= bits_of(hn::Or(hn::Eq(chunk, hn::Set(tag, '\n')), hn::Eq(chunk, hn::Set(tag, '\r'))))
                       << at;
  }
  return marks;
}

// Bit n of the result is the parity of bits 0 to n: set from an opening quote up to the closing one.
std::uint64_t running_parity(std::uint64_t bits) {
  HWY_UNROLL(6)
  for (unsigned shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

HWY_ATTR void mark_words(const std::uint8_t* bytes, std::uint8_t delimiter,
                         std::span<std::uint64_t> field_ends, std::span<std::uint64_t> row_ends) {
  std::uint64_t still_quoted = 0;
  for (std::size_t word = 0; word < field_ends.size(); ++word) {
    const Marks marks = mark_64_bytes(bytes + (word * 64), delimiter);
    const std::uint64_t quoted = running_parity(marks.quotes) ^ still_quoted;
    still_quoted = 0 - (quoted >> 63);
    row_ends[word] = marks.line_ends & ~quoted;
    field_ends[word] = (marks.delimiters | marks.line_ends) & ~quoted;
  }
}

}  // namespace

std::span<char> CsvBlock::resize(std::size_t size) {
  if (storage_.size() < size + (2 * kPadding)) storage_.resize(size + (2 * kPadding));
  size_ = size;
  return {storage_.data() + kPadding, size};
}

void CsvBlock::mark(char delimiter) {
  delimiter_ = delimiter;
  char* const text = storage_.data() + kPadding;
  std::fill_n(text + size_, kPadding, '\0');
  field_ends_.resize((size_ / 64) + 1);
  row_ends_.resize(field_ends_.size());
  mark_words(reinterpret_cast<const std::uint8_t*>(text), static_cast<std::uint8_t>(delimiter), field_ends_,
             row_ends_);
}

std::string_view CsvBlock::cut_partial_row() {
  const std::string_view all = text();
  std::size_t words = row_ends_.size();
  while (words != 0 && row_ends_[words - 1] == 0) --words;
  size_ = words == 0 ? 0 : (words * 64) - static_cast<std::size_t>(std::countl_zero(row_ends_[words - 1]));
  return all.substr(size_);
}

std::string_view bare_field(std::string_view field) {
  field = trim(field);
  if (field.size() >= 2 && field.front() == '"' && field.back() == '"') {
    field = trim(field.substr(1, field.size() - 2));
  }
  return field;
}

std::string field_text(std::string_view field) {
  field = bare_field(field);
  std::string text;
  for (std::size_t pair = field.find("\"\""); pair != std::string_view::npos; pair = field.find("\"\"")) {
    text += field.substr(0, pair + 1);
    field.remove_prefix(pair + 2);
  }
  return text += field;
}

}  // namespace ridge
