#include "import/nvidia/report_bytes.h"

#include <algorithm>
#include <cstring>

namespace ridge::nvidia {
namespace {

constexpr std::size_t kFullRead = std::size_t{32} << 10;
// Far above any real name or metric. A small compressed file could otherwise fill the memory.
constexpr std::uint64_t kMaxFieldBytes = std::uint64_t{256} << 20;

}  // namespace

ReportBytes::ReportBytes(const InputFile& file) : stream_(open_bytes(file)), file_size_(file.size) {
  if (stream_->is_verbatim()) plain_.emplace(File::open(file.readable_path()));
}

bool ReportBytes::fill(std::uint64_t count) {
  if (plain_ && count > file_size_ - std::min(offset_, file_size_)) return false;
  if (count > kMaxFieldBytes) throw DamagedReport();
  std::size_t held = window_.size();
  if (held != 0) std::memmove(buffer_.data(), window_.data(), held);
  for (std::size_t added = 1; held < count && added != 0; held += added) {
    const std::size_t wanted = std::max(read_ahead_, std::min<std::size_t>(count - held, held));
    if (buffer_.size() < held + wanted) buffer_.resize(held + wanted);
    const std::span<char> room = std::span(buffer_).subspan(held, wanted);
    added = plain_ ? plain_->read_at(offset_ + held, room) : stream_->read(room);
    read_ahead_ = std::min(read_ahead_ * 2, kFullRead);
  }
  window_ = {buffer_.data(), held};
  return held >= count;
}

bool ReportBytes::at_end() {
  if (!window_.empty() || fill(1)) return false;
  if (stream_->ended_early()) throw CutReport();
  return true;
}

std::uint32_t ReportBytes::take_length() {
  std::uint32_t length = 0;
  std::memcpy(&length, take(sizeof length).data(), sizeof length);
  return length;
}

std::uint64_t ReportBytes::take_varint() {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(take(1).front());
    value |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
  throw DamagedReport();
}

void ReportBytes::skip(std::uint64_t count) {
  if (plain_ && count > window_.size()) {
    if (count > file_size_ - std::min(offset_, file_size_)) throw CutReport();
    window_ = {};
    offset_ += count;
    read_ahead_ = kLeastRead;
    return;
  }
  while (count > window_.size()) {
    count -= window_.size();
    advance(window_.size());
    if (!fill(1)) throw CutReport();
  }
  advance(count);
}

}  // namespace ridge::nvidia
