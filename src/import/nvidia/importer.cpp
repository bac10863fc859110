#include "import/nvidia/importer.h"

#include <optional>

#include "base/error.h"
#include "base/pipeline.h"
#include "import/nvidia/assemble.h"
#include "import/nvidia/export.h"
#include "import/nvidia/report.h"
#include "import/nvidia/runs.h"

namespace ridge::nvidia {
namespace {

class ReportImporter final : public Importer {
 public:
  bool offer(const InputFile& file) override {
    try {
      if (is_report(file)) {
        inputs_.push_back({file, read_report});
      } else if (has_report_name(file)) {
        throw InputError("{}: {}", file.name(),
                         file.size == 0
                             ? "the file is empty; check that the profiler finished"
                             : "it does not start as an Nsight Compute report does; copy it again");
      } else if (is_export(file)) {
        inputs_.push_back({file, read_export});
      } else {
        return false;
      }
    } catch (const InputError& error) {
      if (file.named) throw;
      // Folders also hold other people's files.
      if (!has_report_name(file)) return false;
      problems_.emplace_back(error.what());
    }
    return true;
  }

  Capture open(const ImportOptions& options) override {
    const auto spool = options.counter_values ? std::make_shared<Spool>() : nullptr;
    std::vector<Recording> recordings = read_files(spool.get());
    if (recordings.empty()) throw InputError("{}", problems_.front());
    Notes notes = std::move(problems_);
    drop_copies(recordings, notes);
    order_as_ranks(recordings, notes);
    return assemble(std::move(recordings), spool, std::move(notes));
  }

 private:
  struct Input {
    InputFile file;
    Recording (*read)(const InputFile&, Spool*, Progress&);
    std::optional<Recording> recording;
    std::string problem;
  };

  // One unusable file in a folder costs only its own rank.
  std::vector<Recording> read_files(Spool* spool) {
    std::uint64_t bytes = 0;
    for (const Input& input : inputs_) bytes += input.file.size;
    Progress progress("Reading", bytes);
    for_each_index(inputs_.size(), [&](std::size_t i) {
      Input& input = inputs_[i];
      try {
        input.recording = input.read(input.file, spool, progress);
      } catch (const InputError& error) {
        if (input.file.named) throw;
        input.problem = error.what();
      }
    });

    std::vector<Recording> recordings;
    for (Input& input : inputs_) {
      if (input.recording) {
        recordings.push_back(std::move(*input.recording));
      } else {
        problems_.push_back(input.problem);
      }
    }
    return recordings;
  }

  std::vector<Input> inputs_;
  Notes problems_;
};

}  // namespace

std::unique_ptr<Importer> make_importer() {
  return std::make_unique<ReportImporter>();
}

}  // namespace ridge::nvidia
