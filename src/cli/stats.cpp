#include "cli/commands.h"
#include "cli/steps.h"
#include "render/hotspots.h"

namespace ridge::cli {

ExitStatus stats(const Arguments& arguments) {
  const Selected selected = open_and_select(arguments, {.counter_values = false});
  const Notes& notes = selected.capture.notes;
  return deliver(arguments, notes,
                 [&](Output& output) { render_stats(output, arguments.style, selected.hotspots, notes); });
}

}  // namespace ridge::cli
