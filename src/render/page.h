// Headings, paragraphs and tables for people, as terminal text or Markdown. Whatever is passed in stays text:
// it cannot act on a terminal or turn into markup. Numbers are never cut to fit; names and prose are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "render/output.h"

namespace ridge {

struct PageTable {
  enum Kind : std::uint8_t {
    kText,
    kNumber,   // Right-aligned.
    kElastic,  // Shortened when the table is too wide.
    kWrapped,  // Continued on further lines when the table is too wide.
  };
  struct Column {
    std::string heading;
    Kind kind = kText;
    int dispensable = 0;  // If the table is still too wide, the highest are left out.
  };
  struct Row {
    std::vector<std::string> cells;
    bool warning = false;
  };

  std::vector<Column> columns;  // One whose cells are all empty is left out.
  std::vector<Row> rows;
};

class Page {
 public:
  // A page that `continues` another starts with a blank line.
  Page(Output& output, const Style& style, bool continues = false)
      : output_(output), style_(style), started_(continues) {}

  const Style& style() const { return style_; }
  bool is_started() const { return started_; }

  // Level 1 is the largest.
  void heading(int level, std::string_view text);
  void paragraph(std::string_view text);
  // A line that belongs to what stands above it.
  void remark(std::string_view text);
  void table(PageTable table);
  // Lines that are already laid out.
  void drawing(const std::vector<std::string>& lines);

 private:
  void separate();
  void markdown_table(const PageTable& table);
  void text_table(PageTable& table);
  std::string painted(std::string_view code, std::string_view text) const;

  Output& output_;
  const Style& style_;
  bool started_;
  bool after_heading_ = false;
};

// Printable, and with nothing that Markdown would act on.
std::string markdown_text(std::string_view text);

// In characters, not bytes.
std::size_t text_width(std::string_view text);

}  // namespace ridge
