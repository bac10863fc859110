#include "render/counters.h"

#include "cli/commands.h"
#include "cli/steps.h"

namespace ridge::cli {

void counters(const Arguments& arguments) {
  const Selected selected = open_and_select(arguments, {});
  const Capture& capture = selected.capture;
  const std::vector<RawCounter> chosen =
      choose_raw_counters(capture, builtin_for_vendor(capture.vendor).load(), arguments.counters);
  deliver(arguments, capture.notes, [&](Output& output) {
    render_counters(output, arguments.style, capture, selected.hotspots, chosen, capture.notes);
  });
}

}  // namespace ridge::cli
