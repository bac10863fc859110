#include "import/nvidia/report.h"

#include <algorithm>
#include <limits>
#include <mutex>
#include <protozero/exception.hpp>
#include <protozero/types.hpp>

#include "base/error.h"
#include "base/text.h"
#include "import/nvidia/report_bytes.h"
#include "import/nvidia/report_messages.h"

namespace ridge::nvidia {
namespace {

constexpr std::string_view kMagic("NVR\0", 4);
constexpr std::uint32_t kNoCounter = std::numeric_limits<std::uint32_t>::max();

enum ResultField : std::uint8_t {
  kThread = 1,
  kMangledName = 5,
  kFunctionName = 6,
  kDemangledName = 7,
  kGrid = 10,
  kBlock = 11,
  kMetric = 13,
  kNvtx = 21,
};

enum class Ending : std::uint8_t { kWhole, kCut, kDamaged };

template <typename Read>
Ending read_until_fault(const Read& read) {
  try {
    read();
    return Ending::kWhole;
  } catch (const CutReport&) {
    return Ending::kCut;
  } catch (const DamagedReport&) {
    return Ending::kDamaged;
  } catch (const protozero::exception&) {
    return Ending::kDamaged;
  }
}

// Where something of `size` bytes that starts here ends. It must fit into what holds it.
std::uint64_t end_within(const ReportBytes& bytes, std::uint64_t size, std::uint64_t limit) {
  if (bytes.offset() > limit || size > limit - bytes.offset()) throw DamagedReport();
  return bytes.offset() + size;
}

void skip_to(ReportBytes& bytes, std::uint64_t offset) {
  if (offset < bytes.offset()) throw DamagedReport();
  bytes.skip(offset - bytes.offset());
}

// `visit` is given each block's header and the end of its payload, of which it may read the start.
template <typename Visit>
void walk_blocks(ReportBytes& bytes, std::vector<std::string>* const& names, const Visit& visit) {
  bytes.skip(kMagic.size());
  bytes.skip(bytes.take_length());
  while (!bytes.at_end()) {
    const std::uint32_t header_bytes = bytes.take_length();
    if (header_bytes == 0) throw DamagedReport();  // Zeros, as a crash leaves them.
    const BlockHeader header = parse_block_header(bytes.take(header_bytes), names);
    const std::uint64_t end =
        end_within(bytes, header.payload_bytes, std::numeric_limits<std::uint64_t>::max());
    visit(header, end);
    skip_to(bytes, end);
  }
}

// Takes a result's fields one by one, so that its section layouts, which are most of it, can be skipped
// unread. `on_bytes` is given a field's number and size, and may take it.
template <typename OnInteger, typename OnBytes>
void walk_result(ReportBytes& bytes, std::uint64_t end, const OnInteger& on_integer,
                 const OnBytes& on_bytes) {
  while (bytes.offset() < end) {
    const std::uint64_t key = bytes.take_varint();
    const std::uint64_t number = key >> 3U;
    if (number == 0) throw DamagedReport();
    switch (static_cast<protozero::pbf_wire_type>(key & 7U)) {
      case protozero::pbf_wire_type::varint:
        on_integer(number, bytes.take_varint());
        break;
      case protozero::pbf_wire_type::fixed64:
        bytes.skip(8);
        break;
      case protozero::pbf_wire_type::fixed32:
        bytes.skip(4);
        break;
      case protozero::pbf_wire_type::length_delimited: {
        const std::uint64_t size = bytes.take_varint();
        const std::uint64_t field_end = end_within(bytes, size, end);
        on_bytes(number, size);
        skip_to(bytes, field_end);
        break;
      }
      default:
        throw DamagedReport();
    }
  }
  if (bytes.offset() != end) throw DamagedReport();
}

// Reads a result again for its instances, which would be most of the memory if they were kept.
class InstanceReader {
 public:
  InstanceReader(InputFile file, std::vector<Extent> results, std::vector<std::uint32_t> counters)
      : file_(std::move(file)), results_(std::move(results)), counters_(std::move(counters)) {}

  std::vector<Instance> read(DispatchIndex dispatch) {
    const Extent result = results_[dispatch];
    const std::scoped_lock lock(mutex_);
    // A compressed report can only be read forward, so the place is kept between calls.
    if (!bytes_ || bytes_->offset() > result.offset) bytes_ = std::make_unique<ReportBytes>(file_);
    std::vector<Instance> instances;
    std::vector<bool> seen(counters_.size());
    const auto on_bytes = [&](std::uint64_t number, std::uint64_t size) {
      if (number != kMetric) return;
      const std::string_view message = bytes_->take(size);
      const std::uint64_t name = parse_metric_total(message).name;
      // A few metrics are stored twice.
      if (name >= counters_.size() || counters_[name] == kNoCounter || seen[name]) return;
      seen[name] = true;
      append_instances(message, counters_[name], instances);
    };
    const Ending ending = read_until_fault([&] {
      skip_to(*bytes_, result.offset);
      walk_result(*bytes_, result.offset + result.size, [](std::uint64_t, std::uint64_t) {}, on_bytes);
    });
    if (ending != Ending::kWhole) {
      throw InputError("{}: the instances of dispatch {} are damaged; copy the file again", file_.name(),
                       dispatch);
    }
    return instances;
  }

 private:
  InputFile file_;
  std::vector<Extent> results_;
  std::vector<std::uint32_t> counters_;  // By name.
  std::mutex mutex_;
  std::unique_ptr<ReportBytes> bytes_;
};

class ReportReader {
 public:
  ReportReader(const InputFile& file, Spool* spool, Progress& progress)
      : file_(file),
        bytes_(file),
        recorder_(file, bytes_.is_plain() ? Shape::kReport : Shape::kCompressedReport, spool),
        progress_(progress) {}

