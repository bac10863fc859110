// Bytes put aside for later: in memory while they are few, then in a scratch file.
// Any thread may append; reading starts when appending is over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/file.h"

namespace ridge {

class Spool {
 public:
  static constexpr std::size_t kMemoryLimit = std::size_t{32} << 20;

  explicit Spool(std::size_t memory_limit = kMemoryLimit) : memory_limit_(memory_limit) {}

  // Returns the offset of the first byte.
  std::uint64_t append(std::string_view bytes);
  void read_at(std::uint64_t offset, std::span<char> into) const;

 private:
  std::size_t memory_limit_;
  std::mutex mutex_;
  std::string head_;
  std::optional<File> tail_;
  std::uint64_t size_ = 0;
};

}  // namespace ridge
