// A row of named values, so that a long header and its row are written side by side and cannot drift apart.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

namespace ridge::synthetic {

struct Field {
  template <typename Value>
  Field(std::string_view column, const Value& content) : name(column), value(fmt::format("{}", content)) {}

  std::string name;
  std::string value;
};

using Record = std::vector<Field>;

// The names as a CSV line, each between `quote`s.
inline std::string header_line(const Record& record, std::string_view quote = "") {
  std::string line;
  for (const Field& field : record) {
    line += fmt::format("{0}{1}{0},", quote, field.name);
  }
  line.back() = '\n';
  return line;
}

// The values as a CSV line. Those that need quotes must already have them.
inline std::string value_line(const Record& record) {
  std::string line;
  for (const Field& field : record) {
    line += field.value + ',';
  }
  line.back() = '\n';
  return line;
}

}  // namespace ridge::synthetic
