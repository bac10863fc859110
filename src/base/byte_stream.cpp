#include "base/byte_stream.h"

#include <iconv.h>
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.h"

namespace ridge {
namespace {

using namespace std::string_view_literals;

class FileStream final : public ByteStream {
 public:
  explicit FileStream(const InputFile& file) : file_(File::open(file.readable_path())) {}

  std::size_t read(std::span<char> into) override {
    const std::size_t count = file_.read(into);
    offset_ += count;
    return count;
  }
  bool is_verbatim() const override { return true; }
  bool ended_early() const override { return false; }
  std::uint64_t file_bytes_read() const override { return offset_; }

 private:
  File file_;
  std::uint64_t offset_ = 0;
};

// Shows the first bytes of a stream without using them up.
class PeekedStream final : public ByteStream {
 public:
  explicit PeekedStream(std::unique_ptr<ByteStream> source) : source_(std::move(source)) {
    head_ = {storage_.data(), source_->read(storage_)};
  }

  std::string_view head() const { return head_; }

  std::size_t read(std::span<char> into) override {
    if (head_.empty()) return source_->read(into);
    const std::size_t count = head_.copy(into.data(), into.size());
    head_.remove_prefix(count);
    return count;
  }
  bool is_verbatim() const override { return source_->is_verbatim(); }
  bool ended_early() const override { return source_->ended_early(); }
  std::uint64_t file_bytes_read() const override { return source_->file_bytes_read(); }

 private:
  std::unique_ptr<ByteStream> source_;
  std::array<char, 16> storage_{};
  std::string_view head_;
};

// Feeds a decoder from another stream.
class DecodingStream : public ByteStream {
 public:
  DecodingStream(std::unique_ptr<ByteStream> source, std::string name)
      : source_(std::move(source)), name_(std::move(name)) {}

  std::size_t read(std::span<char> into) final {
    std::span<char> room = into;
    while (room.size() == into.size()) {
      const std::size_t pending_before = pending_.size();
      decode(pending_, room);
      const bool stuck = room.size() == into.size() && pending_.size() == pending_before;
      if (stuck && !refill()) break;
    }
    return into.size() - room.size();
  }
  bool is_verbatim() const final { return false; }
  bool ended_early() const final { return !pending_.empty() || in_frame() || source_->ended_early(); }
  std::uint64_t file_bytes_read() const final { return source_->file_bytes_read(); }

 protected:
  // Advances both spans past what it used.
  virtual void decode(std::span<char>& input, std::span<char>& output) = 0;
  virtual bool in_frame() const = 0;

  [[noreturn]] void fail(std::string_view format) const {
    throw InputError("{}: its {} data is damaged; copy the file again", name_, format);
  }

 private:
  bool refill() {
    const std::size_t kept = pending_.size();
    std::ranges::copy(pending_, buffer_.begin());
    const std::size_t count = source_->read(std::span(buffer_).subspan(kept));
    pending_ = std::span(buffer_).first(kept + count);
    return count != 0;
  }

  std::unique_ptr<ByteStream> source_;
  std::string name_;
  std::string buffer_ = std::string(std::size_t{1} << 15, '\0');
  std::span<char> pending_;
};

class GzipStream final : public DecodingStream {
 public:
  using DecodingStream::DecodingStream;

 protected:
  void decode(std::span<char>& input, std::span<char>& output) override {
    if (!in_member_) {
      if (input.empty()) return;
      isal_inflate_init(&state_);
      state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
      header_ = {};
      in_header_ = true;
    }
    state_.next_in = reinterpret_cast<std::uint8_t*>(input.data());
    state_.avail_in = static_cast<std::uint32_t>(input.size());
    state_.next_out = reinterpret_cast<std::uint8_t*>(output.data());
    state_.avail_out = static_cast<std::uint32_t>(output.size());
    // Left to isal_inflate, a header that spans two calls loses its flags between them.
    const int result = in_header_ ? isal_read_gzip_header(&state_, &header_) : isal_inflate(&state_);
    if (result != ISAL_DECOMP_OK && result != ISAL_END_INPUT) fail("gzip");
    in_header_ = in_header_ && result == ISAL_END_INPUT;
    input = input.last(state_.avail_in);
    output = output.last(state_.avail_out);
    in_member_ = state_.block_state != ISAL_BLOCK_FINISH;
  }
  bool in_frame() const override { return in_member_; }

 private:
  inflate_state state_{};
  isal_gzip_header header_{};
  bool in_member_ = false;
  bool in_header_ = false;
};

class ZstdStream final : public DecodingStream {
 public:
  using DecodingStream::DecodingStream;

 protected:
  void decode(std::span<char>& input, std::span<char>& output) override {
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{output.data(), output.size(), 0};
    const std::size_t remaining = ZSTD_decompressStream(context_.get(), &out, &in);
    if (ZSTD_isError(remaining) != 0) fail("zstd");
    if (in.pos + out.pos != 0) in_frame_ = remaining != 0;
    input = input.subspan(in.pos);
    output = output.subspan(out.pos);
  }
  bool in_frame() const override { return in_frame_; }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool in_frame_ = false;
};

class UnicodeStream final : public DecodingStream {
 public:
  UnicodeStream(std::unique_ptr<ByteStream> source, const std::string& name, const char* encoding)
      : DecodingStream(std::move(source), name),
        encoding_(encoding),
        converter_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
      throw InputError("{}: this system cannot convert {}; save the file as UTF-8", name, encoding);
    }
  }
  ~UnicodeStream() override { iconv_close(converter_); }

 protected:
  void decode(std::span<char>& input, std::span<char>& output) override {
    if (input.empty()) return;
    char* in = input.data();
    char* out = output.data();
    std::size_t in_left = input.size();
    std::size_t out_left = output.size();
    if (iconv(converter_, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) &&
        errno == EILSEQ) {
      fail(encoding_);
    }
    input = input.last(in_left);
    output = output.last(out_left);
  }
  bool in_frame() const override { return false; }

 private:
  const char* encoding_;
  iconv_t converter_;
};

}  // namespace

std::unique_ptr<ByteStream> open_bytes(const InputFile& file) {
  auto stream = std::make_unique<PeekedStream>(std::make_unique<FileStream>(file));
  const std::string_view magic = stream->head();
  if (magic.starts_with("\x1f\x8b")) return std::make_unique<GzipStream>(std::move(stream), file.name());
  if (magic.starts_with("\x28\xb5\x2f\xfd"))
    return std::make_unique<ZstdStream>(std::move(stream), file.name());
  return stream;
}

std::unique_ptr<ByteStream> open_text(const InputFile& file) {
  auto stream = std::make_unique<PeekedStream>(open_bytes(file));
  const std::string_view mark = stream->head();
  const bool utf32 = mark.starts_with("\xff\xfe\0\0"sv) || mark.starts_with("\0\0\xfe\xff"sv);
  if (!utf32 && !mark.starts_with("\xff\xfe") && !mark.starts_with("\xfe\xff")) return stream;
  return std::make_unique<UnicodeStream>(std::move(stream), file.name(), utf32 ? "UTF-32" : "UTF-16");
}

std::string read_whole_text(const InputFile& file, std::size_t limit) {
  const std::unique_ptr<ByteStream> stream = open_text(file);
  std::string text;
  std::string buffer(std::size_t{1} << 16, '\0');
  while (const std::size_t count = stream->read(buffer)) {
    text.append(buffer, 0, count);
    if (text.size() > limit) throw InputError("{}: over the limit of {} MiB", file.name(), limit >> 20);
  }
  return text;
}

}  // namespace ridge
