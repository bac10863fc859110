// How values wait in the spool: about 4 bytes each, where the rows of a long file took 100 or more.
// Each is a varint counter number, then a varint of twice a whole value, or a 1 and the bytes of a double.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <protozero/varint.hpp>
#include <string_view>

namespace ridge {

struct Reading {
  std::uint32_t counter;
  double value;
};

inline constexpr std::size_t kMaxPackedBytes = 5 + 1 + sizeof(double);

// Returns the end of what it wrote.
inline char* pack(const Reading& reading, char* out) {
  out += protozero::add_varint_to_buffer(out, reading.counter);
  if (reading.value >= 0 && reading.value < 0x1p53) {
    const auto whole = static_cast<std::int64_t>(reading.value);
    if (static_cast<double>(whole) == reading.value) {
      return out + protozero::add_varint_to_buffer(out, static_cast<std::uint64_t>(whole) * 2);
    }
  }
  *out++ = 1;
  std::memcpy(out, &reading.value, sizeof(double));
  return out + sizeof(double);
}

inline Reading unpack(const char*& in, const char* end) {
  Reading reading{static_cast<std::uint32_t>(protozero::decode_varint(&in, end)), 0};
  if (const std::uint64_t twice = protozero::decode_varint(&in, end); twice != 1) {
    reading.value = static_cast<double>(static_cast<std::int64_t>(twice / 2));
  } else {
    std::memcpy(&reading.value, in, sizeof(double));
    in += sizeof(double);
  }
  return reading;
}

}  // namespace ridge
