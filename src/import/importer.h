// What a format implements. An importer is offered every input file, then opens those it took as one capture.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "base/input_file.h"
#include "model/capture.h"

namespace ridge {

struct ImportOptions {
  // Without values, a capture has its dispatches and the names of its counters, and opens faster.
  bool counter_values = true;
};

class Importer {
 public:
  Importer() = default;
  Importer(const Importer&) = delete;
  Importer& operator=(const Importer&) = delete;
  virtual ~Importer() = default;

  // Judges by content. Returns whether the file is of this format.
  virtual bool offer(const InputFile& file) = 0;
  // Throws InputError or UsageError. The capture has at least one dispatch.
  virtual Capture open(const ImportOptions& options) = 0;
};

// Reads whatever is under `paths` as one run.
Capture open_capture(std::span<const std::string> paths, const ImportOptions& options);

}  // namespace ridge
