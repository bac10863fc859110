#include "import/amd/join.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>

#include "base/error.h"
#include "base/interner.h"
#include "base/text.h"
#include "import/kernel_name.h"
#include "import/ranks.h"

namespace ridge::amd {
namespace {

constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

// What all processes of a capture share.
class Dictionary {
 public:
  std::uint32_t kernel(const std::string& recorded) {
    const std::uint32_t spelling = spellings_.intern(recorded);
    if (spelling == kernel_of_spelling_.size())
      kernel_of_spelling_.push_back(kernels.intern(canonical_kernel_name(recorded)));
    return kernel_of_spelling_[spelling];
  }

  std::uint32_t device(const Device& device) {
    const auto found = std::ranges::find(devices, device);
    const auto index = static_cast<std::uint32_t>(found - devices.begin());
    if (found == devices.end()) devices.push_back(device);
    return index;
  }

  StringPool kernels;
  Interner<Launch> launches;
  std::vector<Device> devices;

 private:
  StringPool spellings_;
  std::vector<std::uint32_t> kernel_of_spelling_;
};

struct Kind {
  std::uint64_t kernel;
  std::uint64_t lane;  // Which process or GPU, of those in the pass.
  double grid_size;
  double workgroup_size;
};

struct Joined {
  std::uint32_t id;
  std::uint32_t launch;
  std::uint32_t passes = 0;  // That have it, of those with counters.
  std::uint32_t timings = 0;
  double total_ns = kMissing;

  // A zero is no measurement: it stands only if nothing else does.
  void add_duration(double duration_ns) {
    if (is_missing(duration_ns) || (duration_ns == 0 && timings != 0)) return;
    if (!(total_ns > 0)) total_ns = timings = 0;
    total_ns += duration_ns;
    ++timings;
  }
};

// The processes and GPUs of a pass, numbered in the order of its records.
std::map<std::uint32_t, std::uint64_t> lanes_of(const CounterFile& file, const Pass& pass) {
  std::map<std::uint32_t, std::uint64_t> lanes;
  for (const Record& record : pass.records)
    lanes.try_emplace(file.launches[record.launch].process, lanes.size());
  return lanes;
}

class ProcessJoiner {
 public:
  ProcessJoiner(const Process& process, Dictionary& dictionary, Capture& capture)
      : process_(process), dictionary_(dictionary), capture_(capture) {
    const std::size_t lanes = lanes_of(*process.passes.front().file, *process.passes.front().pass).size();
    for (const PassInFile& it : process.passes) {
      lanes_agree_ = lanes_agree_ && lanes_of(*it.file, *it.pass).size() == lanes;
      // The joined file's times are already means over passes, and timestamps.csv was taken without counters.
      const bool authoritative =
          it.file->is_wide() && (is_joined_file(*it.file) || it.file->counters.empty());
      if (timing_file_ == nullptr && authoritative && it.file->has_column(Field::kEnd))
        timing_file_ = it.file;
    }
  }

  void run() {
    for (const PassInFile& it : process_.passes) add_pass(*it.file, *it.pass);
    note_unmatched();
    publish();
  }

 private:
  using Lists = std::vector<std::vector<std::uint32_t>>;

  void add_pass(CounterFile& file, Pass& pass) {
    const bool is_first = joined_.empty();
    const bool has_counters = !file.counters.empty() || is_first;
    const bool gives_times = timing_file_ == nullptr || timing_file_ == &file;
    // The joined file says which dispatches there were; the files beside it only add counters.
    const CounterFile& first_file = *process_.passes.front().file;
    const bool may_add = is_first || (has_counters && !(is_joined_file(first_file) && first_file.is_wide()));
    if (gives_times)
      std::ranges::move(std::exchange(file.time_notes, {}), std::back_inserter(capture_.notes));
    counted_passes_ += has_counters ? 1 : 0;

    const Lists launches = list_by_kind(file, pass);
    std::vector<std::uint32_t> matches(pass.records.size(), kNone);
    for (std::size_t kind = 0; kind < launches.size(); ++kind)
      match(pass, launches[kind], by_kind_[kind], matches);
    if (!is_first) check_related(file, matches);

    std::size_t strays = 0;
    for (std::size_t kind = 0; kind < launches.size(); ++kind) {
      for (const std::uint32_t record : launches[kind]) {
        if (matches[record] == kNone && may_add)
          matches[record] = add_dispatch(file, pass.records[record], kind);
        if (matches[record] == kNone) {
          ++strays;
          continue;
        }
        joined_[matches[record]].passes += has_counters ? 1 : 0;
        if (gives_times) joined_[matches[record]].add_duration(pass.records[record].duration_ns);
      }
    }
    if (strays != 0) {
      capture_.notes.push_back(fmt::format("{}: left out {} unmatched in {}", file.input.name(),
                                           count_of(strays, "dispatch"),
                                           first_file.input.path.filename().string()));
    }
    adopt(pass, matches);
  }

