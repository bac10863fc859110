#include "import/amd/columns.h"

#include <algorithm>
#include <array>

#include "base/string_pool.h"
#include "base/text.h"

namespace ridge::amd {
namespace {

struct Spellings {
  Field field;
  std::string_view names;  // In lower case.
};

constexpr Field fact(LaunchFact::Index index) {
  return static_cast<Field>(index);
}

constexpr std::array<Spellings, 16> kSpellings = {{
    {Field::kDispatchId, "dispatch_id index"},
    {Field::kKernel, "kernel_name kernelname"},
    {Field::kGpu, "gpu_id gpu-id agent_id"},
    {Field::kProcess, "guid pid process_id"},
    {Field::kStart, "start_timestamp beginns"},
    {Field::kEnd, "end_timestamp endns"},
    {Field::kCounterName, "counter_name"},
    {Field::kCounterValue, "counter_value"},
    {fact(LaunchFact::kGridSize), "grid_size grd"},
    {fact(LaunchFact::kWorkgroupSize), "workgroup_size wgr"},
    {fact(LaunchFact::kLds), "lds_per_workgroup lds_block_size lds"},
    {fact(LaunchFact::kScratch), "scratch_per_workitem scratch_size scr"},
    {fact(LaunchFact::kVgprs), "arch_vgpr vgpr_count vgpr"},
    {fact(LaunchFact::kAgprs), "accum_vgpr accum_vgpr_count"},
    {fact(LaunchFact::kSgprs), "sgpr sgpr_count"},
    {Field::kIgnored,
     "queue_id queue-id queue_index queue-index tid thread_id stream_id fbar sig obj wave_size "
     "correlation_id "
     "kernel_id xcc_index dispatchns completens durationns node key"},
}};

const StringViewMap<Field>& fields_by_name() {
  static const StringViewMap<Field> kFields = [] {
    StringViewMap<Field> fields;
    for (const Spellings& spellings : kSpellings) {
      for (const std::string_view name : split(spellings.names, " ")) fields.emplace(name, spellings.field);
    }
    return fields;
  }();
  return kFields;
}

Field classify(std::string_view column) {
  if (column.ends_with(']')) return Field::kCounter;  // A channel: most columns, in the widest files.
  const std::string name = to_lower(column);
  const StringViewMap<Field>& fields = fields_by_name();
  if (const auto known = fields.find(name); known != fields.end()) return known->second;
  // "obj_3" is left over from a join, and "Unnamed: 0" from a data frame.
  const bool is_name =
      !name.empty() && std::ranges::all_of(name, [](char c) { return is_word_char(c) || c == '.'; });
  return is_name && !fields.contains(without_join_suffix(name)) ? Field::kCounter : Field::kIgnored;
}

}  // namespace

std::optional<std::size_t> Columns::find(Field field) const {
  const auto found = std::ranges::find(fields, field);
  if (found == fields.end()) return std::nullopt;
  return static_cast<std::size_t>(found - fields.begin());
}

std::optional<Columns> recognize_columns(std::span<const std::string> header) {
  Columns columns;
  for (const std::string& name : header) {
    const Field field = classify(name);
    const bool repeated = field < Field::kIgnored && columns.find(field);
    columns.fields.push_back(repeated ? Field::kIgnored : field);
    columns.from_rocprofv3 = columns.from_rocprofv3 || equals_ignoring_case(name, "LDS_Block_Size");
    if (equals_ignoring_case(name, "Kind")) return std::nullopt;  // A kernel trace.
  }
  if (!columns.find(Field::kDispatchId) || !columns.find(Field::kKernel)) return std::nullopt;
  columns.is_long = columns.find(Field::kCounterName).has_value();
  if (columns.is_long) {
    if (!columns.find(Field::kCounterValue)) return std::nullopt;
    std::ranges::replace(columns.fields, Field::kCounter, Field::kIgnored);
  } else if (!columns.find(Field::kCounter) && !columns.find(Field::kEnd)) {
    return std::nullopt;
  }
  columns.names.assign(header.begin(), header.end());
  return columns;
}

std::string_view without_join_suffix(std::string_view name) {
  const std::size_t mark = name.find_last_of("_.");
  return mark != std::string_view::npos && all_digits(name.substr(mark + 1)) ? name.substr(0, mark) : name;
}

}  // namespace ridge::amd
