#include "catalog/catalog_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <set>
#include <utility>

#include "base/byte_stream.h"
#include "base/error.h"
#include "base/text.h"
#include "catalog/faults.h"

namespace ridge {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{16} << 20;

[[noreturn]] void fail(const toml::source_region& place, std::string_view problem) {
  throw InputError("{}, line {}: {}", place.path ? *place.path : "", place.begin.line, problem);
}

toml::table parse_file(const std::string& path) {
  const std::string text = read_whole_text({.path = path}, kMaxFileBytes);
  try {
    return toml::parse(text, path);
  } catch (const toml::parse_error& error) {
    fail(error.source(), error.description());
  }
}

template <typename Type>
const Type& as(const toml::node& node, std::string_view expected) {
  if (const Type* const value = node.as<Type>()) return *value;
  fail(node.source(), fmt::format("expected {}", expected));
}

std::string as_text(const toml::node& node) {
  return as<toml::value<std::string>>(node, "text in quotes").get();
}

double as_number(const toml::node& node) {
  if (const auto value = node.value<double>()) return *value;
  fail(node.source(), "expected a number");
}

// A TOML table whose fields are known and typed.
class Entry {
 public:
  Entry(const toml::node& node, std::initializer_list<std::string_view> fields)
      : table_(as<toml::table>(node, "a table")) {
    for (const auto& [name, value] : table_) {
      if (std::ranges::find(fields, name.str()) == fields.end()) {
        fail(value.source(), fmt::format("unknown field '{}'; see docs/metric-files.md", name.str()));
      }
    }
  }

  const toml::source_region& place() const { return table_.source(); }
  std::string file() const { return *place().path; }

  std::string text(std::string_view name, std::string_view otherwise = "") const {
    const toml::node* const node = table_.get(name);
    return node != nullptr ? as_text(*node) : std::string(otherwise);
  }

  std::string required_text(std::string_view name) const {
    std::string value = text(name);
    if (trim(value).empty()) fail(place(), fmt::format("the {} is missing", name));
    return value;
  }

  bool flag(std::string_view name) const {
    const toml::node* const node = table_.get(name);
    return node != nullptr && as<toml::value<bool>>(*node, "true or false").get();
  }

  const toml::array& list(std::string_view name) const { return part<toml::array>(name, "a list"); }
  const toml::table& table(std::string_view name) const { return part<toml::table>(name, "a table"); }

  std::vector<std::string> texts(std::string_view name) const {
    std::vector<std::string> values;
    for (const toml::node& item : list(name)) values.push_back(as_text(item));
    return values;
  }

  ByName<double> numbers(std::string_view name) const {
    ByName<double> values;
    for (const auto& [key, value] : table(name)) values.emplace(key.str(), as_number(value));
    return values;
  }

 private:
  template <typename Type>
  const Type& part(std::string_view name, std::string_view expected) const {
    static const Type kEmpty;
    const toml::node* const node = table_.get(name);
    return node != nullptr ? as<Type>(*node, expected) : kEmpty;
  }

  const toml::table& table_;
};

class Loader {
 public:
  explicit Loader(Catalog& catalog) : catalog_(catalog) {}

  void add_chips(const Entry& file) {
    for (const toml::node& node : file.list("spec")) {
      const Entry spec(node, {"name", "unit", "title"});
      catalog_.specs.push_back(
          {spec.required_text("name"), spec.required_text("unit"), spec.required_text("title")});
    }
    std::vector<std::pair<ChipIndex, Entry>> likenesses;
    for (const toml::node& node : file.list("chip")) {
      const Entry chip(node, {"name", "aliases", "like", "specs", "per_xcd"});
      if (catalog_.chips.size() == 64) fail(chip.place(), "there can be at most 64 chips");
      if (!chip.text("like").empty()) likenesses.emplace_back(catalog_.chips.size(), chip);
      catalog_.chips.push_back({chip.required_text("name"), chip.texts("aliases"), chip.numbers("specs"),
                                chip.numbers("per_xcd")});
    }
    for (const auto& [index, entry] : likenesses) {
      const Chip& model = catalog_.chips[chip_named(entry.text("like"), entry.place())];
      catalog_.chips[index].specs = model.specs;
      catalog_.chips[index].specs_per_xcd = model.specs_per_xcd;
    }
  }

