// Where results go. A file takes its name only when it is complete, so a failure never replaces a good one.
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/file.h"

namespace ridge {

enum class Format : std::uint8_t { kText, kJson, kCsv, kMarkdown };

struct Style {
  Format format = Format::kText;
  std::size_t width = 120;  // Of text.
  bool colour = false;
  int decimals = 2;
  std::string time_unit;  // Empty to suit each value.
  bool full_names = false;
  std::map<std::string, std::string, std::less<>>
      unit_words;  // Words in units, and what to show in their place.

  bool is_for_people() const { return format == Format::kText || format == Format::kMarkdown; }
};

// Sets the width and colour for standard output, if it is a terminal.
void suit_terminal(Style& style);

class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  virtual void write(std::string_view text) = 0;

  template <typename... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    write(fmt::format(format, std::forward<Args>(args)...));
  }
};

// For a part that is rendered on another thread.
class StringOutput final : public Output {
 public:
  explicit StringOutput(std::string& text) : text_(text) {}
  void write(std::string_view text) override { text_ += text; }

 private:
  std::string& text_;
};

class FileOutput final : public Output {
 public:
  // An empty path is standard output.
  explicit FileOutput(const std::filesystem::path& path);
  ~FileOutput() override;

  void write(std::string_view text) override;
  void commit();

 private:
  std::filesystem::path destination_;
  std::filesystem::path partial_;  // Empty when writing in place.
  File file_;
  std::string buffer_;
};

}  // namespace ridge
