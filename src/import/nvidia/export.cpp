#include "import/nvidia/export.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "import/nvidia/export_headings.h"
#include "import/nvidia/export_pages.h"
#include "import/nvidia/source_page.h"

namespace ridge::nvidia {
namespace {

// A folder may hold logs and traces of many gigabytes.
constexpr std::uint64_t kBytesSearchedUnasked = std::uint64_t{1} << 20;

struct Page {
  Shape shape;
  void (*read)(ExportTable&);
};

// "ID,0,1,2". A spreadsheet may add empty columns.
bool is_transposed_header(std::span<const std::string> header) {
  while (!header.empty() && header.back().empty()) header = header.first(header.size() - 1);
  return header.size() > 1 && equals_ignoring_case(header.front(), "ID") &&
         std::ranges::all_of(header.subspan(1),
                             [](const std::string& id) { return parse_id(id).has_value(); });
}

void refuse_summary(ExportTable& table) {
  table.next_row();
  table.fail("this is a summary, which has no single launches; export again without --print-summary");
}

std::optional<Page> recognize_page(std::span<const std::string> header) {
  if (is_transposed_header(header)) return Page{Shape::kRawPage, read_transposed_page};
  const auto has = [&](Heading::Meaning meaning) { return find_heading(header, meaning).has_value(); };
  if (has(Heading::kId) && (has(Heading::kKernel) || has(Heading::kKernelIfNoOther))) {
    if (has(Heading::kMetricName) && has(Heading::kMetricUnit) && has(Heading::kMetricValue)) {
      return Page{Shape::kDetailsPage, read_details_page};
    }
    if (has(Heading::kMetric)) return Page{Shape::kRawPage, read_raw_page};
  }
  if (has(Heading::kInvocations) && has(Heading::kKernel)) return Page{Shape::kDetailsPage, refuse_summary};
  return is_source_header(header) ? std::optional(Page{Shape::kSourcePage, read_source_page}) : std::nullopt;
}

// Whether `word` stands alone in the line: far cheaper than splitting it.
bool has_word(std::string_view line, std::string_view word) {
  const auto is_edge = [&](std::size_t at) { return at >= line.size() || !is_word_char(line[at]); };
  for (std::size_t at = line.find(word); at != std::string_view::npos; at = line.find(word, at + 1)) {
    if (is_edge(at - 1) && is_edge(at + word.size())) return true;
  }
  return false;
}

CsvReader open_table(const InputFile& file) {
  std::uint64_t searched = 0;
  bool is_ours = file.named;
  const auto sift = [&](std::string_view line) {
    is_ours = is_ours || line.starts_with("==PROF==");
    if (!is_ours && searched > kBytesSearchedUnasked) return CsvReader::Line::kGiveUp;
    searched += line.size() + 1;
    const std::string lower = to_lower(line);
    return has_word(lower, "id") || has_word(lower, "source") ? CsvReader::Line::kMayBeHeader
                                                              : CsvReader::Line::kOutput;
  };
  return {file, [](std::span<const std::string> header) { return recognize_page(header).has_value(); }, sift};
}

}  // namespace

bool is_export(const InputFile& file) {
  return !open_table(file).header().empty();
}

Recording read_export(const InputFile& file, Spool* spool, Progress& progress) {
  // The style outlives the first reading, so there are two at most.
  for (NumberStyle style;;) {
    CsvReader reader = open_table(file);
    const std::optional<Page> page = recognize_page(reader.header());
    if (!page) throw InputError("{}: the file changed while it was read", file.name());
    Recorder recorder(file, page->shape, spool);
    ExportTable table(file, std::move(reader), style, recorder, progress);
    page->read(table);
    if (!table.needs_second_reading()) return std::move(recorder).finish();
  }
}

}  // namespace ridge::nvidia
