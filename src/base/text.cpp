#include "base/text.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>
#include <cstring>

namespace ridge {
namespace {

char lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

char upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

std::string escape_bytes(std::string_view text, bool escape_controls) {
  namespace utf = boost::nowide::utf;
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return std::string(text);
  std::string result;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    const char* next = at;
    const utf::code_point point = utf::utf_traits<char>::decode(next, end);
    const bool control = point < 0x20 || (point >= 0x7f && point < 0xa0);
    if (point == utf::illegal || point == utf::incomplete || (control && escape_controls)) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(*at++));
    } else {
      result.append(at, next);
      at = next;
    }
  }
  return result;
}

}  // namespace

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::string_view trim(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string to_lower(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

std::string to_upper(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), upper);
  return result;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const std::string_view piece = trim(text.substr(0, end)); !piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

bool natural_less(const std::string& a, const std::string& b) {
  return strverscmp(a.c_str(), b.c_str()) < 0;
}

bool glob_matches(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

std::string to_valid_utf8(std::string_view text) {
  return escape_bytes(text, false);
}

std::string printable(std::string_view text) {
  return escape_bytes(text, true);
}

std::string quoted_excerpt(std::string_view text, std::size_t limit) {
  return fmt::format("'{}{}'", printable(text.substr(0, limit)), text.size() > limit ? "..." : "");
}

std::string shell_word(std::string_view text) {
  const auto plain = [](char c) { return is_word_char(c) || c == '/' || c == '.' || c == '-'; };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
  return word + "'";
}

std::string count_of(std::size_t count, std::string_view noun) {
  if (count == 1) return fmt::format("1 {}", noun);
  return fmt::format("{} {}{}", count, noun, noun.ends_with("ch") || noun.ends_with('s') ? "es" : "s");
}

std::string list_some(std::span<const std::string> items, std::size_t limit) {
  std::string list = fmt::format("{}", fmt::join(items.first(std::min(limit, items.size())), ", "));
  if (items.size() > limit) list += fmt::format(" and {} more", items.size() - limit);
  return list;
}

}  // namespace ridge
