#include "base/number.h"

#include <algorithm>
#include <array>

#include "base/csv_block.h"
#include "base/missing.h"
#include "base/text.h"

namespace ridge {
namespace {

bool means_missing(std::string_view text) {
  constexpr std::array<std::string_view, 8> kWords = {"", "nan", "-nan", "n/a", "#n/a", "na", "none", "null"};
  return std::ranges::any_of(kWords, [&](std::string_view word) { return equals_ignoring_case(text, word); });
}

// "1,234" and "1.234" are each a thousand times the other, depending on the language.
bool may_be_grouped(std::string_view text) {
  const std::size_t mark = text.find_first_of(".,");
  return mark <= 3 && text.size() == mark + 4 && text.front() != '0' && all_digits(text.substr(0, mark)) &&
         all_digits(text.substr(mark + 1));
}

}  // namespace

std::optional<double> parse_number(std::string_view field, char delimiter) {
  field = bare_field(field);
  if (field.starts_with('+')) field.remove_prefix(1);
  if (delimiter != ',' && may_be_grouped(field)) return std::nullopt;
  std::optional<double> value = parse_whole_text<double>(field);
  if (!value && delimiter != ',') {
    std::string with_point(field);
    std::ranges::replace(with_point, ',', '.');
    value = parse_whole_text<double>(with_point);
  }
  if (value && std::isfinite(*value)) return value;
  return means_missing(field) ? std::optional(kMissing) : std::nullopt;
}

std::string explain_bad_number(std::string_view field) {
  field = bare_field(field);
  const bool has_separators =
      !field.empty() && is_digit(field.front()) && is_digit(field.back()) &&
      std::ranges::none_of(field, [](char c) { return is_word_char(c) && !is_digit(c); });
  return quoted_excerpt(field) +
         (has_separators ? " has a separator that may group digits or mark decimals; save numbers ungrouped, "
                           "with a decimal point and commas between fields"
                         : " is not a number");
}

std::optional<Timestamp> parse_timestamp(std::string_view field, char delimiter) {
  field = bare_field(field);
  if (const auto whole = parse_whole_text<std::int64_t>(field); whole && *whole >= 0) {
    return Timestamp{.whole = *whole, .present = true};
  }
  const std::optional<double> value = parse_number(field, delimiter);
  if (value && is_missing(*value)) return Timestamp();
  if (!value || *value < 0 || *value >= 9e18) return std::nullopt;

  const std::size_t mark = field.find_first_of(".,");
  const std::size_t exponent = field.find_first_of("eE");
  if (exponent == std::string_view::npos && mark != std::string_view::npos) {
    return Timestamp{.whole = parse_whole_text<std::int64_t>(field.substr(0, mark)).value_or(0),
                     .fraction = parse_number(field.substr(mark), delimiter).value_or(0),
                     .present = true};
  }
  const auto digits = static_cast<double>(std::ranges::count_if(field.substr(0, exponent), is_digit));
  // One or two digits fewer than the value has may only be trailing zeros.
  return Timestamp{.whole = static_cast<std::int64_t>(*value),
                   .fraction = *value - std::floor(*value),
                   .present = true,
                   .rounded = *value >= std::pow(10.0, digits + 2)};
}

}  // namespace ridge
