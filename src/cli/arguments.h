// The command line, parsed. Options mean the same in every command that has them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/metric_analysis.h"
#include "analysis/selection.h"
#include "base/error.h"
#include "render/output.h"

namespace ridge::cli {

struct Arguments {
  ExitStatus (*command)(const Arguments&) = nullptr;

  std::vector<std::string> paths;
  Selection selection;
  std::string output;
  Style style;
  std::size_t threads = 0;

  std::vector<std::string> blocks;
  std::vector<std::string> counters;
  std::vector<std::string> metric_files;
  std::vector<std::string> spec_corrections;
  std::string arch;
  std::string key;
  Normalization normalization = Normalization::kPerKernel;
  std::size_t max_kernels = 10;
  bool pool = false;
  bool instances = false;
  bool list_dispatches = false;
};

// Nothing if it printed the help or the version. Throws UsageError.
std::optional<Arguments> parse_arguments(int argc, const char* const* argv);

}  // namespace ridge::cli
