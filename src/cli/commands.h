// One function for each command. They throw Error; only main() exits.
#pragma once

#include "cli/arguments.h"

namespace ridge::cli {

ExitStatus analyze(const Arguments& arguments);
ExitStatus counters(const Arguments& arguments);
ExitStatus stats(const Arguments& arguments);
ExitStatus list_metrics(const Arguments& arguments);
ExitStatus check_metrics(const Arguments& arguments);
ExitStatus show_metric(const Arguments& arguments);

}  // namespace ridge::cli
