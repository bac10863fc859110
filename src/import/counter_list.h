// The counter names in a list as people pass it around: one a line, with commas between, a rocprof "pmc:"
// file, a rocprofv3 YAML or JSON input, a template with "metrics:" sections, or a profiler's command line.
#pragma once

#include <string>
#include <vector>

namespace ridge {

// Each once, in order. Throws InputError if there is none.
std::vector<std::string> read_counter_list(const std::string& path);

}  // namespace ridge
