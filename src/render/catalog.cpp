#include "render/catalog.h"

#include <utility>

#include "base/text.h"
#include "formula/unit.h"
#include "render/hotspots.h"
#include "render/numbers.h"

namespace ridge {
namespace {

void draw_ingredients(Page& page, std::span<const Ingredient> ingredients, std::span<const double> values) {
  PageTable table{{{"Input"}, {"Average", PageTable::kNumber}, {"Unit"}, {"From", PageTable::kWrapped}}, {}};
  for (std::size_t i = 0; i < ingredients.size(); ++i) {
    const Ingredient& it = ingredients[i];
    const Scale scale =
        values.empty() ? Scale{1, unit_label(it.unit)} : choose_scale(unit_label(it.unit), 0, page.style());
    std::string from = it.formula.empty() ? it.kind : "= " + it.formula;
    if (!it.origin.empty()) from += fmt::format(" ({})", it.origin);
    const std::string indent(2 * it.depth, page.style().format == Format::kText ? ' ' : '.');
    table.rows.push_back(
        {{indent + it.name, values.empty() ? "" : format_scaled(values[i], scale, page.style()), scale.unit,
          from}});
  }
  page.table(std::move(table));
}

void draw_working(Page& page, const Explanation& explanation, const Explanation::Kernel* kernel) {
  const Explanation::Kernel none{};
  page.heading(2, fmt::format("{} = {}", explanation.key, explanation.formula));
  draw_ingredients(page, explanation.inputs, (kernel != nullptr ? *kernel : none).inputs);
  if (explanation.metric->peak.empty()) return;
  page.heading(2, fmt::format("peak = {}", explanation.metric->peak));
  draw_ingredients(page, explanation.peak_inputs, (kernel != nullptr ? *kernel : none).peak_inputs);
}

void draw_explanation(Page& page, const Explanation& explanation) {
  page.heading(1, explanation.key);
  page.paragraph(explanation.metric->description);
  PageTable facts{{{""}, {"", PageTable::kWrapped}}, {{{"Chip", explanation.chip}}}};
  const auto add_fact = [&](std::string name, std::string text) {
    if (!text.empty()) facts.rows.push_back({{std::move(name), std::move(text)}});
  };
  add_fact("Unit", explanation.unit);
  add_fact("Rows", list_some(explanation.rows, explanation.rows.size()));
  if (const SharedKey* const shared = explanation.shared)
    add_fact("Shared", fmt::format("{} It compares {} across vendors.", shared->meaning, shared->compares()));
  add_fact("Source", explanation.metric->source);
  add_fact("Formula", explanation.formula.empty() ? "none: this chip has no reliable counter for it" : "");
  for (const auto& [chips, formula] : explanation.other_formulas)
    add_fact("Elsewhere", fmt::format("on {}: {}", chips, formula));
  page.table(std::move(facts));
  if (explanation.formula.empty()) return;
  if (explanation.kernels.empty()) draw_working(page, explanation, nullptr);

  for (const Explanation::Kernel& kernel : explanation.kernels) {
    const Hotspot& hotspot = *kernel.hotspot;
    page.heading(1, fmt::format("{}, {}", kernel_heading(hotspot, page.style()),
                                count_of(hotspot.dispatches.size(), "dispatch")));
    PageTable stats{{{""}, {"", PageTable::kNumber}, {"", PageTable::kWrapped}}, {}};
    std::string_view last_reason;
    for (const auto& [stat, value] : kernel.stats) {
      std::string note(value.status == Status::kOk ? "" : name_of(value.status));
      if (!note.empty() && value.reason != std::exchange(last_reason, value.reason))
        note += fmt::format(": {}", value.reason);
      const std::string_view unit = stat == Stat::kPercentOfPeak ? std::string_view("%") : explanation.unit;
      stats.rows.push_back(
          {{std::string(name_of(stat)), format_quantity(value.number, unit, page.style()), note},
           value.status == Status::kSuspect});
    }
    page.table(std::move(stats));
    draw_working(page, explanation, &kernel);
  }
}

PageTable list_rows(const Catalog& catalog, const MetricTable& table, const Style& style) {
  PageTable drawn{
      {{"Id"}, {"Metric", PageTable::kWrapped}, {"Key"}, {"Unit"}, {"Description", PageTable::kWrapped}}, {}};
  for (const MetricRow& row : table.rows) {
    drawn.rows.push_back(
        {{table.is_numbered() ? table.id_of(row) : "", row.title, row.key, unit_label(row.unit),
          style.format == Format::kMarkdown ? catalog.find_metric(row.key)->description : ""}});
  }
  return drawn;
}

PageTable list_shared_keys(const Catalog& catalog, const MetricTable& table) {
  PageTable drawn{{{"Key"}, {"Unit"}, {"Compares"}, {"Meaning", PageTable::kWrapped}}, {}};
  for (const MetricRow& row : table.rows) {
    const SharedKey& shared = catalog.shared_keys.find(row.key)->second;
    drawn.rows.push_back({{row.key, unit_label(row.unit), std::string(shared.compares()), shared.meaning}});
  }
  return drawn;
}

void add_ingredients(RecordList& list, const RecordEncoder& encoder, const std::string& kernel,
                     std::string_view role, std::span<const Ingredient> ingredients,
                     std::span<const double> values) {
  for (std::size_t i = 0; i < ingredients.size(); ++i) {
    const Ingredient& it = ingredients[i];
    list.add({kernel, encoder.field("role", role), encoder.field("name", it.name),
              encoder.value(values.empty() ? kMissing : values[i]),
              encoder.field("unit", unit_label(it.unit)), encoder.field("status", ""),
              encoder.field("formula", it.formula), encoder.field("origin", it.origin)});
  }
}

void write_explanation(Output& output, const RecordEncoder& encoder, const Explanation& explanation,
                       const Notes& notes) {
  open_document(output, encoder, notes);
  if (encoder.is_json()) {
    output.write(encoder.field("key", explanation.key) + encoder.field("chip", explanation.chip) +
                 encoder.field("unit", explanation.unit) +
                 encoder.field("description", explanation.metric->description) +
                 encoder.field("formula", explanation.formula) +
                 encoder.field("peak", explanation.metric->peak));
  }
  RecordList list(output, encoder, "terms", "kernel,role,name,value,unit,status,formula,origin");
  const std::vector<Explanation::Kernel> none(1);
  for (const Explanation::Kernel& kernel : explanation.kernels.empty() ? none : explanation.kernels) {
    const std::string name = encoder.field("kernel", kernel.hotspot != nullptr ? kernel.hotspot->name : "");
    for (const auto& [stat, value] : kernel.stats) {
      const std::string& formula = stat == Stat::kPeak ? explanation.metric->peak : explanation.formula;
      list.add({name, encoder.field("role", name_of(stat)), encoder.field("name", explanation.key),
                encoder.value(value.number),
                encoder.field("unit", stat == Stat::kPercentOfPeak ? "%" : explanation.unit),
                encoder.field("status", name_of(value.status)),
                encoder.field("formula", stat == Stat::kPercentOfPeak ? "" : formula),
                encoder.field("origin", value.reason)});
    }
    add_ingredients(list, encoder, name, "input", explanation.inputs, kernel.inputs);
    add_ingredients(list, encoder, name, "peak_input", explanation.peak_inputs, kernel.peak_inputs);
  }
  list.close();
  close_document(output, encoder);
}

}  // namespace

void render_metric_list(Output& output, const Style& style, const Catalog& catalog,
                        std::span<const MetricTable> tables) {
  if (style.is_for_people()) {
    Page page(output, style);
    for (const MetricTable& table : tables) {
      page.heading(2, table.heading());
      page.table(table.id == kVocabularyTable ? list_shared_keys(catalog, table)
                                              : list_rows(catalog, table, style));
    }
    if (style.format == Format::kText)
      page.paragraph("'ridge metrics show KEY' gives the description and the formula.");
    return;
  }
  const RecordEncoder encoder(style.format);
  open_document(output, encoder, {});
  RecordList list(output, encoder, "metrics", "key,table_id,title,unit,description,compares");
  for (const MetricTable& table : tables) {
    for (const MetricRow& row : table.rows) {
      const auto shared = catalog.shared_keys.find(row.key);
      list.add(
          {encoder.field("key", row.key), encoder.field("table_id", table.id),
           encoder.field("title", row.title), encoder.field("unit", unit_label(row.unit)),
           encoder.field("description", catalog.find_metric(row.key)->description),
           encoder.field("compares", shared != catalog.shared_keys.end() ? shared->second.compares() : "")});
    }
  }
  list.close();
  close_document(output, encoder);
}

void render_explanation(Output& output, const Style& style, const Explanation& explanation,
                        const Notes& notes) {
  if (style.is_for_people()) {
    Page page(output, style);
    draw_explanation(page, explanation);
  } else {
    write_explanation(output, RecordEncoder(style.format), explanation, notes);
  }
}

}  // namespace ridge
