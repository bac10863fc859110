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
  return has_workload_name(file) || file.plain_name().ends_with("counter_collection.csv") ||
         file.plain_name().ends_with("_results.db");
}

class CounterImporter final : public Importer {
 public:
  // One damaged file among many costs only its own pass.
  bool offer(const InputFile& file) override {
    std::string problem;
    try {
      if (offer_csv(file) || offer_database(file)) return true;
      if (!is_named_as_ours(file)) return false;
      problem = fmt::format(
          "{}: {}", file.name(),
          file.size == 0 ? "the file is empty"
                         : "no header with a dispatch id, a kernel name and counters; it may be cut short");
    } catch (const InputError& error) {
      // Folders also hold core dumps, archives and other people's files.
      const std::string name = file.plain_name();
      if (name == "sysinfo.csv") throw;
      if (!file.named && !name.ends_with(".csv") && !name.ends_with(".db")) return false;
      problem = error.what();
    }
    if (file.named) throw InputError("{}", problem);
    report_unusable(file, problem);
    return true;
  }

  Capture open(const ImportOptions& options) override {
    Inventory& inventory = store_->inventory;
    drop_broken_workloads();
    find_specifications();
    inventory.drop_redundant_files(notes_);
    index_files(options.counter_values ? &store_->spool : nullptr);
    inventory.drop_redundant_files(notes_);
    store_->processes = find_processes(inventory, notes_);

    Capture capture;
    capture.vendor = "amd";
    capture.notes = std::move(notes_);
    capture.files = std::move(companions_);
    join_passes(store_->processes, capture);
    attach_values(store_, capture);
    if (!options.counter_values) capture.counter_source = nullptr;
    return capture;
  }

 private:
  void report_unusable(const InputFile& file, const std::string& problem) {
    if (file.plain_name() == "pmc_perf.csv") broken_workloads_.emplace(folder_of(file), problem);
    notes_.push_back(problem);
  }

  // Without its joined file, a workload has only a few stray counters, which must not pass for the whole.
  void drop_broken_workloads() {
    std::vector<CounterFile>& files = store_->inventory.files;
    std::erase_if(files,
                  [&](const CounterFile& file) { return broken_workloads_.contains(folder_of(file.input)); });
    if (!files.empty()) return;
    if (!broken_workloads_.empty()) throw InputError("{}", broken_workloads_.begin()->second);
    throw InputError("{}", notes_.empty() ? only_specs_ : notes_.back());
  }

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
      if (const std::optional<Columns>& columns = files[i].columns) {
        index_csv(files[i], *columns, spool, progress);
      } else {
        index_rocpd(files[i], spool);
        progress.advance(files[i].input.size);
      }
    });

    const auto is_empty = [](const CounterFile& file) { return file.passes.empty(); };
    for (const CounterFile& file : files) {
      notes_.insert(notes_.end(), file.notes.begin(), file.notes.end());
      if (is_empty(file))
        report_unusable(
            file.input,
            fmt::format("{}: it has no whole row of counters; check that the program launched a kernel",
                        file.input.name()));
    }
    std::erase_if(files, is_empty);
    drop_broken_workloads();
  }

  std::shared_ptr<ValueStore> store_ = std::make_shared<ValueStore>();
  std::vector<InputFile> agent_files_;
  std::vector<fs::path> companions_;
  std::map<fs::path, std::string> broken_workloads_;  // With their problem.
  Notes notes_;
  std::string only_specs_;
};

}  // namespace

std::unique_ptr<Importer> make_importer() {
  return std::make_unique<CounterImporter>();
}

}  // namespace ridge::amd
