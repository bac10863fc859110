// A file's text as UTF-8, whether it is stored plain, in gzip or zstd, or with a byte-order mark.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "base/input_file.h"

namespace ridge {

inline constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

class ByteStream {
 public:
  ByteStream() = default;
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;
  virtual ~ByteStream() = default;

  // Returns 0 only at the end. `into` must have room for a character: 4 bytes.
  virtual std::size_t read(std::span<char> into) = 0;
  // Whether offsets in the stream are offsets in the file.
  virtual bool is_verbatim() const = 0;
  // Whether the stream stopped before its format's own end. Known once read() has returned 0.
  virtual bool ended_early() const = 0;
  virtual std::uint64_t file_bytes_read() const = 0;
};

std::unique_ptr<ByteStream> open_bytes(const InputFile& file);

// As open_bytes, and converts UTF-16 and UTF-32. A UTF-8 byte-order mark is left in place.
std::unique_ptr<ByteStream> open_text(const InputFile& file);

// All of a small text file. Throws InputError past `limit` bytes.
std::string read_whole_text(const InputFile& file, std::size_t limit);

}  // namespace ridge
