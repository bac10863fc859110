#include "base/csv_block.h"

#include <algorithm>

#include "base/csv_marks.h"
#include "base/text.h"

namespace ridge {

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
  mark_csv(text, delimiter, field_ends_, row_ends_);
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
  if (field.find('"') == std::string_view::npos) return std::string(field);
  std::string text;
  for (std::size_t pair = field.find("\"\""); pair != std::string_view::npos; pair = field.find("\"\"")) {
    text += field.substr(0, pair + 1);
    field.remove_prefix(pair + 2);
  }
  return text += field;
}

}  // namespace ridge
