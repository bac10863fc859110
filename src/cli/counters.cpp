#include "render/counters.h"

#include "cli/commands.h"
#include "cli/steps.h"

namespace ridge::cli {

ExitStatus counters(const Arguments& arguments) {
  const Selected selected = open_and_select(arguments, {});
  const Capture& capture = selected.capture;
  if (arguments.instances && !capture.instance_source)
    throw UsageError("--instances: this kind of capture stores only totals");
  const std::vector<RawCounter> chosen =
      choose_raw_counters(capture, builtin_for_vendor(capture.vendor).load(), arguments.counters);
  return deliver(arguments, capture.notes, [&](Output& output) {
    (arguments.instances ? render_instances : render_counters)(output, arguments.style, capture,
                                                               selected.hotspots, chosen, capture.notes);
  });
}

}  // namespace ridge::cli