  void add_the_rest(const Entry& file) {
    for (const toml::node& node : file.list("model")) add_model({node, {"name", "chips", "ids", "specs"}});
    for (const toml::node& node : file.list("counters"))
      add_counters({node, {"chips", "unit", "names", "weight", "listed"}});
    for (const toml::node& node : file.list("shared"))
      add_shared_key({node, {"key", "title", "unit", "compares", "meaning", "summary"}});
    for (const toml::node& node : file.list("synonyms")) {
      std::vector<std::string>& words = catalog_.synonyms.emplace_back();
      for (const toml::node& word : as<toml::array>(node, "a list of words")) words.push_back(as_text(word));
    }
    for (const auto& [word, node] : file.table("unit_words"))
      catalog_.unit_words[std::string(word)] = as_text(node);
    add_metrics("", file.table("metric"));
    for (const auto& [name, node] : file.table("check")) {
      add_check(name.str(), {node, {"formula", "on", "chips", "min", "max", "taints", "reason", "strict"}});
    }
    for (const toml::node& node : file.list("block")) {
      const Entry block(node, {"id", "title", "names"});
      catalog_.blocks.push_back(
          {block.required_text("id"), block.required_text("title"), block.texts("names")});
    }
    for (const toml::node& node : file.list("table")) add_table({node, {"id", "title", "show", "rows"}});
  }

 private:
  ChipIndex chip_named(std::string_view name, const toml::source_region& place) const {
    if (const auto chip = catalog_.find_chip(name)) return *chip;
    fail(place, fmt::format("unknown chip '{}'; there are {}", name, catalog_.chip_names()));
  }

  ChipSet all_chips() const {
    return catalog_.chips.empty() ? 0 : ~ChipSet{0} >> (64 - catalog_.chips.size());
  }

  ChipSet parse_chips(std::string_view names, const toml::source_region& place) const {
    ChipSet chips = 0;
    for (std::string_view name : split(names, " ,")) {
      const bool and_later = name.ends_with('+');
      if (and_later) name.remove_suffix(1);
      chips |= (and_later ? ~ChipSet{0} : ChipSet{1}) << chip_named(name, place);
    }
    return chips & all_chips();
  }

  ChipSet chips_of(const Entry& entry) const {
    const std::string names = entry.text("chips");
    return names.empty() ? all_chips() : parse_chips(names, entry.place());
  }

  Formula formula_of(const Entry& entry, ChipSet chips) const {
    Formula formula;
    for (const auto& [names, text] : entry.table("on")) {
      formula.variants.push_back({parse_chips(names.str(), text.source()) & chips, as_text(text)});
    }
    std::ranges::stable_sort(formula.variants, {},
                             [](const auto& variant) { return std::popcount(variant.chips); });
    formula.variants.push_back({chips, entry.required_text("formula")});
    return formula;
  }

  void add_model(const Entry& entry) {
    GpuModel model{entry.required_text("name"), chips_of(entry), {}, entry.numbers("specs")};
    for (const toml::node& id : entry.list("ids")) model.pci_ids.push_back(as_number(id));
    catalog_.models.push_back(std::move(model));
  }

  void add_counters(const Entry& entry) {
    const CounterDefinition group{0, entry.required_text("unit"), entry.text("weight"), entry.flag("listed")};
    for (const std::string& name : entry.texts("names")) {
      // AMD's readers put names in upper case. NVIDIA's start in lower case, and stay as they are.
      const std::string spelling = name.substr(0, 1) == to_lower(name.substr(0, 1)) ? name : to_upper(name);
      CounterDefinition& counter = catalog_.counters.try_emplace(spelling, group).first->second;
      if (counter.unit != group.unit)
        fail(entry.place(), fmt::format("{} is already counted in {}", name, counter.unit));
      counter.chips |= chips_of(entry);
    }
  }

  void add_shared_key(const Entry& entry) {
    const std::string key = entry.required_text("key");
    const std::string compares = entry.required_text("compares");
    if (compares != "exactly" && compares != "roughly")
      fail(entry.place(), "compares must be exactly or roughly");
    const SharedKey shared{entry.required_text("unit"), compares == "exactly", entry.required_text("meaning"),
                           entry.flag("summary")};
    if (!catalog_.shared_keys.emplace(key, shared).second)
      fail(entry.place(), fmt::format("{} is already shared", key));
    const auto add_row = [&](std::string_view id, std::string_view title) {
      auto table = std::ranges::find(catalog_.tables, id, &TableDefinition::id);
      if (table == catalog_.tables.end())
        table = catalog_.tables.insert(
            table, {std::string(id), std::string(title), TableStyle::kPeak, {}, entry.file()});
      table->rows.push_back({entry.required_text("title"), key});
    };
    add_row(kVocabularyTable, "Metrics that all vendors share");
    if (shared.in_summary) add_row(kSummaryTable, "Summary");
  }

  // [metric.l2.hit_rate] and [metric."l2.hit_rate"] mean the same.
  void add_metrics(const std::string& prefix, const toml::table& group) {
    for (const auto& [name, node] : group) {
      const std::string key = prefix + std::string(name.str());
      const auto& table = as<toml::table>(node, "a [metric.KEY] table");
      if (!table.empty() && table.is_homogeneous(toml::node_type::table)) {
        add_metrics(key + '.', table);
      } else {
        add_metric(key, {node,
                         {"formula", "on", "chips", "uncounted", "unit", "description", "source", "estimate",
                          "peak", "min", "max", "count"}});
      }
    }
  }

