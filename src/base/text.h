// String helpers. Letter case means ASCII case, whatever the locale.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ridge {

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

inline bool is_word_char(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool all_digits(std::string_view text);
std::string_view trim(std::string_view text);
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);

// The trimmed, non-empty pieces between any of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// Orders "pass_2" before "pass_10".
bool natural_less(const std::string& a, const std::string& b);

bool glob_matches(const std::string& pattern, const std::string& text);

// Spells bytes that are not UTF-8 as \xNN, so that distinct names stay distinct.
std::string to_valid_utf8(std::string_view text);

// Like to_valid_utf8, and spells out control characters too: a terminal cannot act on the result.
std::string printable(std::string_view text);

// The first `limit` bytes in quotes, for messages.
std::string quoted_excerpt(std::string_view text, std::size_t limit = 40);

// Quoted if a shell would read it as anything but one word.
std::string shell_word(std::string_view text);

// "1 dispatch", "2 dispatches".
std::string count_of(std::size_t count, std::string_view noun);

// "a, b, c and 4 more".
std::string list_some(std::span<const std::string> items, std::size_t limit);

}  // namespace ridge
