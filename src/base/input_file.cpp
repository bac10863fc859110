#include "base/input_file.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace ridge {
namespace {

namespace fs = std::filesystem;

// Deeper than any profiler's output, and a quick stop for someone who gives their home folder.
constexpr int kMaxDepth = 8;

class Finder {
 public:
  void add_argument(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
      throw InputError("cannot open {}: {}", path.string(), std::generic_category().message(errno));
    }
    if (S_ISDIR(status.st_mode) || S_ISREG(status.st_mode)) {
      add(path, status, 0);
    } else if (S_ISFIFO(status.st_mode)) {
      add_pipe(path);
    } else {
      throw InputError("{} is not a file, a folder or a pipe", path.string());
    }
    ++argument_;
  }

  std::vector<InputFile> take() { return std::move(files_); }

 private:
  void add(const fs::path& path, const struct stat& status, int depth) {
    if (S_ISDIR(status.st_mode)) {
      if (depth < kMaxDepth && folders_.emplace(status.st_dev, status.st_ino).second) add_folder(path, depth);
    } else if (S_ISREG(status.st_mode) && is_new(path)) {
      files_.push_back({path, static_cast<std::uint64_t>(status.st_size), argument_, depth == 0, nullptr});
    }
  }

  // By place, not by inode: ranks may share one sysinfo.csv through links.
  bool is_new(const fs::path& path) {
    struct stat folder{};
    stat(path.has_parent_path() ? path.parent_path().c_str() : ".", &folder);
    return places_.emplace(folder.st_dev, folder.st_ino, path.filename().string()).second;
  }

  void add_folder(const fs::path& folder, int depth) {
    std::error_code error;
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder, error)) names.push_back(entry.path().filename());
    if (error) throw InputError("cannot read {}: {}", folder.string(), error.message());
    std::ranges::sort(names, natural_less);
    for (const std::string& name : names) {
      struct stat status{};
      const fs::path path = folder / name;
      if (!name.starts_with('.') && stat(path.c_str(), &status) == 0) add(path, status, depth + 1);
    }
  }

  void add_pipe(const fs::path& path) {
    InputFile file{path, 0, argument_, true, std::make_shared<File>(File::temporary())};
    File pipe = File::open(path);
    std::string buffer(std::size_t{1} << 16, '\0');
    while (const std::size_t count = pipe.read(buffer)) {
      file.copy->write({buffer.data(), count});
      file.size += count;
    }
    files_.push_back(std::move(file));
  }

  std::vector<InputFile> files_;
  std::set<std::pair<dev_t, ino_t>> folders_;
  std::set<std::tuple<dev_t, ino_t, std::string>> places_;
  std::size_t argument_ = 0;
};

}  // namespace

std::string InputFile::plain_name() const {
  const bool compressed = path.extension() == ".gz" || path.extension() == ".zst";
  return to_lower((compressed ? path.stem() : path.filename()).string());
}

std::vector<InputFile> find_input_files(std::span<const std::string> paths) {
  Finder finder;
  for (const std::string& path : paths) finder.add_argument(path == "-" ? "/dev/stdin" : path);
  return finder.take();
}

InputFile companion_file(const fs::path& path) {
  return {path, fs::file_size(path), 0, false, nullptr};
}

}  // namespace ridge
