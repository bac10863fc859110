// Buffered output to a new file, gzipped if its name ends in ".gz". Every failure throws, and the file is
// complete once close() has returned.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

namespace ridge::synthetic {

class TextFile {
 public:
  explicit TextFile(std::filesystem::path path);
  TextFile(const TextFile&) = delete;
  TextFile& operator=(const TextFile&) = delete;
  ~TextFile();

  TextFile& operator<<(std::string_view text);
  TextFile& operator<<(std::uint64_t number);
  void close();

 private:
  class Deflater;

  void flush(bool is_last);
  void check() const;

  std::filesystem::path path_;
  std::ofstream stream_;
  std::unique_ptr<Deflater> deflater_;
  std::string buffer_;
};

void write_text_file(const std::filesystem::path& path, std::string_view text);

}  // namespace ridge::synthetic
