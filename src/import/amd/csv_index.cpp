#include "import/amd/csv_index.h"

#include <algorithm>

#include "base/csv_reader.h"
#include "base/error.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "import/amd/csv_rows.h"
#include "import/amd/pass_builder.h"

namespace ridge::amd {
namespace {

class CsvIndexer {
 public:
  CsvIndexer(CounterFile& file, const Columns& columns, Spool* spool, Progress& progress)
      : file_(file),
        columns_(columns),
        spool_(spool),
        progress_(progress),
        reader_(file.input, [&](auto header) { return std::ranges::equal(header, columns.names); }),
        parser_(file.input, columns, reader_.delimiter(), spool != nullptr),
        builder_(file, spool) {
    file.delimiter = reader_.delimiter();
    file.adds_repeats = columns.from_rocprofv3;
    file.spooled = columns.is_long || !reader_.stream().is_verbatim();
  }

  void run() {
    run_pipeline<ParsedBlock>([&](ParsedBlock& parsed) { return read(parsed.block); },
                              [&](ParsedBlock& parsed) { parser_.parse(parsed); },
                              [&](ParsedBlock& parsed) { add(parsed); });
    builder_.finish();
    if (short_row_ || dropped_last_row_ || reader_.was_cut()) {
      file_.notes.push_back(fmt::format("{} is cut short: kept its {}, lost the next and all that followed",
                                        file_.input.name(), count_of(rows_, "whole row")));
    } else if (doubtful_last_row_) {
      file_.notes.push_back(
          fmt::format("{} does not end with a line break; if it was cut, its last value lacks digits",
                      file_.input.name()));
    }
  }

 private:
  bool read(CsvBlock& block) {
    if (!reader_.next(block)) return false;
    progress_.advance(reader_.stream().file_bytes_read() - reported_bytes_);
    reported_bytes_ = reader_.stream().file_bytes_read();
    const std::string_view text = block.text().substr(0, block.text().find_last_not_of("\r\n") + 1);
    const std::string_view last_field =
        text.substr(text.find_last_of(std::string{file_.delimiter, '\n'}) + 1);
    if (block.unterminated) {
      dropped_last_row_ = lacks_digits(last_field);
    } else if (!text.empty()) {
      previous_last_field_ = last_field;
    }
    return !dropped_last_row_;
  }

  // A file with no final line break may be whole, or cut inside its last number. The row before often tells.
  bool lacks_digits(std::string_view last_field) {
    const Field field = columns_.fields.back();
    if (field == Field::kEnd || field == Field::kStart) {
      const auto whole_digits = [](std::string_view text) { return std::min(text.find('.'), text.size()); };
      return whole_digits(last_field) < whole_digits(previous_last_field_);
    }
    if (field != Field::kCounter && field != Field::kCounterValue) return false;
    if (last_field.ends_with(".0") || last_field.ends_with('"')) return false;
    doubtful_last_row_ = true;
    return last_field.empty() || previous_last_field_.ends_with(".0");
  }

  void add(ParsedBlock& parsed) {
    if (short_row_ && (parsed.short_row || !parsed.entries.empty())) parser_.fail_on_width(*short_row_);
    if (parsed.short_row) short_row_ = parsed.block.offset + *parsed.short_row;
    if (columns_.is_long) {
      add_long_rows(parsed);
      return;
    }
    std::uint64_t offset = parsed.block.offset;
    if (file_.spooled && spool_ != nullptr) offset = spool_->append(parsed.block.text());
    for (const ParsedBlock::Entry& entry : parsed.entries) {
      builder_.add_row(entry.sighting, offset + entry.row_offset, entry.row_size);
    }
    if (file_.spooled) file_.spooled_blocks.emplace(offset, parsed.block.offset);
    rows_ += parsed.entries.size();
  }

  void add_long_rows(ParsedBlock& parsed) {
    for (auto name = static_cast<std::uint32_t>(parsed.file_numbers.size());
         name < parsed.counter_names.size(); ++name) {
      parsed.file_numbers.push_back(builder_.counter_number(parsed.counter_names[name]));
    }
    for (std::size_t i = 0; i < parsed.entries.size(); ++i) {
      builder_.begin_dispatch(parsed.entries[i].sighting);
      const std::size_t end =
          i + 1 < parsed.entries.size() ? parsed.entries[i + 1].first_reading : parsed.readings.size();
      for (std::size_t at = parsed.entries[i].first_reading; at < end; ++at) {
        builder_.add_value({parsed.file_numbers[parsed.readings[at].counter], parsed.readings[at].value});
      }
    }
    rows_ += parsed.readings.size();
  }

  CounterFile& file_;
  const Columns& columns_;
  Spool* spool_;
  Progress& progress_;
  CsvReader reader_;
  RowParser parser_;
  PassBuilder builder_;

  // The reading stage's.
  std::uint64_t reported_bytes_ = 0;
  std::string previous_last_field_;
  bool dropped_last_row_ = false;
  bool doubtful_last_row_ = false;

  // The adding stage's.
  std::size_t rows_ = 0;
  std::optional<std::uint64_t> short_row_;
};

}  // namespace

void index_csv(CounterFile& file, const Columns& columns, Spool* spool, Progress& progress) {
  CsvIndexer(file, columns, spool, progress).run();
}

}  // namespace ridge::amd