  Recording read() && {
    explain(read_until_fault([&] {
      walk_blocks(bytes_, growing_names_,
                  [&](const BlockHeader& header, std::uint64_t end) { read_payload(header, end); });
    }));
    Recording recording = std::move(recorder_).finish();
    const auto reader = std::make_shared<InstanceReader>(file_, std::move(results_), std::move(counters_));
    recording.instances = [reader](DispatchIndex dispatch) { return reader->read(dispatch); };
    return recording;
  }

 private:
  void read_payload(const BlockHeader& header, std::uint64_t end) {
    other_results_ += header.other_results;
    for (std::uint64_t i = 0; i < header.sources + header.kernels; ++i) {
      const std::uint32_t size = bytes_.take_length();
      const std::uint64_t message_end = end_within(bytes_, size, end);
      if (i >= header.sources) read_result(message_end);
      skip_to(bytes_, message_end);
    }
    progress_.advance(bytes_.file_bytes_passed() - std::exchange(reported_, bytes_.file_bytes_passed()));
  }

  void read_result(std::uint64_t end) {
    const Extent extent{bytes_.offset(), end - bytes_.offset()};
    if (extent.size == 0) throw DamagedReport();
    result_.reset(results_.size());
    thread_ = 0;
    walk_result(
        bytes_, end,
        [&](std::uint64_t number, std::uint64_t value) {
          if (number == kThread) thread_ = value;
        },
        [&](std::uint64_t number, std::uint64_t size) { read_field(number, size); });
    recorder_.add(result_);
    results_.push_back(extent);
  }

  void read_field(std::uint64_t number, std::uint64_t size) {
    switch (number) {
      case kMetric:
        read_metric(parse_metric_total(bytes_.take(size)));
        break;
      // They come in this order, and the last that is not empty says most.
      case kMangledName:
      case kFunctionName:
      case kDemangledName:
        if (size != 0) result_.kernel = bytes_.take(size);
        break;
      case kGrid:
        result_.launch.offer(LaunchMetrics::kBlocks, parse_volume(bytes_.take(size)));
        break;
      case kBlock:
        result_.launch.offer(LaunchMetrics::kBlockSize, parse_volume(bytes_.take(size)));
        break;
      case kNvtx:
        result_.ranges = parse_open_ranges(bytes_.take(size), thread_);
        break;
      default:
        break;
    }
  }

  void read_metric(const MetricTotal& metric) {
    if (metric.name >= names_.size()) read_all_names();
    if (metric.name >= names_.size() || names_[metric.name].empty()) {
      ++nameless_values_;
    } else if (metric.number) {
      if (metric.name >= counters_.size()) counters_.resize(names_.size(), kNoCounter);
      std::uint32_t& counter = counters_[metric.name];
      if (counter == kNoCounter) counter = recorder_.add_counter(metric_counter(names_[metric.name]));
      result_.totals.push_back({counter, *metric.number});
    } else if (names_[metric.name] == kDeviceNameMetric) {
      result_.device_name = metric.text;
    }
  }

  // A result may use names that only a later block defines. Most files never need this second pass.
  void read_all_names() {
    if (growing_names_ == nullptr) return;
    std::vector<std::string> names;
    ReportBytes bytes(file_);
    // The first pass will come to the same fault, and report it.
    read_until_fault([&] { walk_blocks(bytes, &names, [](const BlockHeader&, std::uint64_t) {}); });
    if (names.size() > names_.size()) names_ = std::move(names);
    growing_names_ = nullptr;
  }

  void explain(Ending ending) {
    if (ending != Ending::kWhole) {
      const std::string fault = ending == Ending::kCut
                                    ? "it is cut short"
                                    : fmt::format("it is damaged near byte {}", bytes_.offset());
      recorder_.note(results_.empty() ? fault + ", before its first whole kernel; copy it again"
                                      : fmt::format("{}: kept its first {}, lost any that followed", fault,
                                                    count_of(results_.size(), "kernel")));
    }
    if (other_results_ != 0) {
      recorder_.note(fmt::format(
          "{} of a range or a graph cannot be read from a report; export the raw page as CSV and give that",
          count_of(other_results_, "result")));
    }
    if (nameless_values_ != 0) {
      recorder_.note(
          fmt::format("left out {} without a name in the file", count_of(nameless_values_, "value")));
    }
  }

  const InputFile& file_;
  ReportBytes bytes_;
  Recorder recorder_;
  Progress& progress_;
  std::uint64_t reported_ = 0;
  std::vector<std::string> names_;
  std::vector<std::string>* growing_names_ = &names_;  // Null once all are known.
  std::vector<std::uint32_t> counters_;                // By name.
  std::vector<Extent> results_;
  Result result_;
  std::uint64_t thread_ = 0;
  std::uint64_t other_results_ = 0;
  std::uint64_t nameless_values_ = 0;
};

}  // namespace

bool is_report(const InputFile& file) {
  ReportBytes bytes(file);
  bool matches = false;
  read_until_fault([&] { matches = bytes.take(kMagic.size()) == kMagic; });
  return matches;
}

bool has_report_name(const InputFile& file) {
  const std::string name = file.plain_name();
  return name.ends_with(".ncu-rep") || name.ends_with(".ncu-repz") || name.ends_with(".nsight-cuprof-report");
}

Recording read_report(const InputFile& file, Spool* spool, Progress& progress) {
  return ReportReader(file, spool, progress).read();
}

}  // namespace ridge::nvidia
