#include "import/amd/values.h"

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>

#include "base/error.h"
#include "import/amd/csv_rows.h"
#include "import/packed_values.h"

namespace ridge::amd {
namespace {

constexpr std::uint32_t kUnwanted = std::numeric_limits<std::uint32_t>::max();
// Reading over a gap this small is cheaper than another system call.
constexpr std::uint64_t kMaxGap = std::uint64_t{8} << 10;
constexpr std::uint64_t kMaxRead = std::uint64_t{256} << 10;

// For each file, the capture's number for each of its counters.
using CounterNumbers = std::map<const CounterFile*, std::vector<std::uint32_t>>;

struct Placement {
  Extent extent;
  std::uint32_t row;
};

// How one file's values get into a batch.
class FileDecoder {
 public:
  FileDecoder(const CounterFile& file, const Spool& spool, std::span<const std::uint32_t> columns)
      : file_(file),
        spool_(spool),
        names_(file.columns ? file.columns->names : std::span<const std::string>()) {
    std::uint32_t next_position = 0;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const auto& [counter, position, copy] = file.counters[i];
      if (counter.name == kWaveLevelIntegral) wave_level_ = position;
      if (columns[i] == kUnwanted) continue;
      wanted_ = true;
      if (counter.name == kWaveLevelCycles) {
        cycles_ = {position, columns[i]};
      } else if (file.is_wide()) {
        steps_.push_back({position - next_position, columns[i], position});
        next_position = position + 1;
      } else {
        column_of_.resize(std::max<std::size_t>(column_of_.size(), position + 1), kUnwanted);
        column_of_[position] = columns[i];
      }
    }
  }

  bool is_wanted() const { return wanted_; }

  // The placements are those of one pass, in order of row.
  void decode(std::span<const Placement> placements, ColumnBatch& batch) const {
    thread_local CsvBlock block;
    std::optional<File> file;
    if (!file_.spooled) file.emplace(File::open(file_.input.readable_path()));
    PackedState state;
    if (file_.adds_repeats) state.last_row.assign(column_of_.size(), kUnwanted);

    while (!placements.empty()) {
      const std::span<const Placement> near = placements.first(count_neighbours(placements));
      placements = placements.subspan(near.size());
      block.offset = near.front().extent.begin();
      const std::span<char> bytes = block.resize(near.back().extent.end() - block.offset);
      if (!file) {
        spool_.read_at(block.offset, bytes);
      } else if (file->read_at(block.offset, bytes) + 1 < bytes.size()) {
        fail_on_change();
      }
      if (file_.is_wide()) {
        bytes.back() = '\n';  // The file's last row may lack it.
        block.mark(file_.delimiter);
        if (!block.cut_partial_row().empty()) fail_on_change();
        for (const Placement& placement : near) decode_row(block, placement, batch);
      } else {
        for (const Placement& placement : near) decode_packed(block, placement, state, batch);
      }
    }
  }

 private:
  struct Step {
    std::uint32_t skip;  // Fields to pass over first.
    std::uint32_t column;
    std::uint32_t position;
  };

  struct PackedState {
    std::vector<std::uint32_t> last_row;  // By position: where this pass last wrote it.
    std::uint32_t cycles_row = kUnwanted;
    std::uint32_t wave_level_row = kUnwanted;
    double cycles = 0;
  };

  static std::size_t count_neighbours(std::span<const Placement> placements) {
    std::size_t count = 1;
    for (; count < placements.size(); ++count) {
      const Extent next = placements[count].extent;
      if (next.begin() - placements[count - 1].extent.end() > kMaxGap) break;  // A step back wraps around.
      if (next.end() - placements.front().extent.begin() > kMaxRead) break;
    }
    return count;
  }

