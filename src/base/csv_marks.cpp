#include "base/csv_marks.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/csv_marks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridge::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, 64>;

HWY_INLINE std::uint64_t bits_of(hn::Mask<Bytes> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(Bytes(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

// Bit n of the result is the parity of bits 0 to n: set from an opening quote up to the closing one.
HWY_INLINE std::uint64_t running_parity(std::uint64_t bits) {
  for (unsigned shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

[[maybe_unused]] void mark(const char* text, char delimiter, std::span<std::uint64_t> field_ends,
                           std::span<std::uint64_t> row_ends) {
  const Bytes tag;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text);
  std::uint64_t still_quoted = 0;
  for (std::size_t word = 0; word < field_ends.size(); ++word, bytes += 64) {
    std::uint64_t quotes = 0;
    std::uint64_t delimiters = 0;
    std::uint64_t line_ends = 0;
    for (std::size_t at = 0; at < 64; at += hn::Lanes(tag)) {
      const auto chunk = hn::LoadU(tag, bytes + at);
      quotes |= bits_of(hn::Eq(chunk, hn::Set(tag, '"'))) << at;
      delimiters |= bits_of(hn::Eq(chunk, hn::Set(tag, static_cast<std::uint8_t>(delimiter)))) << at;
      line_ends |= bits_of(hn::Or(hn::Eq(chunk, hn::Set(tag, '\n')), hn::Eq(chunk, hn::Set(tag, '\r'))))
                   << at;
    }
    const std::uint64_t quoted = quotes == 0 ? still_quoted : running_parity(quotes) ^ still_quoted;
    still_quoted = 0 - (quoted >> 63);
    row_ends[word] = line_ends & ~quoted;
    field_ends[word] = (delimiters | line_ends) & ~quoted;
  }
}

}  // namespace
}  // namespace ridge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridge {

// Highway's own dispatch is in libhwy, which takes 5 ms to load: a quarter of a whole small report.
void mark_csv(const char* text, char delimiter, std::span<std::uint64_t> field_ends,
              std::span<std::uint64_t> row_ends) {
#if HWY_TARGETS & HWY_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    N_AVX2::mark(text, delimiter, field_ends, row_ends);
    return;
  }
#endif
  HWY_STATIC_DISPATCH(mark)(text, delimiter, field_ends, row_ends);
}

}  // namespace ridge
#endif
