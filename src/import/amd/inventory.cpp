#include "import/amd/inventory.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <set>

namespace ridge::amd {
namespace {

namespace fs = std::filesystem;

bool has_only_times(const CounterFile& file) {
  return file.is_wide() && !file.has_column(Field::kCounter);
}

// The same for one recording in each format: "7_counter_collection.csv.gz" and "7_results.db".
std::string recording_name(const InputFile& file) {
  std::string name = file.plain_name();
  for (const std::string_view suffix : {".csv", ".db", "_counter_collection", "_results"}) {
    if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
  }
  return name;
}

// Two recordings never agree on this to the nanosecond.
double total_duration(const CounterFile& file) {
  double total = file.passes.empty() ? kMissing : 0;
  for (const Pass& pass : file.passes) {
    for (const Record& record : pass.records) total += record.continues ? 0 : record.duration_ns;
  }
  return total;
}

class Sorter {
 public:
  Sorter(Inventory& inventory, Notes& notes) : inventory_(inventory), notes_(notes) {
    for (const CounterFile& file : inventory.files) {
      const fs::path folder = folder_of(file.input);
      // CSV reads faster than a database.
      const CounterFile*& best = by_place_[folder / recording_name(file.input)];
      if (best == nullptr || !best->columns) best = &file;
      if (file.columns) csv_durations_.emplace(recording_name(file.input), total_duration(file));
      if (has_only_times(file)) continue;
      has_counters_ = true;
      if (inventory.in_workload(file)) workloads_.insert(folder);
      if (file.columns && is_joined_file(file) && !joined_.contains(folder)) {
        Joined& joined = joined_[folder];
        joined.file = &file;
        joined.has_times = file.has_column(Field::kEnd);
        joined.counters.reserve(file.counters.size());
        for (const FileCounter& counter : file.counters) joined.counters.insert(counter.identity());
      }
    }
  }

  // Also takes from the file the counters that its workload's joined file has.
  bool keeps(CounterFile& file) {
    const fs::path folder = folder_of(file.input);
    if (by_place_[folder / recording_name(file.input)] != &file || is_also_in_csv(file)) return false;
    const auto joined = joined_.find(folder);
    if (has_only_times(file)) {
      return workloads_.contains(folder) ? joined == joined_.end() || !joined->second.has_times
                                         : !has_counters_;
    }
    if (!inventory_.in_workload(file)) return !is_inside_workload(file);
    const bool unread = !file.is_wide() && file.passes.empty();
    if (joined == joined_.end() || joined->second.file == &file || unread) return true;
    std::erase_if(file.counters,
                  [&](const FileCounter& it) { return joined->second.counters.contains(it.identity()); });
    return !file.counters.empty();
  }

 private:
  struct Joined {
    const CounterFile* file = nullptr;
    bool has_times = false;
    boost::unordered_flat_set<CounterIdentity> counters;
  };

  bool is_also_in_csv(const CounterFile& file) const {
    if (file.columns) return false;
    const auto [first, last] = csv_durations_.equal_range(recording_name(file.input));
    const double duration = total_duration(file);
    return std::any_of(first, last, [&](const auto& entry) { return entry.second == duration; });
  }

  bool is_inside_workload(const CounterFile& file) {
    fs::path child;
    for (fs::path folder = folder_of(file.input); folder.has_relative_path(); folder = folder.parent_path()) {
      if (workloads_.contains(folder)) {
        // That is where rocprof-compute leaves the files that it made the workload from.
        const bool is_source = child == "out" || (child.empty() && !file.columns);
        if (!is_source)
          notes_.push_back(
              fmt::format("{} is no part of the workload around it, and was not read", file.input.name()));
        return true;
      }
      child = folder.filename();
    }
    return false;
  }

  Inventory& inventory_;
  Notes& notes_;
  std::map<fs::path, const CounterFile*> by_place_;
  std::multimap<std::string, double> csv_durations_;
  std::set<fs::path> workloads_;
  std::map<fs::path, Joined> joined_;
  bool has_counters_ = false;
};

}  // namespace

bool Inventory::in_workload(const CounterFile& file) const {
  return file.columns && (has_workload_name(file.input) ||
                          (systems.contains(folder_of(file.input)) && !file.columns->from_rocprofv3));
}

void Inventory::drop_redundant_files(Notes& notes) {
  std::vector<CounterFile*> useful;
  Sorter sorter(*this, notes);
  for (CounterFile& file : files) {
    if (sorter.keeps(file)) useful.push_back(&file);
  }
  std::vector<CounterFile> kept;
  kept.reserve(useful.size());
  for (CounterFile* const file : useful) kept.push_back(std::move(*file));
  files = std::move(kept);
}

bool is_joined_file(const CounterFile& file) {
  return file.input.plain_name() == "pmc_perf.csv";
}

bool has_workload_name(const InputFile& file) {
  const std::string name = file.plain_name();
  return name.ends_with(".csv") &&
         (name.starts_with("pmc_perf") || name.starts_with("results_pmc_perf") || name.starts_with("sq_") ||
          name.starts_with("sqc_") || name == "timestamps.csv");
}

fs::path folder_of(const InputFile& file) {
  return file.path.has_parent_path() ? file.path.parent_path() : ".";
}

}  // namespace ridge::amd
