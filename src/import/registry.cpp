#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "import/amd/importer.h"
#include "import/importer.h"
#include "import/nvidia/importer.h"
#include "import/ranks.h"

namespace ridge {

Capture open_capture(std::span<const std::string> paths, const ImportOptions& options) {
  const std::array importers = {amd::make_importer(), nvidia::make_importer()};

  const std::vector<InputFile> files = find_input_files(paths);
  Importer* chosen = nullptr;
  std::vector<std::filesystem::path> taken;
  std::vector<bool> useful(paths.size());
  for (const InputFile& file : files) {
    const auto* const taker =
        std::ranges::find_if(importers, [&](const auto& it) { return it->offer(file); });
    if (taker == importers.end()) continue;
    if (chosen != nullptr && chosen != taker->get())
      refuse_separate_runs(taken.front(), file.path, "their GPUs are of different vendors");
    chosen = taker->get();
    taken.push_back(file.path);
    useful[file.argument] = true;
  }
  for (std::size_t argument = 0; argument < paths.size(); ++argument) {
    // A path with no files of its own may only repeat an earlier one.
    const bool has_files = std::ranges::count(files, argument, &InputFile::argument) != 0;
    if (!useful[argument] && (has_files || chosen == nullptr)) {
      throw InputError(
          "{}: no counter capture found; give a rocprof-compute workload folder, the counter "
          "files of rocprofv3 or rocprof, or an Nsight Compute report or its CSV export",
          paths[argument]);
    }
  }
  if (chosen == nullptr) throw UsageError("give the path of a capture");

  Capture capture = chosen->open(options);
  capture.files.insert(capture.files.end(), taken.begin(), taken.end());
  return capture;
}

}  // namespace ridge
