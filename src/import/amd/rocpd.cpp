#include "import/amd/rocpd.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <limits>

#include "base/database.h"
#include "base/error.h"
#include "import/amd/device_info.h"
#include "import/amd/pass_builder.h"

namespace ridge::amd {
namespace {

// Both queries for dispatches begin with these columns.
enum Column : std::uint8_t { kId, kKernel, kGpu, kStart, kEnd, kFirstFact };
constexpr int kProcess = kFirstFact + int{LaunchFact::kCount};
constexpr int kExtra = kProcess + 1;

// The documented view, which every schema has. It joins eight tables and groups the result, which is slow.
std::string view_query(std::string_view process) {
  return fmt::format(
      R"(SELECT dispatch_id, kernel_name, agent_id, start, "end", grid_size, workgroup_size, lds_block_size,
                scratch_size, vgpr_count, accum_vgpr_count, sgpr_count, {}, counter_name, value
         FROM counters_collection)",
      process);
}

// The tables behind it in schema 3.
constexpr const char* kDispatchQuery =
    R"(SELECT K.dispatch_id, S.display_name, K.agent_id, K.start, K."end",
              K.grid_size_x * K.grid_size_y * K.grid_size_z,
              K.workgroup_size_x * K.workgroup_size_y * K.workgroup_size_z, K.group_segment_size,
              K.private_segment_size, S.arch_vgpr_count, S.accum_vgpr_count, S.sgpr_count, K.guid, K.event_id
       FROM rocpd_kernel_dispatch K JOIN rocpd_info_kernel_symbol S ON S.id = K.kernel_id AND S.guid = K.guid)";

class RocpdReader {
 public:
  RocpdReader(CounterFile& file, Spool* spool) : file_(file), database_(file.input), builder_(file, spool) {}

  void run() {
    if (!read_tables()) read_view();
    builder_.finish();
    file_.devices = read_rocpd_agents(database_);
  }

 private:
  Sighting sighting_of(const Query& row) {
    const auto timestamp = [&](int column) {
      return Timestamp{.whole = row.integer(column), .present = row.number(column) >= 0};
    };
    if (row.integer(kId) < 0 || row.integer(kId) > std::numeric_limits<std::uint32_t>::max()) {
      throw InputError("{}: dispatch id {} is out of range", file_.input.name(), row.integer(kId));
    }
    Sighting sighting{.id = static_cast<std::uint32_t>(row.integer(kId)),
                      .kernel = names_[names_.intern(row.text(kKernel))],
                      .process = names_[names_.intern(row.text(kProcess))],
                      .gpu_id = static_cast<std::uint32_t>(row.integer(kGpu)),
                      .start = timestamp(kStart),
                      .end = timestamp(kEnd)};
    for (std::size_t fact = 0; fact < sighting.facts.size(); ++fact) {
      sighting.facts[fact] = row.number(kFirstFact + static_cast<int>(fact));
    }
    return sighting;
  }

  bool read_tables() {
    auto processes = database_.try_query("SELECT count(DISTINCT guid) FROM rocpd_kernel_dispatch");
    auto dispatches = database_.try_query(kDispatchQuery);
    auto counters = database_.try_query("SELECT id, name FROM rocpd_info_pmc");
    auto values = database_.try_query("SELECT event_id, pmc_id, value FROM rocpd_pmc_event");
    // In a merged database, ids are unique only together with the guid.
    if (!processes || !dispatches || !counters || !values || !processes->next() || processes->integer(0) > 1)
      return false;

    boost::unordered_flat_map<std::int64_t, std::size_t> dispatch_of_event;
    std::deque<Sighting> sightings;
    while (dispatches->next()) {
      dispatch_of_event.emplace(dispatches->integer(kExtra), sightings.size());
      sightings.push_back(sighting_of(*dispatches));
    }
    // The table describes every counter of the GPU, recorded or not.
    struct Described {
      std::string name;
      std::optional<std::uint32_t> number;
    };
    boost::unordered_flat_map<std::int64_t, Described> described;
    while (counters->next())
      described.emplace(counters->integer(0), Described{std::string(counters->text(1))});

    file_.adds_repeats = true;
    for (std::optional<std::size_t> current; values->next();) {
      const auto dispatch = dispatch_of_event.find(values->integer(0));
      const auto counter = described.find(values->integer(1));
      // Samples of the CPU or of the GPU's sensors share the table.
      if (dispatch == dispatch_of_event.end() || counter == described.end()) continue;
      if (current != dispatch->second) builder_.begin_dispatch(sightings[dispatch->second]);
      current = dispatch->second;
      std::optional<std::uint32_t>& number = counter->second.number;
      if (!number) number = builder_.counter_number(counter->second.name);
      builder_.add_value({*number, values->number(2)});
    }
    return true;
  }

  void read_view() {
    std::optional<Query> rows = database_.try_query(view_query("guid"));
    if (!rows) rows = database_.try_query(view_query("''"));
    if (!rows)
      throw InputError("{}: its counters_collection view lacks columns that Ridge needs", file_.input.name());
    std::optional<Sighting> current;
    while (rows->next()) {
      if (!current || current->id != rows->integer(kId) || current->start.whole != rows->integer(kStart) ||
          current->process != rows->text(kProcess)) {
        current = sighting_of(*rows);
        builder_.begin_dispatch(*current);
      }
      builder_.add_value({builder_.counter_number(rows->text(kExtra)), rows->number(kExtra + 1)});
    }
  }

  CounterFile& file_;
  Database database_;
  PassBuilder builder_;
  StringPool names_;
};

}  // namespace

bool is_rocpd(const InputFile& file) {
  if (!Database::is_database(file)) return false;
  const Database database(file);
  auto tables = database.try_query(
      "SELECT 1 FROM sqlite_master WHERE name IN ('counters_collection', 'rocpd_pmc_event')");
  return tables && tables->next();
}

void index_rocpd(CounterFile& file, Spool* spool) {
  file.spooled = true;
  RocpdReader(file, spool).run();
}

}  // namespace ridge::amd
