// The files under the paths that a user gave: each once, in an order that does not depend on the file system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/file.h"

namespace ridge {

struct InputFile {
  std::filesystem::path path;  // As the user would write it.
  std::uint64_t size = 0;
  std::size_t argument = 0;    // Which of the given paths led here.
  bool named = false;          // Given by the user, not found in a folder.
  std::shared_ptr<File> copy;  // What a pipe held, since it can be read only once.

  std::filesystem::path readable_path() const { return copy ? copy->alias() : path; }
  std::string name() const { return path.string(); }
  // The file's own name in lower case, less ".gz" or ".zst".
  std::string plain_name() const;
};

std::vector<InputFile> find_input_files(std::span<const std::string> paths);

// A file that the user did not give but that goes with one they did.
InputFile companion_file(const std::filesystem::path& path);

}  // namespace ridge
