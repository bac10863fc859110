// Numbers in an export follow the writer's language: 1,234.5 or 1.234,5 or 1 234,5. One file has one decimal
// mark, which is learned from the cells that can be read only one way.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ridge::nvidia {

class NumberStyle {
 public:
  enum class Kind : std::uint8_t {
    kNumber,
    kUndecided,      // "1.024" before the mark is known. The value takes it to be the point.
    kContradiction,  // It needs the other mark than earlier cells did.
    kText,
  };
  struct Number {
    Kind kind;
    double value = 0;
  };

  // The number times 10 to the power of `exponent`, rounded only once. If it is known to be whole, "1.024" is
  // not in doubt.
  Number parse(std::string_view text, int exponent, bool is_whole);

  std::optional<char> decimal_mark() const { return mark_; }

 private:
  std::optional<char> mark_;
};

}  // namespace ridge::nvidia
