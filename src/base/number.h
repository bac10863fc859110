// Numbers as profilers write them and spreadsheets save them. Nothing ambiguous is guessed.
#pragma once

#include <bit>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace ridge {

// Nothing unless all of the text is one plain number that fits the type.
template <typename Number>
std::optional<Number> parse_whole_text(std::string_view text) {
  Number value{};
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && stop == text.end() ? std::optional(value) : std::nullopt;
}

// A blank field, "nan" or "N/A" is kMissing; text that is no number has no value.
// Where the delimiter is not a comma, a comma may be the decimal mark.
std::optional<double> parse_number(std::string_view field, char delimiter = ',');

// Why parse_number() refused a field, as the rest of a sentence.
std::string explain_bad_number(std::string_view field);

// Nanoseconds since boot can pass 2^53, so the whole part stays an integer. Means over passes have a
// fraction.
struct Timestamp {
  std::int64_t whole = 0;
  double fraction = 0;
  bool present = false;
  bool rounded = false;  // Written like 8.1097E+14: its last digits are lost.
};
std::optional<Timestamp> parse_timestamp(std::string_view field, char delimiter);

namespace detail {

// The value of the `count` (1 to 8) digits that end at `end`, or -1 if they are not all digits.
inline std::int64_t last_digits(const char* end, std::size_t count) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
  std::memcpy(&word, end - 8, 8);
  word = (word ^ 0x3030303030303030) & (~std::uint64_t{0} << (64 - (8 * count)));
  if ((((word + 0x7676767676767676) | word) & 0x8080808080808080) != 0) [[unlikely]]
    return -1;
  // Neighbours are joined three times: into numbers of 2, 4, then 8 digits.
  word = ((word * ((10 << 8) + 1)) >> 8) & 0x00ff00ff00ff00ff;
  word = ((word * ((100 << 16) + 1)) >> 16) & 0x0000ffff0000ffff;
  return static_cast<std::int64_t>((word * ((std::uint64_t{10000} << 32) + 1)) >> 32);
}

inline std::int64_t join_digits(std::int64_t high, std::int64_t last_eight) {
  return (high | last_eight) < 0 ? -1 : (high * 100'000'000) + last_eight;
}

}  // namespace detail

// The value of a field like "123" or "123.0" with up to 18 digits, as nearly all counters and timestamps are,
// or else -1. The 10 bytes before the field must be readable, as they are in a CsvBlock.
[[gnu::always_inline]] inline std::int64_t parse_plain_count(std::string_view field) {
  using detail::join_digits;
  using detail::last_digits;
  const char* const end = field.end();
  // Half of all counters are 0. Rows resemble each other, so these branches are well predicted.
  if (field.size() == 1) return end[-1] >= '0' && end[-1] <= '9' ? end[-1] - '0' : -1;
  if (field.size() == 3 && std::memcmp(end - 3, "0.0", 3) == 0) return 0;
  const std::size_t point_zero = std::memcmp(end - 2, ".0", 2) == 0 ? 2 : 0;
  const std::size_t digits = field.size() - point_zero;
  const char* const last = end - point_zero;
  if (digits - 1 < 8) [[likely]]
    return last_digits(last, digits);
  if (digits - 1 < 16) return join_digits(last_digits(last - 8, digits - 8), last_digits(last, 8));
  if (digits - 1 >= 18) return -1;
  return join_digits(join_digits(last_digits(last - 16, digits - 16), last_digits(last - 8, 8)),
                     last_digits(last, 8));
}

}  // namespace ridge
