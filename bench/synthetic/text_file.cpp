#include "bench/synthetic/text_file.h"

#include <fmt/format.h>
#include <isa-l/igzip_lib.h>

#include <cerrno>
#include <cstddef>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

namespace ridge::synthetic {
namespace {

constexpr std::size_t kBufferBytes = std::size_t{256} * 1024;

}  // namespace

class TextFile::Deflater {
 public:
  Deflater() {
    isal_deflate_init(&state_);
    state_.gzip_flag = IGZIP_GZIP;
    state_.level = 1;
    state_.level_buf = workspace_.data();
    state_.level_buf_size = static_cast<std::uint32_t>(workspace_.size());
  }

  void write(std::string& text, bool is_last, std::ostream& out) {
    state_.next_in = reinterpret_cast<std::uint8_t*>(text.data());
    state_.avail_in = static_cast<std::uint32_t>(text.size());
    state_.end_of_stream = is_last ? 1 : 0;
    while (is_last ? state_.internal_state.state != ZSTATE_END : state_.avail_in > 0) {
      state_.next_out = reinterpret_cast<std::uint8_t*>(packed_.data());
      state_.avail_out = static_cast<std::uint32_t>(packed_.size());
      if (isal_deflate(&state_) != COMP_OK) {
        throw std::runtime_error("gzip compression failed");
      }
      out.write(packed_.data(), static_cast<std::streamsize>(packed_.size() - state_.avail_out));
    }
  }

 private:
  isal_zstream state_{};
  std::vector<std::uint8_t> workspace_ = std::vector<std::uint8_t>(ISAL_DEF_LVL1_DEFAULT);
  std::vector<char> packed_ = std::vector<char>(kBufferBytes);
};

TextFile::TextFile(std::filesystem::path path) : path_(std::move(path)), stream_(path_, std::ios::binary) {
  check();
  if (path_.extension() == ".gz") {
    deflater_ = std::make_unique<Deflater>();
  }
}

TextFile::~TextFile() = default;

TextFile& TextFile::operator<<(std::string_view text) {
  buffer_ += text;
  if (buffer_.size() >= kBufferBytes) {
    flush(/*is_last=*/false);
  }
  return *this;
}

TextFile& TextFile::operator<<(std::uint64_t number) {
  const fmt::format_int digits(number);
  return *this << std::string_view(digits.data(), digits.size());
}

void TextFile::close() {
  flush(/*is_last=*/true);
  stream_.close();
  check();
}

void TextFile::flush(bool is_last) {
  if (deflater_) {
    deflater_->write(buffer_, is_last, stream_);
  } else {
    stream_ << buffer_;
  }
  buffer_.clear();
  check();
}

void TextFile::check() const {
  if (!stream_) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(), "cannot write " + path_.string());
  }
}

void write_text_file(const std::filesystem::path& path, std::string_view text) {
  TextFile file(path);
  file << text;
  file.close();
}

}  // namespace ridge::synthetic
