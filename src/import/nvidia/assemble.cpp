#include "import/nvidia/assemble.h"

#include <algorithm>
#include <limits>

#include "import/kernel_name.h"

namespace ridge::nvidia {
namespace {

constexpr std::uint32_t kUnwanted = std::numeric_limits<std::uint32_t>::max();

struct Part {
  DispatchIndex first = 0;
  std::vector<std::uint32_t> counters;  // The capture's number for each of the file's.
  InstanceSource instances;
};

struct ValueStore {
  std::shared_ptr<const Spool> spool;
  std::vector<Part> parts;
  std::vector<Extent> totals;  // By dispatch.
  std::size_t counter_count = 0;

  const Part& part_of(DispatchIndex dispatch) const {
    return *(std::ranges::upper_bound(parts, dispatch, {}, &Part::first) - 1);
  }
};

CounterReader make_reader(const std::shared_ptr<const ValueStore>& store,
                          std::span<const CounterColumn> wanted) {
  std::vector<std::uint32_t> column_of(store->counter_count, kUnwanted);
  for (const CounterColumn& it : wanted) column_of[it.counter] = it.column;
  return [store, column_of, columns = std::vector(wanted.begin(), wanted.end())](
             std::span<const DispatchIndex> dispatches, ColumnBatch& batch) {
    if (columns.empty()) return;
    for (const CounterColumn& it : columns) std::ranges::fill(batch.column(it.column), kMissing);
    std::string packed;
    for (std::size_t row = 0; row < dispatches.size(); ++row) {
      const Part& part = store->part_of(dispatches[row]);
      const Extent extent = store->totals[dispatches[row]];
      packed.resize(extent.size);
      store->spool->read_at(extent.offset, packed);
      for (const char* in = packed.data(), *end = in + packed.size(); in != end;) {
        const Reading total = unpack(in, end);
        const std::uint32_t column = column_of[part.counters[total.counter]];
        if (column != kUnwanted) batch.at(column, row) = total.value;
      }
    }
  };
}

std::vector<Instance> read_instances(const ValueStore& store, DispatchIndex dispatch) {
  const Part& part = store.part_of(dispatch);
  if (!part.instances) return {};
  std::vector<Instance> instances = part.instances(dispatch - part.first);
  for (Instance& instance : instances) instance.counter = part.counters[instance.counter];
  std::ranges::stable_sort(instances, {}, &Instance::counter);
  return instances;
}

class Assembler {
 public:
  Assembler(Capture& capture, ValueStore& store) : capture_(capture), store_(store) {}

  void add(Recording recording) {
    Part& part = store_.parts.emplace_back();
    part.first = static_cast<DispatchIndex>(capture_.dispatches.size());
    part.instances = std::move(recording.instances);
    for (Counter& counter : recording.counters) {
      part.counters.push_back(stored_names_.intern(counter.stored_name));
      if (part.counters.back() == capture_.counters.size()) capture_.counters.push_back(std::move(counter));
    }
    for (Recording::Entry& entry : recording.entries) {
      entry.dispatch.launch += static_cast<std::uint32_t>(capture_.launches.size());
      capture_.dispatches.push_back(entry.dispatch);
      store_.totals.push_back(entry.totals);
    }
    add_launches(recording);
    capture_.notes.insert(capture_.notes.end(), recording.notes.begin(), recording.notes.end());
  }

 private:
  void add_launches(const Recording& recording) {
    std::vector<std::uint32_t> kernels;
    for (const std::string& recorded : recording.kernels) {
      std::string name = canonical_kernel_name(recorded);
      kernels.push_back(kernels_.intern(name));
      if (kernels.back() == capture_.kernels.size()) capture_.kernels.push_back(std::move(name));
    }
    std::vector<std::uint32_t> devices;
    for (const Device& device : recording.devices) {
      const auto known = std::ranges::find(capture_.devices, device);
      devices.push_back(static_cast<std::uint32_t>(known - capture_.devices.begin()));
      if (known == capture_.devices.end()) capture_.devices.push_back(device);
    }
    std::vector<std::uint64_t> ranges;
    for (const std::vector<std::string>& names : recording.ranges) {
      const auto [entry, is_new] = range_ids_.try_emplace(names, range_ids_.size());
      ranges.push_back(entry->second);
      if (is_new) capture_.ranges.push_back(names);
    }
    for (const Launch& launch : recording.launches) {
      capture_.launches.push_back({kernels[launch.kernel], devices[launch.device], recording.rank,
                                   launch.gpu_id, launch.facts, ranges[launch.ranges]});
    }
  }

  Capture& capture_;
  ValueStore& store_;
  StringPool stored_names_;
  StringPool kernels_;
  std::map<std::vector<std::string>, std::uint64_t> range_ids_ = {{{}, 0}};
};

}  // namespace

Capture assemble(std::vector<Recording> recordings, std::shared_ptr<const Spool> spool, Notes notes) {
  Capture capture;
  capture.vendor = "nvidia";
  capture.notes = std::move(notes);
  const auto store = std::make_shared<ValueStore>();
  store->spool = std::move(spool);
  Assembler assembler(capture, *store);
  for (Recording& recording : recordings) assembler.add(std::move(recording));
  store->counter_count = capture.counters.size();

  if (store->spool) {
    capture.counter_source = [store](std::span<const CounterColumn> wanted) {
      return make_reader(store, wanted);
    };
  }
  if (std::ranges::any_of(store->parts, [](const Part& part) { return part.instances != nullptr; })) {
    capture.instance_source = [store](DispatchIndex dispatch) { return read_instances(*store, dispatch); };
  }
  return capture;
}

}  // namespace ridge::nvidia