  // The hottest loop. Kept out of line so that it has the registers to itself.
  [[gnu::noinline]] void decode_row(const CsvBlock& block, const Placement& placement,
                                    ColumnBatch& batch) const {
    CsvCursor cursor(block, placement.extent.begin() - block.offset);
    if (!cursor.next_row() || cursor.field_count() != names_.size()) fail_on_change();
    double* const row = &batch.at(0, placement.row);
    const std::size_t stride = batch.stride();
    for (const Step& step : steps_) {
      if (step.skip != 0) [[unlikely]]
        cursor.skip_fields(step.skip);
      const std::string_view field = cursor.next_field();
      if (const std::int64_t count = parse_plain_count(field); count >= 0) [[likely]] {
        row[step.column * stride] = static_cast<double>(count);
      } else if (const double value = parse_unusual(field, step, placement); !is_missing(value)) {
        row[step.column * stride] = value;
      }
    }
    if (cycles_.column != kUnwanted) row[cycles_.column * stride] = read_cycles(block, placement);
  }

  // The same field may feed GRBM_GUI_ACTIVE too.
  double read_cycles(const CsvBlock& block, const Placement& placement) const {
    CsvCursor cursor(block, placement.extent.begin() - block.offset);
    cursor.next_row();
    cursor.skip_fields(cycles_.position);
    return parse_unusual(cursor.next_field(), {0, cycles_.column, cycles_.position}, placement);
  }

  [[gnu::noinline]] double parse_unusual(std::string_view field, const Step& step,
                                         const Placement& placement) const {
    if (const std::optional<double> value = parse_number(field, file_.delimiter)) return *value;
    std::uint64_t offset = placement.extent.begin();
    if (file_.spooled) {
      const auto& [in_spool, in_text] = *std::prev(file_.spooled_blocks.upper_bound(offset));
      offset = offset - in_spool + in_text;
    }
    fail_on_number(file_.input, offset, names_[step.position], field);
  }

  void decode_packed(const CsvBlock& block, const Placement& placement, PackedState& state,
                     ColumnBatch& batch) const {
    const std::uint32_t row = placement.row;
    const char* next = block.text().begin() + (placement.extent.begin() - block.offset);
    for (const char* const end = next + placement.extent.size; next != end;) {
      const auto [position, value] = unpack(next, end);
      if (position == wave_level_) state.wave_level_row = row;
      if (position == cycles_.position) {
        const bool repeats = std::exchange(state.cycles_row, row) == row && file_.adds_repeats;
        state.cycles = repeats ? state.cycles + value : value;
      }
      if (position >= column_of_.size() || column_of_[position] == kUnwanted) continue;
      double& cell = batch.at(column_of_[position], row);
      cell = file_.adds_repeats && std::exchange(state.last_row[position], row) == row ? cell + value : value;
    }
    if (state.cycles_row == row && state.wave_level_row == row) batch.at(cycles_.column, row) = state.cycles;
  }

  [[noreturn]] void fail_on_change() const {
    throw InputError("{} changed while it was being read; wait for the profiler to finish",
                     file_.input.name());
  }

  const CounterFile& file_;
  const Spool& spool_;
  std::span<const std::string> names_;  // Of the columns.
  bool wanted_ = false;
  std::vector<Step> steps_;               // For a wide file.
  std::vector<std::uint32_t> column_of_;  // For packed values, by position.
  std::uint32_t wave_level_ = kUnwanted;
  struct {
    std::uint32_t position = kUnwanted;
    std::uint32_t column = kUnwanted;
  } cycles_;
};

class BatchReader {
 public:
  BatchReader(std::shared_ptr<const ValueStore> store, const CounterNumbers& numbers, std::size_t counters,
              std::span<const CounterColumn> wanted)
      : store_(std::move(store)), wanted_(wanted.begin(), wanted.end()) {
    std::vector<std::uint32_t> column_of_counter(counters, kUnwanted);
    for (const CounterColumn& it : wanted) column_of_counter[it.counter] = it.column;
    for (const auto& [file, file_numbers] : numbers) {
      std::vector<std::uint32_t> columns;
      for (const std::uint32_t number : file_numbers) columns.push_back(column_of_counter[number]);
      decoders_.try_emplace(file, *file, store_->spool, columns);
    }
    for (const Process& process : store_->processes) {
      // Backwards, so that the first pass that has a counter writes last.
      for (const PassInFile& it : std::views::reverse(process.passes)) {
        const FileDecoder& decoder = decoders_.at(it.file);
        const std::vector<Record>& records = it.pass->records;
        if (decoder.is_wanted() && !records.empty())
          passes_.push_back({records.front().dispatch, records.back().dispatch, records, &decoder});
      }
    }
  }

