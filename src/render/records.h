// Flat records as CSV rows or JSON objects, at full precision. Text stays text: a name that a spreadsheet
// would run as a formula gets a leading apostrophe in CSV. A missing number is empty, or null.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "render/output.h"

namespace ridge {

struct ValueField {
  std::array<char, 48> bytes;
  std::size_t size;

  operator std::string_view() const { return {bytes.data(), size}; }
};

// Encodes fields. What is the same in many records can be encoded once and appended to each.
class RecordEncoder {
 public:
  explicit RecordEncoder(Format format) : json_(format == Format::kJson) {}

  bool is_json() const { return json_; }

  std::string field(std::string_view name, std::string_view text) const;
  std::string field(std::string_view name, double number) const;
  void append_field(std::string& out, std::string_view name, std::string_view text) const;
  // The field "value", made without allocating: long outputs have millions.
  ValueField value(double number) const;
  // Appends a whole record.
  void record(std::string& out, std::initializer_list<std::string_view> fields) const;

 private:
  bool json_;
};

// A list of records: in CSV, the rows under a header; in JSON, an array.
class RecordList {
 public:
  // In JSON `name` is the array's key, and in CSV `header` is the first line. Either may be empty.
  RecordList(Output& output, const RecordEncoder& encoder, std::string_view name, std::string_view header);

  // Records from RecordEncoder::record().
  void add_encoded(std::string_view records);
  void add(std::initializer_list<std::string_view> fields);
  void close();

 private:
  Output& output_;
  const RecordEncoder& encoder_;
  bool empty_ = true;
};

// Around a command's JSON. In CSV they write nothing.
void open_document(Output& output, const RecordEncoder& encoder, std::span<const std::string> notes);
void close_document(Output& output, const RecordEncoder& encoder);

std::string json_string(std::string_view text);

}  // namespace ridge
