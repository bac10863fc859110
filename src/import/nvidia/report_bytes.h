// Moves forward through a report's bytes. What is skipped in a plain file is not read, and room is taken only
// for bytes that the file really has, whatever a length in it claims.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/byte_stream.h"
#include "base/file.h"
#include "base/input_file.h"

namespace ridge::nvidia {

// The file ends before something that it announced.
class CutReport : public std::exception {};
// Its lengths or fields contradict each other.
class DamagedReport : public std::exception {};

class ReportBytes {
 public:
  explicit ReportBytes(const InputFile& file);

  std::uint64_t offset() const { return offset_; }
  std::uint64_t file_bytes_passed() const { return plain_ ? offset_ : stream_->file_bytes_read(); }
  bool is_plain() const { return plain_.has_value(); }

  // All of these throw CutReport.
  bool at_end();
  // The view lasts until the next call.
  std::string_view take(std::uint64_t count) {
    if (window_.size() < count && !fill(count)) throw CutReport();
    const std::string_view bytes = window_.substr(0, count);
    advance(count);
    return bytes;
  }
  std::uint32_t take_length();
  std::uint64_t take_varint();
  void skip(std::uint64_t count);

 private:
  // Reads start small after a skip, since the next field may be skipped too.
  static constexpr std::size_t kLeastRead = std::size_t{4} << 10;

  void advance(std::size_t count) {
    window_.remove_prefix(count);
    offset_ += count;
  }
  // Returns whether the window now has `count` bytes.
  bool fill(std::uint64_t count);

  std::unique_ptr<ByteStream> stream_;
  std::optional<File> plain_;
  std::uint64_t file_size_;
  std::string buffer_;
  std::string_view window_;  // Read, and not yet taken.
  std::uint64_t offset_ = 0;
  std::size_t read_ahead_ = kLeastRead;
};

}  // namespace ridge::nvidia
