// One function for each command. They throw Error; only main() exits.
#pragma once

#include "cli/arguments.h"

namespace ridge::cli {

void analyze(const Arguments& arguments);
void counters(const Arguments& arguments);
void stats(const Arguments& arguments);
void list_metrics(const Arguments& arguments);
void show_metric(const Arguments& arguments);

}  // namespace ridge::cli
