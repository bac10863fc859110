#include "import/amd/importer.h"

#include <algorithm>
#include <map>

#include "base/csv_reader.h"
#include "base/error.h"
#include "base/pipeline.h"
#include "base/progress.h"
#include "base/text.h"
#include "import/amd/csv_index.h"
#include "import/amd/join.h"
#include "import/amd/rocpd.h"
#include "import/amd/values.h"

namespace ridge::amd {
namespace {

namespace fs = std::filesystem;

bool is_named_as_ours(const InputFile& file) {
  return has_workload_name(file) || file.plain_name().ends_with("counter_collection.csv");
}

class CounterImporter final : public Importer {
 public:
  bool offer(const InputFile& file) override {
    try {
      if (offer_csv(file) || offer_database(file)) return true;
    } catch (const InputError& error) {
      // Folders also hold core dumps, archives and other people's files.
      if (file.named || is_named_as_ours(file) || file.plain_name().ends_with(".db")) throw;
      if (file.plain_name().ends_with(".csv")) notes_.emplace_back(error.what());
      return false;
    }
    if (!is_named_as_ours(file)) return false;
    const std::string problem = fmt::format(
        "{}: {}", file.name(),
        file.size == 0 ? "the file is empty" : "no header with a dispatch id, a kernel name and counters");
    if (file.named || file.plain_name() == "pmc_perf.csv") throw InputError("{}", problem);
    notes_.push_back(problem);
    return true;
  }

  Capture open(const ImportOptions& options) override {
    Inventory& inventory = store_->inventory;
    if (inventory.files.empty()) throw InputError("{}", notes_.empty() ? only_specs_ : notes_.front());
    find_specifications();
    drop_redundant_files(inventory);
    index_files(options.counter_values ? &store_->spool : nullptr);
    drop_redundant_files(inventory);
    store_->processes = find_processes(inventory);

    Capture capture;
    capture.notes = std::move(notes_);
    capture.files = std::move(companions_);
    note_ranks(capture.notes);
    join_passes(store_->processes, capture);
    attach_values(store_, capture);
    if (!options.counter_values) capture.counter_source = nullptr;
    return capture;
  }

 private:
  bool offer_csv(const InputFile& file) {
    std::optional<Columns> columns;
    const CsvReader reader(file, [&](std::span<const std::string> header) {
      if (header.size() < 2) return false;
      columns = recognize_columns(header);
      return columns || is_system_info(header) || is_agent_info(header);
    });
    if (columns) {
      CounterFile& added = store_->inventory.files.emplace_back();
      added.input = file;
      if (!columns->is_long) added.counters = name_wide_counters(*columns, file.plain_name());
      added.columns = std::move(columns);
    } else if (is_system_info(reader.header())) {
      // A second one in the folder is a backup.
      if (file.plain_name() == "sysinfo.csv" || !store_->inventory.systems.contains(folder_of(file))) {
        store_->inventory.systems[folder_of(file)] = read_system_info(file);
      }
    } else if (is_agent_info(reader.header())) {
      agent_files_.push_back(file);
    } else {
      return false;
    }
    only_specs_ = fmt::format("{}: it has specifications but no counter file, such as pmc_perf.csv",
                              folder_of(file).string());
    return true;
  }

  bool offer_database(const InputFile& file) {
    if (!is_rocpd(file)) return false;
    store_->inventory.files.emplace_back().input = file;
    return true;
  }

  // Beside a file that the user gave alone, too.
  std::optional<InputFile> find_companion(const fs::path& path) {
    for (const std::string_view suffix : {"", ".gz", ".zst"}) {
      std::error_code ignored;
      const fs::path candidate = fs::path(path) += suffix;
      if (fs::is_regular_file(candidate, ignored)) return companion_file(companions_.emplace_back(candidate));
    }
    return std::nullopt;
  }

  void find_specifications() {
    Inventory& inventory = store_->inventory;
    for (CounterFile& file : inventory.files) {
      const fs::path folder = folder_of(file.input);
      if (!inventory.systems.contains(folder)) {
        if (const auto system = find_companion(folder / "sysinfo.csv"))
          inventory.systems[folder] = read_system_info(*system);
      }
      if (!file.columns || !file.columns->from_rocprofv3) continue;
      const std::string name = file.input.path.filename();
      const auto agents =
          find_companion(folder / (name.substr(0, name.rfind("counter_collection")) + "agent_info.csv"));
      if (agents || !agent_files_.empty())
        file.devices = read_agent_info(agents ? *agents : agent_files_.front());
    }
  }

  void index_files(Spool* spool) {
    std::vector<CounterFile>& files = store_->inventory.files;
    std::uint64_t bytes = 0;
    for (const CounterFile& file : files) bytes += file.input.size;
    Progress progress("Reading", bytes);
    for_each_index(files.size(), [&](std::size_t i) {
      if (files[i].columns) {
        index_csv(files[i], spool, progress);
      } else {
        index_rocpd(files[i], spool);
        progress.advance(files[i].input.size);
      }
    });

    const auto is_empty = [](const CounterFile& file) { return file.passes.empty(); };
    const bool all_empty = std::ranges::all_of(files, is_empty);
    for (const CounterFile& file : files) {
      notes_.insert(notes_.end(), file.notes.begin(), file.notes.end());
      if (!is_empty(file)) continue;
      const std::string problem = fmt::format("{}: it has no whole row of counters", file.input.name());
      if (all_empty || is_joined_file(file))
        throw InputError("{}; check that the profiled program launched a kernel", problem);
      notes_.push_back(problem);
    }
    std::erase_if(files, is_empty);
  }

  void note_ranks(Notes& notes) const {
    const std::vector<Process>& processes = store_->processes;
    if (processes.size() < 2) return;
    std::vector<std::string> ranks;
    for (const Process& process : processes)
      ranks.push_back(fmt::format("{} is {}", process.rank, process.label));
    notes.push_back(fmt::format("read {} processes as ranks ({}); --rank picks among them", processes.size(),
                                list_some(ranks, 2)));
  }

  std::shared_ptr<ValueStore> store_ = std::make_shared<ValueStore>();
  std::vector<InputFile> agent_files_;
  std::vector<fs::path> companions_;
  Notes notes_;
  std::string only_specs_;
};

}  // namespace

std::unique_ptr<Importer> make_importer() {
  return std::make_unique<CounterImporter>();
}

}  // namespace ridge::amd
