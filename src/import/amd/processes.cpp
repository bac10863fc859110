#include "import/amd/processes.h"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_set.hpp>
#include <charconv>
#include <set>
#include <tuple>

#include "base/error.h"
#include "base/text.h"

namespace ridge::amd {
namespace {

namespace fs = std::filesystem;
using CounterSet = boost::unordered_flat_set<CounterIdentity>;

std::string without_digits(std::string_view text) {
  std::string letters = to_lower(text);
  std::erase_if(letters, is_digit);
  return letters;
}

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> words) {
  const std::string lower = to_lower(text);
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

bool names_rank_or_node(const std::string& name) {
  return all_digits(name) || mentions_any(name, {"rank", "node", "host", "nid"});
}

// "frontier0123" and "frontier0124" may be hosts; "run1" and "run2" are not.
bool may_be_hosts(const std::string& a, const std::string& b) {
  return without_digits(a) == without_digits(b) && without_digits(a) != "v" &&
         !mentions_any(a, {"run", "test", "try", "trial", "iter", "case", "job"});
}

// The first names in which two paths differ.
std::pair<std::string, std::string> fork_of(const fs::path& first, const fs::path& second) {
  const fs::path a = fs::absolute(first).lexically_normal();
  const fs::path b = fs::absolute(second).lexically_normal();
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  return {in_a == a.end() ? "" : in_a->string(), in_b == b.end() ? "" : in_b->string()};
}

bool in_workload(const CounterFile& file, const Inventory& inventory) {
  return file.columns &&
         (has_workload_name(file.input) ||
          (inventory.systems.contains(folder_of(file.input)) && !file.columns->from_rocprofv3));
}

// The same for one recording in each format: "7_counter_collection.csv.gz" and "7_results.db".
fs::path recording_of(const InputFile& file) {
  std::string name = file.plain_name();
  for (const std::string_view suffix : {".csv", ".db", "_counter_collection", "_results"}) {
    if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
  }
  return folder_of(file) / name;
}

// The counters of `file` that the joined file lacks. Returns whether the file is still of use.
bool keep_what_is_new(CounterFile& file, const CounterFile& joined, const CounterSet& joined_counters) {
  const bool gives_times =
      file.is_wide() && file.counters.empty() && !joined.columns.value().find(Field::kEnd);
  const bool unread = !file.is_wide() && file.passes.empty();
  std::erase_if(file.counters,
                [&](const FileCounter& counter) { return joined_counters.contains(counter.identity()); });
  return gives_times || unread || !file.counters.empty();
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
      may_be_hosts(one, other) || (first.host.starts_with(one) && second.host.starts_with(other));
  if (first.host == second.host || !named_for_hosts) refuse("their folders are not named for ranks or nodes");
}

std::vector<Process> find_workloads(Inventory& inventory) {
  std::vector<Process> processes;
  std::map<fs::path, std::size_t> by_folder;
  for (CounterFile& file : inventory.files) {
    const fs::path folder = folder_of(file.input);
    const auto [entry, added] = by_folder.try_emplace(folder, processes.size());
    if (added) {
      const auto system = inventory.systems.find(folder);
      processes.push_back(
          {.label = folder, .system = system != inventory.systems.end() ? &system->second : nullptr});
      if (processes.size() > 1) check_same_job(processes.front(), processes.back());
    }
    for (Pass& pass : file.passes) processes[entry->second].passes.push_back({&file, &pass});
  }
  for (Process& process : processes) {
    // The joined file first, and a file of timestamps alone last.
    std::ranges::stable_sort(process.passes, {}, [](const PassInFile& it) {
      return std::pair(!is_joined_file(*it.file), it.file->counters.empty());
    });
  }
  return processes;
}

// rocprofv3 writes each pass of an input file under pmc_N.
std::string pass_name_of(const PassInFile& it) {
  for (const fs::path& part : it.file->input.path.parent_path()) {
    const std::string letters = without_digits(part.string());
    if ((letters == "pmc_" || letters == "pass_") && it.file->passes.size() == 1) return part;
  }
  return it.pass->counter_set;
}

void check_same_job(const InputFile& a, const InputFile& b) {
  const auto [one, other] = fork_of(a.path, b.path);
  const bool in_one_folder = one == a.path.filename() && other == b.path.filename();
  const bool found_together = a.argument == b.argument;
  if (names_rank_or_node(one) && names_rank_or_node(other)) return;
  if (in_one_folder ? found_together || may_be_hosts(one, other) : found_together && may_be_hosts(one, other))
    return;
  refuse_separate_runs(in_one_folder ? a.path : folder_of(a), in_one_folder ? b.path : folder_of(b),
                       "they hold the same counters and are not named for ranks or nodes");
}

std::vector<Process> find_raw_processes(Inventory& inventory) {
  StringPool pass_names;
  std::vector<std::vector<PassInFile>> passes;
  std::map<std::string, std::set<std::uint32_t>> passes_by_host;
  const auto host_of = [](const PassInFile& it) { return folder_of(it.file->input).filename().string(); };
  for (CounterFile& file : inventory.files) {
    for (Pass& pass : file.passes) {
      const PassInFile it{&file, &pass};
      const std::uint32_t number = pass_names.intern(pass_name_of(it));
      if (number == passes.size()) passes.emplace_back();
      if (!passes[number].empty()) check_same_job(passes[number].front().file->input, file.input);
      passes[number].push_back(it);
      passes_by_host[host_of(it)].insert(number);
    }
  }

  // Process ids change from pass to pass, so a rank is known by its host and its place among that host's
  // GPUs.
  std::vector<Process> processes;
  std::map<std::pair<std::string, std::size_t>, std::size_t> by_place;
  for (std::vector<PassInFile>& pass : passes) {
    std::ranges::stable_sort(pass, {}, [](const PassInFile& it) { return it.file->launches.front().gpu_id; });
    std::map<std::string, std::size_t> taken;
    for (const PassInFile& it : pass) {
      const std::string host = passes_by_host[host_of(it)].size() > 1 ? host_of(it) : "";
      const auto [entry, added] = by_place.try_emplace({host, taken[host]++}, processes.size());
      if (added) processes.push_back({.label = it.file->input.path});
      processes[entry->second].passes.push_back(it);
    }
  }
  if (inventory.systems.size() == 1) {
    for (Process& process : processes) process.system = &inventory.systems.begin()->second;
  }
  return processes;
}

// From folders such as "3" or "rank_3" if all have one, otherwise by order.
void number_ranks(std::vector<Process>& processes) {
  std::ranges::stable_sort(processes, natural_less, &Process::label);
  std::set<std::uint64_t> named;
  for (std::size_t i = 0; processes.size() > 1 && i < processes.size(); ++i) {
    const std::string name = fork_of(processes[i].label, processes[i == 0 ? 1 : 0].label).first;
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    const bool is_rank = digits == 0 || mentions_any(name, {"rank"});
    if (is_rank &&
        std::from_chars(&name[digits], name.data() + name.size(), processes[i].rank).ec == std::errc()) {
      named.insert(processes[i].rank);
    }
  }
  for (std::size_t i = 0; named.size() != processes.size() && i < processes.size(); ++i)
    processes[i].rank = i;
  std::ranges::sort(processes, {}, &Process::rank);
}

}  // namespace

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

void drop_redundant_files(Inventory& inventory) {
  std::map<fs::path, std::pair<const CounterFile*, CounterSet>> joined;
  std::set<fs::path> workloads;
  std::map<fs::path, const CounterFile*> recordings;
  for (const CounterFile& file : inventory.files) {
    // CSV reads faster than a database.
    if (const CounterFile*& best = recordings[recording_of(file.input)]; best == nullptr || !best->columns)
      best = &file;
    if (in_workload(file, inventory)) workloads.insert(folder_of(file.input));
    if (!file.columns || !is_joined_file(file) || joined.contains(folder_of(file.input))) continue;
    auto& [first, counters] = joined[folder_of(file.input)];
    first = &file;
    counters.reserve(file.counters.size());
    for (const FileCounter& counter : file.counters) counters.insert(counter.identity());
  }

  const auto is_useful = [&](CounterFile& file) {
    if (recordings[recording_of(file.input)] != &file) return false;
    if (in_workload(file, inventory)) {
      const auto entry = joined.find(folder_of(file.input));
      return entry == joined.end() || entry->second.first == &file ||
             keep_what_is_new(file, *entry->second.first, entry->second.second);
    }
    // What the profiler wrote before the workload's own files were made from it.
    for (fs::path folder = folder_of(file.input); folder.has_relative_path(); folder = folder.parent_path()) {
      if (workloads.contains(folder)) return false;
    }
    return true;
  };
  std::vector<CounterFile*> useful;
  for (CounterFile& file : inventory.files) {
    if (is_useful(file)) useful.push_back(&file);
  }
  std::vector<CounterFile> kept;
  kept.reserve(useful.size());
  for (CounterFile* const file : useful) kept.push_back(std::move(*file));
  inventory.files = std::move(kept);
}

std::vector<Process> find_processes(Inventory& inventory) {
  const auto is_workload = [&](const CounterFile& file) { return in_workload(file, inventory); };
  const auto workload = std::ranges::find_if(inventory.files, is_workload);
  const auto raw = std::ranges::find_if_not(inventory.files, is_workload);
  if (workload != inventory.files.end() && raw != inventory.files.end()) {
    refuse_separate_runs(folder_of(workload->input), raw->input.path, "different tools recorded them");
  }
  std::vector<Process> processes =
      raw == inventory.files.end() ? find_workloads(inventory) : find_raw_processes(inventory);
  number_ranks(processes);
  return processes;
}

void refuse_separate_runs(const fs::path& first, const fs::path& second, std::string_view evidence) {
  throw UsageError(
      "{0} and {1} are separate runs ({2}); give one at a time, or compare them: ridge diff {3} {4}",
      first.string(), second.string(), evidence, shell_word(first.string()), shell_word(second.string()));
}

}  // namespace ridge::amd
