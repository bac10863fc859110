#include "import/counter_list.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/byte_stream.h"
#include "base/error.h"
#include "base/string_pool.h"
#include "base/text.h"

namespace ridge {
namespace {

constexpr std::size_t kMaxListBytes = std::size_t{4} << 20;
constexpr std::size_t kMaxNameBytes = 512;

struct Word {
  std::string_view text;
  bool is_key = false;  // "pmc:", "metrics =" or "--metrics".
};

bool has_prefix(std::string_view text) {
  constexpr std::array<std::string_view, 4> kPrefixes = {"regex:", "group:", "breakdown:", "pmsampling:"};
  return std::ranges::any_of(kPrefixes, [&](std::string_view it) {
    return text.starts_with(it) && text.size() > it.size() && text[it.size()] != ' ';
  });
}

std::size_t word_length(std::string_view text) {
  // A pattern may hold brackets and colons of its own.
  if (has_prefix(text)) return std::min(text.find_first_of(" \t,\"'"), text.size());
  const std::size_t end = std::min(text.find_first_of(" \t,;:=\"'[]{}\\"), text.size());
  const std::size_t close = text.find(']', end);
  const bool has_channel = close != std::string_view::npos && text[end] == '[' &&
                           all_digits(text.substr(end + 1, close - end - 1));
  return end != 0 && has_channel ? close + 1 : end;
}

void add_words(std::string_view line, std::vector<Word>& words) {
  line = trim(line.substr(0, std::min(line.find('#'), line.find("//"))));
  const bool is_section = line.size() > 2 && line.front() == '[' && line.back() == ']' &&
                          line.find_first_of(",_\"") == std::string_view::npos;
  if (is_section || line.starts_with(';')) return;
  while (!line.empty()) {
    const std::size_t length = word_length(line);
    const std::string_view text = line.substr(0, length);
    line.remove_prefix(std::max<std::size_t>(length, 1));
    const std::string_view next = line.substr(std::min(line.find_first_not_of(" \t\"'"), line.size()));
    const bool is_key = text.starts_with("--") || next.starts_with(':') || next.starts_with('=');
    const bool has_letters =
        std::ranges::any_of(text, [](char c) { return is_word_char(c) && !is_digit(c); });
    if (is_key ? !text.empty() : has_letters) words.push_back({text, is_key || text.starts_with('-')});
  }
}

bool opens_list(const Word& word) {
  constexpr std::array<std::string_view, 6> kKeys = {"pmc",      "pmc_groups", "metrics",
                                                     "counters", "--pmc",      "--metrics"};
  return word.is_key && std::ranges::any_of(kKeys, [&](std::string_view key) {
           return equals_ignoring_case(word.text, key);
         });
}

}  // namespace

std::vector<std::string> read_counter_list(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored))
    throw InputError("{} is a folder; give the file that lists the counters", path);
  const std::string text = read_whole_text(find_input_files({&path, 1}).front(), kMaxListBytes);
  if (text.find('\0') != std::string::npos) throw InputError("{} is not text", path);
  std::vector<Word> words;
  for (const std::string_view line :
       split(std::string_view(text).substr(text.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0), "\r\n"))
    add_words(line, words);

  // In a file that has such keys, only what follows one is a list.
  const bool has_keys = std::ranges::any_of(words, opens_list);
  bool in_list = !has_keys;
  StringPool names;
  for (const Word& word : words) {
    if (word.is_key) {
      in_list = !has_keys || opens_list(word);
    } else if (in_list && !word.text.starts_with("./")) {
      if (word.text.size() > kMaxNameBytes)
        throw InputError("{}: {} is over the limit of {} bytes for a name", path, quoted_excerpt(word.text),
                         kMaxNameBytes);
      names.intern(word.text);
    }
  }
  if (names.size() == 0) throw InputError("{}: no counter names found", path);
  return {names.begin(), names.end()};
}

}  // namespace ridge
