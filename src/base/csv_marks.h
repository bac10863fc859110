// Finds the ends of CSV fields and rows, 64 bytes at a time.
#pragma once

#include <cstdint>
#include <span>

namespace ridge {

// Sets one bit for each byte of `text`, which must have 64 bytes for each word of the outputs.
// Delimiters and line ends inside quotes are not marked. Row ends are field ends too.
void mark_csv(const char* text, char delimiter, std::span<std::uint64_t> field_ends,
              std::span<std::uint64_t> row_ends);

}  // namespace ridge
