#include "import/amd/processes.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "base/text.h"
#include "import/ranks.h"

namespace ridge::amd {
namespace {

namespace fs = std::filesystem;

void add_passes(Process& process, CounterFile& file) {
  for (Pass& pass : file.passes) process.passes.push_back({&file, &pass});
}

void check_same_job(const Process& a, const Process& b) {
  const auto refuse = [&](std::string_view evidence) { refuse_separate_runs(a.label, b.label, evidence); };
  const SystemInfo unknown;
  const SystemInfo& first = a.system != nullptr ? *a.system : unknown;
  const SystemInfo& second = b.system != nullptr ? *b.system : unknown;
  if (first.device.chip != second.device.chip) refuse("their GPUs differ");
  if (first.command != second.command) refuse("their commands differ");
  const auto [one, other] = fork_of(a.label, b.label);
  if (names_rank_or_node(one) && names_rank_or_node(other)) return;
  const bool named_for_hosts =
      differ_only_by_number(one, other) || (first.host.starts_with(one) && second.host.starts_with(other));
  if (first.host == second.host || !named_for_hosts) refuse("their folders are not named for ranks or nodes");
}

std::vector<Process> find_workloads(Inventory& inventory, Notes& notes) {
  std::vector<Process> processes;
  std::map<fs::path, std::size_t> by_folder;
  for (CounterFile& file : inventory.files) {
    const fs::path folder = folder_of(file.input);
    const auto [entry, added] = by_folder.try_emplace(folder, processes.size());
    if (added) {
      const auto system = inventory.systems.find(folder);
      processes.push_back(
          {.label = folder, .system = system != inventory.systems.end() ? &system->second : nullptr});
    }
    add_passes(processes[entry->second], file);
  }
  for (const auto& [folder, system] : inventory.systems) {
    if (by_folder.contains(folder)) continue;
    // One sysinfo.csv may stand above the folders of all ranks.
    std::size_t adopters = 0;
    for (Process& process : processes) {
      if (process.system != nullptr || !fork_of(folder, process.label).first.empty()) continue;
      process.system = &system;
      ++adopters;
    }
    if (adopters == 0) notes.push_back(fmt::format("{} has specifications but no counters", folder.string()));
  }
  for (Process& process : processes) {
    if (&process != processes.data()) check_same_job(processes.front(), process);
    // The joined file first, and a file of timestamps alone last.
    std::ranges::stable_sort(process.passes, {}, [](const PassInFile& it) {
      return std::pair(!is_joined_file(*it.file), it.file->counters.empty());
    });
  }
  return processes;
}

// A file as rocprofv3 or rocprof wrote it: one process, in one pass.
struct RawFile {
  CounterFile* file;
  std::optional<std::uint64_t> rank;
  std::string host;
  std::uint64_t gpu_id;

  explicit RawFile(CounterFile& counter_file)
      : file(&counter_file),
        rank(rank_in_path(counter_file.input.path)),
        host(folder_of(counter_file.input).filename()),
        gpu_id(std::ranges::min(counter_file.launches, {}, &FileLaunch::gpu_id).gpu_id) {
    if (is_pass_folder(host)) host.clear();
  }

  // rocprofv3 writes each line of an input file under pmc_N.
  static bool is_pass_folder(std::string_view name) {
    return (name.starts_with("pmc_") && all_digits(name.substr(4))) ||
           (name.starts_with("pass_") && all_digits(name.substr(5)));
  }
};

struct RawPass {
  std::string folder;
  std::set<std::string_view> counters;
  std::vector<RawFile> files;

