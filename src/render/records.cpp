#include "render/records.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "base/text.h"

namespace ridge {
namespace {

constexpr std::size_t kLongestNumber = 32;

// Returns the end of what it wrote.
char* spell(double number, bool json, char* out) {
  if (!std::isfinite(number)) return std::ranges::copy(std::string_view(json ? "null" : ""), out).out;
  const bool whole =
      std::abs(number) < 1e18 && static_cast<double>(static_cast<std::int64_t>(number)) == number;
  return whole ? std::to_chars(out, out + kLongestNumber, static_cast<std::int64_t>(number)).ptr
               : std::to_chars(out, out + kLongestNumber, number).ptr;
}

// Most texts need no escaping in either format.
bool is_plain(std::string_view text) {
  const auto plain = [](char c) {
    return is_word_char(c) || c == ' ' || c == '.' || c == '[' || c == ']' || c == '/';
  };
  return std::ranges::all_of(text, plain);
}

std::string csv_string(std::string_view text) {
  std::string cell = printable(text);
  if (cell.find_first_of("=+-@") == 0) cell.insert(0, "'");
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted += '"';
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : to_valid_utf8(text)) {
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      if (c == '"' || c == '\\') quoted += '\\';
      quoted += c;
    }
  }
  return quoted += '"';
}

// Every field ends with a comma, and the record's end replaces the last one.
void RecordEncoder::append_field(std::string& out, std::string_view name, std::string_view text) const {
  if (json_) out.append("\"").append(name).append("\":");
  const std::string_view quote = json_ ? "\"" : "";
  if (is_plain(text)) {
    out.append(quote).append(text).append(quote);
  } else {
    out += json_ ? json_string(text) : csv_string(text);
  }
  out += ',';
}

std::string RecordEncoder::field(std::string_view name, std::string_view text) const {
  std::string out;
  append_field(out, name, text);
  return out;
}

std::string RecordEncoder::field(std::string_view name, double number) const {
  std::array<char, kLongestNumber> buffer{};
  const std::string_view digits(buffer.data(), spell(number, json_, buffer.data()));
  return json_ ? fmt::format("\"{}\":{},", name, digits) : fmt::format("{},", digits);
}

void RecordEncoder::record(std::string& out, std::initializer_list<std::string_view> fields) const {
  const std::string_view opening = json_ ? ",\n{" : "";
  std::size_t size = opening.size();
  for (const std::string_view field : fields) size += field.size();
  out.resize(out.size() + size);
  char* next = std::ranges::copy(opening, out.data() + out.size() - size).out;
  for (const std::string_view field : fields) next += field.copy(next, field.size());
  out.back() = json_ ? '}' : '\n';
}

ValueField RecordEncoder::value(double number) const {
  ValueField field{};
  char* end = std::ranges::copy(std::string_view(json_ ? R"("value":)" : ""), field.bytes.data()).out;
  end = spell(number, json_, end);
  *end++ = ',';
  field.size = static_cast<std::size_t>(end - field.bytes.data());
  return field;
}

RecordList::RecordList(Output& output, const RecordEncoder& encoder, std::string_view name,
                       std::string_view header)
    : output_(output), encoder_(encoder) {
  if (encoder.is_json()) {
    output.print("\"{}\":[", name);
  } else if (!header.empty()) {
    output.print("{}\n", header);
  }
}

void RecordList::add_encoded(std::string_view records) {
  if (records.empty()) return;
  output_.write(records.substr(encoder_.is_json() && empty_ ? 1 : 0));
  empty_ = false;
}

void RecordList::add(std::initializer_list<std::string_view> fields) {
  std::string record;
  encoder_.record(record, fields);
  add_encoded(record);
}

void RecordList::close() {
  if (encoder_.is_json()) output_.write("]");
}

void open_document(Output& output, const RecordEncoder& encoder, std::span<const std::string> notes) {
  if (!encoder.is_json()) return;
  output.write(R"({"schema":1,"notes":[)");
  for (const std::string& note : notes)
    output.print("{}{}", &note == notes.data() ? "" : ",", json_string(note));
  output.write("],\n");
}

void close_document(Output& output, const RecordEncoder& encoder) {
  if (encoder.is_json()) output.write("}\n");
}

}  // namespace ridge
