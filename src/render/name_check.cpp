#include "render/name_check.h"

#include <algorithm>

#include "base/text.h"
#include "render/page.h"
#include "render/records.h"

namespace ridge {

void render_name_check(Output& output, const Style& style, std::string_view chip,
                       std::span<const CheckedName> names) {
  if (style.is_for_people()) {
    Page page(output, style);
    for (const CheckedName& it : names) {
      if (it.is_known) continue;
      page.paragraph(it.name);
      page.remark(it.suggestion.empty() ? it.reason : fmt::format("use {} ({})", it.suggestion, it.reason));
    }
    const auto unknown = static_cast<std::size_t>(std::ranges::count(names, false, &CheckedName::is_known));
    page.paragraph(fmt::format("{} of {} unknown on {}.", unknown, count_of(names.size(), "name"), chip));
    return;
  }
  const RecordEncoder encoder(style.format);
  open_document(output, encoder, {});
  RecordList list(output, encoder, "names", "name,status,suggestion,reason");
  for (const CheckedName& it : names) {
    list.add({encoder.field("name", it.name), encoder.field("status", it.is_known ? "ok" : "unknown"),
              encoder.field("suggestion", it.suggestion), encoder.field("reason", it.reason)});
  }
  list.close();
  close_document(output, encoder);
}

}  // namespace ridge
