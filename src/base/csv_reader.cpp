#include "base/csv_reader.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"

namespace ridge {
namespace {

// Small enough to stay in a core's cache from reading to parsing.
constexpr std::size_t kFullBlockBytes = std::size_t{256} << 10;
constexpr std::size_t kMaxLinesAboveHeader = 50;

char likeliest_delimiter(std::string_view line) {
  line = line.substr(0, 512);
  return std::ranges::max(std::array{',', ';', '\t', '|'}, {},
                          [&](char c) { return std::ranges::count(line, c); });
}

std::vector<std::string> row_fields(CsvCursor& cursor) {
  std::vector<std::string> fields(cursor.field_count());
  for (std::string& field : fields) field = field_text(cursor.next_field());
  return fields;
}

std::vector<std::string> split_line(std::string_view line, char delimiter) {
  CsvBlock block;
  const std::span<char> text = block.resize(line.size() + 1);
  std::ranges::copy(line, text.begin());
  text.back() = '\n';
  block.mark(delimiter);
  block.cut_partial_row();
  CsvCursor cursor(block);
  return cursor.next_row() ? row_fields(cursor) : std::vector<std::string>();
}

// Blanks the last quote of each whole line that has an odd number of them.
void drop_open_quotes(std::span<char> text) {
  const std::string_view all(text.data(), text.size());
  for (std::size_t begin = 0, end = 0; (end = all.find('\n', begin)) != std::string_view::npos;
       begin = end + 1) {
    std::uint8_t quotes = 0;  // A byte, so that the loop is vectorized widely.
    for (const char c : all.substr(begin, end - begin))
      quotes = static_cast<std::uint8_t>(quotes + (c == '"' ? 1 : 0));
    if (quotes % 2 != 0) text[all.rfind('"', end)] = ' ';
  }
}

}  // namespace

CsvReader::CsvReader(const InputFile& file, const HeaderTest& is_header, const LineTest& sift)
    : file_(file), stream_(open_text(file)), amid_output_(sift != nullptr) {
  find_header(is_header, sift);
}

void CsvReader::find_header(const HeaderTest& is_header, const LineTest& sift) {
  for (std::size_t tries = 0; (sift || tries < kMaxLinesAboveHeader) && header_.empty(); ++tries) {
    std::string_view line = first_line();
    if (pending_.empty() || line.size() > kMaxRowBytes || line.find('\0') != std::string_view::npos) return;
    const std::size_t used = std::min(line.size() + 1, pending_.size());
    if (line.starts_with(kUtf8Mark)) line.remove_prefix(kUtf8Mark.size());
    const Line kind = sift ? sift(line) : Line::kMayBeHeader;
    if (kind == Line::kGiveUp) return;
    if (kind == Line::kMayBeHeader) {
      delimiter_ = likeliest_delimiter(line);
      if (std::vector<std::string> fields = split_line(line, delimiter_); is_header(fields)) {
        header_ = std::move(fields);
      }
    }
    pending_.erase(0, used);
    pending_offset_ += used;
  }
}

// Gives up, with what it has, on a line that is too long or is not text.
std::string_view CsvReader::first_line() {
  const auto stops = [](char c) { return c == '\n' || c == '\r' || c == '\0'; };
  for (std::size_t searched = 0;;) {
    const auto stop =
        std::find_if(pending_.begin() + static_cast<std::ptrdiff_t>(searched), pending_.end(), stops);
    if (stop != pending_.end()) return {pending_.begin(), *stop == '\0' ? stop + 1 : stop};
    if (at_end_ || pending_.size() > kMaxRowBytes) return pending_;
    searched = pending_.size();
    pending_.resize(searched + std::max<std::size_t>(searched, 4096));
    pending_.resize(searched + fill(std::span(pending_).subspan(searched)));
  }
}

std::size_t CsvReader::fill(std::span<char> room) {
  constexpr std::size_t kLongestCharacter = 4;
  std::size_t filled = 0;
  while (!at_end_ && room.size() - filled >= kLongestCharacter) {
    const std::size_t count = stream_->read(room.subspan(filled));
    at_end_ = count == 0;
    filled += count;
  }
  return filled;
}

bool CsvReader::next(CsvBlock& block) {
  block.offset = pending_offset_;
  block.unterminated = false;
  do {
    const std::span<char> text = block.resize(pending_.size() + std::max(block_bytes_, pending_.size() / 4));
    block_bytes_ = std::min(block_bytes_ * 2, kFullBlockBytes);
    std::ranges::copy(pending_, text.begin());
    const std::span<char> filled = block.resize(pending_.size() + fill(text.subspan(pending_.size())));
    if (amid_output_) drop_open_quotes(filled);
    block.mark(delimiter_);
    pending_ = block.cut_partial_row();
    pending_offset_ += block.text().size();
    if (pending_.size() > kMaxRowBytes) {
      throw InputError("{}: the row is over the limit of {} MiB; look for a quote that is never closed",
                       describe_place(file_, pending_offset_), kMaxRowBytes >> 20);
    }
    if (!block.text().empty()) return true;
  } while (!at_end_);
  return give_last_row(block);
}

bool CsvReader::give_last_row(CsvBlock& block) {
  const std::string row = std::exchange(pending_, {});
  if (trim(row).find('\n') != std::string_view::npos) {
    throw InputError("{}: a quote is never closed", describe_place(file_, pending_offset_));
  }
  was_cut_ = was_cut_ || stream_->ended_early() || std::ranges::count(row, '"') % 2 != 0;
  if (was_cut_ || row.empty()) return false;
  std::ranges::copy(row + '\n', block.resize(row.size() + 1).begin());
  block.mark(delimiter_);
  block.unterminated = true;
  return true;
}

std::string describe_place(const InputFile& file, std::uint64_t offset) {
  const std::unique_ptr<ByteStream> stream = open_text(file);
  std::string buffer(kFullBlockBytes, '\0');
  std::ptrdiff_t line_feeds = 0;
  std::ptrdiff_t returns = 0;
  while (const std::size_t count = std::min<std::uint64_t>(offset, stream->read(buffer))) {
    line_feeds += std::ranges::count(std::string_view(buffer.data(), count), '\n');
    returns += std::ranges::count(std::string_view(buffer.data(), count), '\r');
    offset -= count;
  }
  return fmt::format("{}, line {}", file.name(), (line_feeds != 0 ? line_feeds : returns) + 1);
}

std::string_view CsvTable::cell(std::size_t row, std::string_view column) const {
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (equals_ignoring_case(header[i], column)) return rows[row][i];
  }
  return {};
}

CsvTable read_csv_table(const InputFile& file, const CsvReader::HeaderTest& is_header) {
  CsvReader reader(file, is_header);
  CsvTable table{reader.header(), {}, reader.delimiter()};
  for (CsvBlock block; !table.header.empty() && reader.next(block);) {
    for (CsvCursor cursor(block); cursor.next_row();) {
      if (cursor.field_count() != table.header.size()) {
        throw InputError("{}: the row has {} where the header has {}",
                         describe_place(file, block.offset + cursor.row_offset()),
                         count_of(cursor.field_count(), "field"), table.header.size());
      }
      table.rows.push_back(row_fields(cursor));
    }
  }
  return table;
}

bool has_column(std::span<const std::string> header, std::string_view name) {
  return std::ranges::any_of(header,
                             [&](const std::string& column) { return equals_ignoring_case(column, name); });
}

}  // namespace ridge