  // For each kind of launch, the first record of each dispatch, in order of id.
  Lists list_by_kind(const CounterFile& file, const Pass& pass) {
    std::map<std::uint32_t, std::uint64_t> lanes = lanes_of(file, pass);
    std::vector<std::uint32_t> kind_of_launch;
    for (const FileLaunch& launch : file.launches) {
      // Each pass has new process ids, and a scheduler may give it other GPUs. Only their order carries over.
      const std::uint64_t lane = lanes_agree_ ? lanes[launch.process] : launch.gpu_id;
      kind_of_launch.push_back(
          kinds_.intern({dictionary_.kernel(file.kernels[launch.kernel]), lane,
                         launch.facts[LaunchFact::kGridSize], launch.facts[LaunchFact::kWorkgroupSize]}));
    }
    by_kind_.resize(kinds_.values().size());
    launch_numbers_.assign(file.launches.size(), kNone);
    Lists lists(by_kind_.size());
    for (std::uint32_t i = 0; i < pass.records.size(); ++i) {
      if (!pass.records[i].continues) lists[kind_of_launch[pass.records[i].launch]].push_back(i);
    }
    return lists;
  }

  // Pairs the nth launch with the nth. If one side has fewer and its ids all occur in the other, the ids tell
  // better which launches it lacks.
  void match(const Pass& pass, const std::vector<std::uint32_t>& records,
             const std::vector<std::uint32_t>& dispatches, std::vector<std::uint32_t>& matches) const {
    const std::size_t pairs = std::min(records.size(), dispatches.size());
    if (records.size() != dispatches.size() && pairs != 0) {
      boost::unordered_flat_map<std::uint32_t, std::uint32_t> by_id;
      for (const std::uint32_t dispatch : dispatches) by_id.emplace(joined_[dispatch].id, dispatch);
      std::vector<std::pair<std::uint32_t, std::uint32_t>> same_id;
      for (const std::uint32_t record : records) {
        const auto found = by_id.find(pass.records[record].dispatch);
        if (found == by_id.end()) continue;
        same_id.emplace_back(record, found->second);
        by_id.erase(found);
      }
      if (same_id.size() == pairs) {
        for (const auto& [record, dispatch] : same_id) matches[record] = dispatch;
        return;
      }
    }
    for (std::size_t i = 0; i < pairs; ++i) matches[records[i]] = dispatches[i];
  }

  void check_related(const CounterFile& file, const std::vector<std::uint32_t>& matches) const {
    const InputFile& first = process_.passes.front().file->input;
    if (first.argument != file.input.argument && std::ranges::count(matches, kNone) == std::ssize(matches)) {
      refuse_separate_runs(first.path, file.input.path, "they have no launch in common");
    }
  }

