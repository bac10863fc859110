#include "base/spool.h"

#include <algorithm>
#include <utility>

namespace ridge {

std::uint64_t Spool::append(std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  if (!tail_ && head_.size() + bytes.size() > memory_limit_) tail_.emplace(File::temporary());
  if (tail_) {
    tail_->write(bytes);
  } else {
    head_.reserve(memory_limit_);  // Untouched pages cost nothing, and growing would copy.
    head_ += bytes;
  }
  return std::exchange(size_, size_ + bytes.size());
}

void Spool::read_at(std::uint64_t offset, std::span<char> into) const {
  const std::size_t from_head = offset < head_.size() ? head_.copy(into.data(), into.size(), offset) : 0;
  if (tail_ && from_head < into.size()) {
    tail_->read_at(offset + from_head - head_.size(), into.subspan(from_head));
  }
}

}  // namespace ridge