  void add_metric(const std::string& key, const Entry& entry) {
    Metric metric;
    metric.uncounted = parse_chips(entry.text("uncounted"), entry.place());
    metric.formula = formula_of(entry, chips_of(entry) & ~metric.uncounted);
    metric.unit = entry.required_text("unit");
    metric.description = entry.required_text("description");
    metric.source = entry.text("source");
    metric.estimate = entry.text("estimate");
    metric.peak = entry.text("peak");
    metric.min = bound(entry.text("min", fmt::format("0[{}]", metric.unit)));
    metric.max = bound(entry.text("max", metric.unit == "%" ? "100[%]" : ""));
    metric.is_count = entry.flag("count");
    metric.file = entry.file();
    if (!catalog_.metrics.emplace(key, std::move(metric)).second) {
      fail(entry.place(), fmt::format("there is already a metric {}; choose another key", key));
    }
  }

  void add_check(std::string_view name, const Entry& entry) {
    Check check{formula_of(entry, chips_of(entry)),
                bound(entry.text("min")),
                bound(entry.text("max")),
                entry.texts("taints"),
                entry.required_text("reason"),
                entry.flag("strict"),
                entry.file()};
    if (!catalog_.checks.emplace(name, std::move(check)).second) {
      fail(entry.place(), fmt::format("there is already a check {}", name));
    }
  }

  void add_table(const Entry& entry) {
    static const ByName<TableStyle> kStyles = {{"range", TableStyle::kRange},
                                               {"peak", TableStyle::kPeak},
                                               {"quartiles", TableStyle::kQuartiles},
                                               {"channels", TableStyle::kChannels},
                                               {"chart", TableStyle::kChart}};
    const auto style = kStyles.find(entry.text("show", "range"));
    if (style == kStyles.end()) fail(entry.place(), "show must be range, peak, quartiles, channels or chart");
    TableDefinition table{
        entry.required_text("id"), entry.required_text("title"), style->second, {}, entry.file()};
    if (std::ranges::count(catalog_.tables, table.id, &TableDefinition::id) != 0) {
      fail(entry.place(), fmt::format("there is already a table {}", table.id));
    }
    for (const toml::node& node : entry.list("rows")) {
      const auto& row = as<toml::array>(node, "a title and a key in brackets");
      if (row.size() != 2) fail(row.source(), "expected a title and a key in brackets");
      table.rows.push_back({as_text(row[0]), as_text(row[1])});
    }
    catalog_.tables.push_back(std::move(table));
  }

  static std::string bound(const std::string& formula) { return formula == "none" ? "" : formula; }

  Catalog& catalog_;
};

Entry file_entry(const toml::table& file) {
  return {file,
          {"spec", "chip", "model", "counters", "metric", "check", "block", "table", "shared", "synonyms",
           "unit_words"}};
}

}  // namespace

void load_metric_files(Catalog& catalog, std::span<const std::string> paths) {
  std::vector<toml::table> files;
  for (const std::string& path : paths) files.push_back(parse_file(path));
  Loader loader(catalog);
  for (const toml::table& file : files) loader.add_chips(file_entry(file));
  for (const toml::table& file : files) loader.add_the_rest(file_entry(file));
  std::ranges::sort(catalog.tables, natural_less, &TableDefinition::id);
  std::ranges::stable_partition(catalog.tables,
                                [](const TableDefinition& table) { return table.id == kSummaryTable; });
  std::ranges::sort(catalog.blocks, natural_less, &Block::id);
}

void add_user_metrics(Catalog& catalog, std::span<const std::string> paths) {
  if (paths.empty()) return;
  load_metric_files(catalog, paths);
  if (const std::vector<std::string> faults = find_faults(catalog); !faults.empty()) {
    throw InputError("{}", faults.front());
  }
  std::set<std::string> listed;
  for (const TableDefinition& table : catalog.tables) {
    if (table.style == TableStyle::kChart && !table.file.empty())
      throw InputError("{}: only Ridge's own tables can be charts", table.file);
    if (table.id == "user") continue;
    for (const TableDefinition::Row& row : table.rows) listed.insert(row.key);
  }
  std::erase_if(catalog.tables, [](const TableDefinition& table) { return table.id == "user"; });
  TableDefinition table{.id = "user", .title = "Your metrics"};
  for (const auto& [key, metric] : catalog.metrics) {
    if (!metric.file.empty() && !listed.contains(key)) table.rows.push_back({key, key});
  }
  if (!table.rows.empty()) catalog.tables.push_back(std::move(table));
}

}  // namespace ridge
