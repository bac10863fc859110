// An open file. Every failure throws an error that names it, and reads at an offset are thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace ridge {

class File {
 public:
  static File open(const std::filesystem::path& path);
  static File create(const std::filesystem::path& path);
  // A file in $TMPDIR that has no name, so it vanishes however the program ends.
  // With `keep_as`, it keeps a name, which the caller must remove.
  static File temporary(std::filesystem::path* keep_as = nullptr);
  static File standard_output();

  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  // Both return less than was asked for only at the end of the file.
  std::size_t read(std::span<char> into);
  std::size_t read_at(std::uint64_t offset, std::span<char> into) const;
  void write(std::string_view bytes);
  // Reports the failures that some file systems keep until now.
  void close();

  // Opens this same file again, even if it has no name.
  std::filesystem::path alias() const;

 private:
  File(int descriptor, std::string name, std::string_view action);
  [[noreturn]] void fail(std::string_view action) const;

  int descriptor_;
  std::string name_;
};

}  // namespace ridge