  // A replay that recorded nothing new would be pointless, so such a file is another rank's, perhaps cut
  // short.
  bool is_same_pass(const RawPass& other) const {
    if (!folder.empty() && !other.folder.empty()) return folder == other.folder;
    return std::ranges::includes(counters, other.counters) || std::ranges::includes(other.counters, counters);
  }
};

void check_same_job(const InputFile& a, const InputFile& b) {
  const auto [one, other] = fork_of(a.path, b.path);
  const bool in_one_folder = one == a.path.filename() && other == b.path.filename();
  const bool found_together = a.argument == b.argument;
  if (names_rank_or_node(one) && names_rank_or_node(other)) return;
  if (in_one_folder ? found_together || differ_only_by_number(one, other)
                    : found_together && differ_only_by_number(one, other))
    return;
  refuse_separate_runs(in_one_folder ? a.path : folder_of(a), in_one_folder ? b.path : folder_of(b),
                       "they hold the same counters and are not named for ranks or nodes");
}

std::vector<RawPass> find_raw_passes(Inventory& inventory) {
  std::vector<RawPass> passes;
  for (CounterFile& file : inventory.files) {
    RawPass own;
    for (const fs::path& part : file.input.path.parent_path()) {
      if (RawFile::is_pass_folder(part.string())) own.folder = part;
    }
    for (const FileCounter& counter : file.counters)
      own.counters.insert(own.counters.end(), counter.counter.name);
    auto pass = std::ranges::find_if(passes, [&](const RawPass& it) { return it.is_same_pass(own); });
    if (pass == passes.end()) {
      pass = passes.insert(pass, std::move(own));
    } else {
      check_same_job(pass->files.front().file->input, file.input);
    }
    pass->files.emplace_back(file);
  }
  // Process ids change from pass to pass, so they only break ties.
  for (RawPass& pass : passes) {
    std::ranges::stable_sort(pass.files, {}, [](const RawFile& it) {
      return std::tuple(it.rank, std::string_view(it.host), it.gpu_id);
    });
  }
  return passes;
}

// A pass with a file for every process is matched in order, whichever hosts and GPUs it was given. In any
// other, a file goes only where its rank, or its host and GPU, leave no doubt.
std::vector<Process> find_raw_processes(Inventory& inventory, Notes& notes) {
  const std::vector<RawPass> passes = find_raw_passes(inventory);
  const std::vector<RawFile>& fullest =
      std::ranges::max_element(passes, {}, [](const RawPass& it) { return it.files.size(); })->files;
  using Place = std::tuple<std::optional<std::uint64_t>, std::string, std::uint64_t>;
  const auto place_of = [](const RawFile& it) {
    return it.rank ? Place(it.rank, "", 0) : Place(std::nullopt, it.host, it.gpu_id);
  };
  std::multimap<Place, std::size_t> places;
  for (const RawFile& it : fullest) places.emplace(place_of(it), places.size());

  std::vector<Process> processes(fullest.size());
  for (const RawPass& pass : passes) {
    const bool complete = std::ranges::equal(pass.files, fullest, {}, &RawFile::rank, &RawFile::rank);
    for (std::size_t i = 0; i < pass.files.size(); ++i) {
      const Place place = place_of(pass.files[i]);
      std::size_t process = i;
      if (!complete)
        process = places.count(place) == 1 ? places.find(place)->second
                                           : places.emplace(place, processes.size())->second;
      if (process == processes.size()) processes.emplace_back();
      add_passes(processes[process], *pass.files[i].file);
    }
  }
  for (Process& process : processes) {
    process.label = process.passes.front().file->input.path;
    if (inventory.systems.size() == 1) process.system = &inventory.systems.begin()->second;
    std::set<const CounterFile*> files;
    for (const PassInFile& it : process.passes) files.insert(it.file);
    if (files.size() < passes.size()) {
      notes.push_back(
          fmt::format("the process of {} has {} of the {} passes; the other counters are missing there",
                      process.label, files.size(), passes.size()));
    }
  }
  return processes;
}

}  // namespace

std::vector<Process> find_processes(Inventory& inventory, Notes& notes) {
  const auto is_workload = [&](const CounterFile& file) { return inventory.in_workload(file); };
  const auto workload = std::ranges::find_if(inventory.files, is_workload);
  const auto raw = std::ranges::find_if_not(inventory.files, is_workload);
  if (workload != inventory.files.end() && raw != inventory.files.end()) {
    refuse_separate_runs(folder_of(workload->input), raw->input.path, "different tools recorded them");
  }
  std::vector<Process> processes =
      raw == inventory.files.end() ? find_workloads(inventory, notes) : find_raw_processes(inventory, notes);

  std::vector<std::string> labels;
  labels.reserve(processes.size());
  for (const Process& process : processes) labels.push_back(process.label);
  const std::vector<std::uint64_t> ranks = number_ranks(labels, notes);
  for (std::size_t i = 0; i < processes.size(); ++i) processes[i].rank = ranks[i];
  std::ranges::sort(processes, {}, &Process::rank);
  return processes;
}

}  // namespace ridge::amd