  std::uint32_t add_dispatch(const CounterFile& file, const Record& record, std::size_t kind) {
    std::uint32_t& number = launch_numbers_[record.launch];
    if (number == kNone) {
      const FileLaunch& launch = file.launches[record.launch];
      number = dictionary_.launches.intern({dictionary_.kernel(file.kernels[launch.kernel]),
                                            device_of(file, launch.gpu_id), process_.rank, launch.gpu_id,
                                            launch.facts});
    }
    const auto index = static_cast<std::uint32_t>(joined_.size());
    joined_.push_back({record.dispatch, number});
    // Keeps the list in order of id when a later pass supplies a launch from the middle.
    std::vector<std::uint32_t>& list = by_kind_[kind];
    const auto place = counted_passes_ == 1
                           ? list.end()
                           : std::ranges::upper_bound(list, record.dispatch, {},
                                                      [&](std::uint32_t i) { return joined_[i].id; });
    list.insert(place, index);
    return index;
  }

  std::uint32_t device_of(const CounterFile& file, std::uint64_t gpu_id) {
    if (const auto found = file.devices.find(gpu_id); found != file.devices.end())
      return dictionary_.device(found->second);
    if (process_.system != nullptr) return dictionary_.device(process_.system->device);
    // GPUs may be numbered in another way, which does not matter if they are all alike.
    const auto differs = [&](const auto& entry) { return entry.second != file.devices.begin()->second; };
    const bool alike = !file.devices.empty() && std::ranges::none_of(file.devices, differs);
    return dictionary_.device(alike ? file.devices.begin()->second : Device());
  }

  static void adopt(Pass& pass, std::vector<std::uint32_t>& matches) {
    for (std::size_t i = 1; i < matches.size(); ++i) {
      if (pass.records[i].continues) matches[i] = matches[i - 1];
    }
    for (std::size_t i = 0; i < matches.size(); ++i) pass.records[i].dispatch = matches[i];
    std::erase_if(pass.records, [](const Record& record) { return record.dispatch == kNone; });
  }

  void note_unmatched() {
    std::map<std::uint32_t, std::size_t> by_kernel;
    std::size_t unmatched = 0;
    for (const Joined& dispatch : joined_) {
      if (dispatch.passes == counted_passes_) continue;
      ++by_kernel[dictionary_.launches.values()[dispatch.launch].kernel];
      ++unmatched;
    }
    if (unmatched == 0) return;
    std::vector<std::string> kernels;
    for (const auto& [kernel, count] : by_kernel)
      kernels.push_back(fmt::format("{} of {}", count, quoted_excerpt(dictionary_.kernels[kernel])));
    capture_.notes.push_back(
        fmt::format("{}: {} of {} unmatched in some of the {} passes ({}); those counters are missing there",
                    process_.label, count_of(unmatched, "dispatch"), joined_.size(), counted_passes_,
                    list_some(kernels, 3)));
  }

  void publish() {
    std::vector<std::uint32_t> order(joined_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return joined_[i].id; });
    std::vector<DispatchIndex> index(joined_.size());
    for (const std::uint32_t i : order) {
      index[i] = static_cast<DispatchIndex>(capture_.dispatches.size());
      capture_.dispatches.push_back(
          {joined_[i].id, joined_[i].total_ns / joined_[i].timings, joined_[i].launch});
    }
    for (const PassInFile& it : process_.passes) {
      std::vector<Record>& records = it.pass->records;
      for (Record& record : records) record.dispatch = index[record.dispatch];
      if (!std::ranges::is_sorted(records, {}, &Record::dispatch))
        std::ranges::stable_sort(records, {}, &Record::dispatch);
    }
  }

  const Process& process_;
  Dictionary& dictionary_;
  Capture& capture_;
  bool lanes_agree_ = true;
  const CounterFile* timing_file_ = nullptr;

  Interner<Kind> kinds_;
  std::vector<Joined> joined_;
  Lists by_kind_;                              // Indexes into joined_, in order of launch.
  std::vector<std::uint32_t> launch_numbers_;  // The capture's, for the launches of the file being added.
  std::uint32_t counted_passes_ = 0;
};

}  // namespace

void join_passes(std::span<const Process> processes, Capture& capture) {
  Dictionary dictionary;
  for (const Process& process : processes) ProcessJoiner(process, dictionary, capture).run();
  capture.kernels.assign(dictionary.kernels.begin(), dictionary.kernels.end());
  capture.launches = dictionary.launches.values();
  capture.devices = std::move(dictionary.devices);
}

}  // namespace ridge::amd
