#include "import/nvidia/number_style.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "base/number.h"
#include "base/text.h"

namespace ridge::nvidia {
namespace {

constexpr std::size_t kMaxLength = 400;  // The largest double, written out.

char other_mark(char mark) {
  return mark == '.' ? ',' : '.';
}

// The length of a separator that can only group digits: spaces of several widths, or the Swiss apostrophe.
std::size_t spacer_length(std::string_view text) {
  for (const std::string_view spacer : {" ", "'", "\u202f", "\u00a0", "\u2009", "\u2019", "\xa0"}) {
    if (text.starts_with(spacer)) return spacer.size();
  }
  return 0;
}

// A number taken apart: "-1,234.56e3" has the digits "-123456", two separators and a last run of 2.
struct Parts {
  std::array<char, kMaxLength + 16> digits;  // With room for an exponent.
  std::size_t size = 0;
  std::uint64_t magnitude = 0;  // Of the digits, if they are few enough.
  std::size_t separators = 0;
  std::size_t first_run = 0;
  std::size_t last_run = 0;
  char first_separator = 0;  // '.', ',' or ' '.
  char last_separator = 0;
  bool starts_with_zero = false;
  std::optional<int> exponent;

  // "1.024" and "1,024".
  bool may_be_either() const { return separators == 1 && last_separator != ' ' && may_end_in_group(); }
  bool starts_as_grouped() const { return first_run >= 1 && first_run <= 3 && !starts_with_zero; }
  bool may_end_in_group() const { return last_run == 3 && starts_as_grouped() && !exponent; }
};

bool take_exponent(std::string_view text, Parts& parts) {
  if (text.starts_with('+')) text.remove_prefix(1);
  parts.exponent = parse_whole_text<std::int16_t>(text);
  return parts.exponent.has_value();
}

bool add_separator(char separator, Parts& parts) {
  if (parts.separators++ == 0) {
    parts.first_separator = separator;
    parts.first_run = parts.last_run;
  } else {
    // Only the last separator may be the decimal mark. India groups in twos before the last three digits.
    const bool is_group = parts.last_run == 3 || (parts.last_run == 2 && separator == parts.last_separator);
    if (!is_group || parts.last_separator != parts.first_separator || !parts.starts_as_grouped())
      return false;
  }
  parts.last_separator = separator;
  parts.last_run = 0;
  return true;
}

bool take_apart(std::string_view text, Parts& parts) {
  if (text.empty() || text.size() > kMaxLength) return false;
  if (text.front() == '-') parts.digits[parts.size++] = '-';
  if (text.front() == '-' || text.front() == '+') text.remove_prefix(1);
  parts.starts_with_zero = text.starts_with('0');
  while (!text.empty()) {
    const char c = text.front();
    std::size_t length = 1;
    if (is_digit(c)) {
      parts.digits[parts.size++] = c;
      parts.magnitude = (parts.magnitude * 10) + static_cast<std::uint64_t>(c - '0');
      ++parts.last_run;
    } else if (c == 'e' || c == 'E') {
      return parts.last_run != 0 && take_exponent(text.substr(1), parts);
    } else if (c == '.' || c == ',') {
      if (!add_separator(c, parts)) return false;
    } else {
      length = spacer_length(text);
      if (length == 0 || !add_separator(' ', parts)) return false;
    }
    text.remove_prefix(length);
  }
  return parts.last_run != 0;
}

std::optional<double> to_double(Parts& parts, int exponent) {
  // Both operands are exact, so one operation rounds as from_chars would.
  constexpr std::array kPowers = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
  if (const auto power = static_cast<std::size_t>(std::abs(exponent));
      parts.size <= 15 && power < kPowers.size() && parts.digits.front() != '-') {
    const auto magnitude = static_cast<double>(static_cast<std::int64_t>(parts.magnitude));
    return exponent < 0 ? magnitude / kPowers[power] : magnitude * kPowers[power];
  }
  char* end = parts.digits.data() + parts.size;
  if (exponent != 0) {
    *end++ = 'e';
    end = std::to_chars(end, parts.digits.end(), exponent).ptr;
  }
  double value = 0;
  return std::from_chars(parts.digits.data(), end, value).ec == std::errc() ? std::optional(value)
                                                                            : std::nullopt;
}

}  // namespace

NumberStyle::Number NumberStyle::parse(std::string_view text, int exponent, bool is_whole) {
  Parts parts;
  if (!take_apart(text, parts)) return {Kind::kText};

  const char last = parts.last_separator;
  Kind kind = Kind::kNumber;
  bool ends_in_group = last == ' ' || (parts.separators > 1 && last == parts.first_separator);
  if (parts.may_be_either()) {
    ends_in_group = is_whole || last != mark_.value_or('.');
    if (!is_whole && !mark_) kind = Kind::kUndecided;
  }
  if (ends_in_group && !parts.may_end_in_group()) return {Kind::kText};
  if (kind == Kind::kNumber && (last == '.' || last == ',')) {
    const char mark = ends_in_group ? other_mark(last) : last;
    if (mark_.value_or(mark) != mark) return {Kind::kContradiction};
    mark_ = mark;
  }

  const int decimals = parts.separators == 0 || ends_in_group ? 0 : static_cast<int>(parts.last_run);
  const std::optional<double> value = to_double(parts, exponent + parts.exponent.value_or(0) - decimals);
  return value ? Number{kind, *value} : Number{Kind::kText};
}

}  // namespace ridge::nvidia