  void read(std::span<const DispatchIndex> dispatches, ColumnBatch& batch) const {
    for (const CounterColumn& it : wanted_) std::ranges::fill(batch.column(it.column), kMissing);
    std::vector<Placement> placements;
    for (const WantedPass& pass : passes_) {
      if (dispatches.empty() || pass.last < dispatches.front() || pass.first > dispatches.back()) continue;
      placements.clear();
      auto record = pass.records.begin();
      for (std::uint32_t row = 0; row < dispatches.size() && record != pass.records.end(); ++row) {
        if (record->dispatch < dispatches[row])
          record =
              std::ranges::lower_bound(record, pass.records.end(), dispatches[row], {}, &Record::dispatch);
        for (; record != pass.records.end() && record->dispatch == dispatches[row]; ++record)
          placements.push_back({record->extent, row});
      }
      pass.decoder->decode(placements, batch);
    }
  }

 private:
  struct WantedPass {
    DispatchIndex first;
    DispatchIndex last;
    std::span<const Record> records;
    const FileDecoder* decoder;
  };

  std::shared_ptr<const ValueStore> store_;
  std::vector<CounterColumn> wanted_;
  std::map<const CounterFile*, FileDecoder> decoders_;
  std::vector<WantedPass> passes_;
};

// Files agree on what a counter is, not on its stored name: five call theirs SQ_ACCUM_PREV_HIRES, and two
// ranks may number the copies in a joined file differently. Such counters go by what they are.
CounterNumbers list_counters(const ValueStore& store, std::vector<Counter>& counters) {
  CounterNumbers numbers;
  boost::unordered_flat_map<CounterIdentity, std::uint32_t> known;
  std::vector<const FileCounter*> firsts;
  for (const Process& process : store.processes) {
    for (const PassInFile& it : process.passes) {
      const auto [entry, is_new_file] = numbers.try_emplace(it.file);
      if (!is_new_file) continue;
      counters.reserve(it.file->counters.size() + 16);
      known.reserve(it.file->counters.size());
      for (const FileCounter& counter : it.file->counters) {
        const std::uint32_t number =
            known.try_emplace(counter.identity(), static_cast<std::uint32_t>(counters.size())).first->second;
        if (number == counters.size()) {
          counters.push_back(counter.counter);
          firsts.push_back(&counter);
        } else if (counters[number].stored_name != counter.counter.stored_name) {
          counters[number].stored_name = spell(counter.identity());
        }
        entry->second.push_back(number);
      }
    }
  }
  StringViewMap<std::uint32_t> first_user(counters.size());
  for (std::uint32_t number = 0; number < counters.size(); ++number) {
    const auto [entry, added] = first_user.try_emplace(firsts[number]->counter.stored_name, number);
    if (added) continue;
    for (const std::uint32_t user : {entry->second, number})
      counters[user].stored_name = spell(firsts[user]->identity());
  }
  return numbers;
}

}  // namespace

void attach_values(const std::shared_ptr<const ValueStore>& store, Capture& capture) {
  CounterNumbers numbers = list_counters(*store, capture.counters);
  capture.counter_source = [store, numbers = std::move(numbers),
                            count = capture.counters.size()](std::span<const CounterColumn> wanted) {
    return [reader = std::make_shared<const BatchReader>(store, numbers, count, wanted)](
               std::span<const DispatchIndex> dispatches, ColumnBatch& batch) {
      reader->read(dispatches, batch);
    };
  };
}

}  // namespace ridge::amd
