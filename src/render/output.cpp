#include "render/output.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>

#include "base/error.h"
#include "base/number.h"

namespace ridge {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBufferBytes = std::size_t{64} << 10;

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Through a link, it is the target that is replaced.
fs::path resolve(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::is_regular_file(path, error) ? fs::canonical(path, error) : path;
  return resolved.empty() ? path : resolved;
}

// Devices and pipes cannot be replaced, and are written in place.
fs::path partial_name(const fs::path& destination) {
  std::error_code ignored;
  const fs::file_status status = fs::status(destination, ignored);
  if (destination.empty() || (fs::exists(status) && !fs::is_regular_file(status))) return {};
  if (destination.has_parent_path() && !fs::is_directory(destination.parent_path(), ignored)) {
    throw UsageError("cannot write {}: there is no folder {}", destination.string(),
                     destination.parent_path().string());
  }
  return fs::path(destination) += fmt::format(".{}.partial", getpid());
}

}  // namespace

void suit_terminal(Style& style) {
  const bool terminal = isatty(STDOUT_FILENO) != 0;
  winsize size{};
  if (terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0) style.width = size.ws_col;
  if (const double columns = parse_number(environment("COLUMNS")).value_or(0); columns > 0) {
    style.width = static_cast<std::size_t>(std::min(columns, 1000.0));
  }
  style.width = std::max<std::size_t>(style.width, 40);
  style.colour = terminal && style.format == Format::kText && environment("NO_COLOR").empty() &&
                 environment("TERM") != "dumb";
}

FileOutput::FileOutput(const fs::path& path)
    : destination_(resolve(path)),
      partial_(partial_name(destination_)),
      file_(path.empty() ? File::standard_output()
                         : File::create(partial_.empty() ? destination_ : partial_)) {
  std::error_code ignored;
  if (!partial_.empty() && fs::exists(destination_, ignored)) {
    fs::permissions(partial_, fs::status(destination_, ignored).permissions(), ignored);
  }
}

FileOutput::~FileOutput() {
  std::error_code ignored;
  if (!partial_.empty()) fs::remove(partial_, ignored);
}

void FileOutput::write(std::string_view text) {
  if (buffer_.size() + text.size() > kBufferBytes) {
    file_.write(buffer_);
    buffer_.clear();
  }
  if (text.size() > kBufferBytes) {
    file_.write(text);
  } else {
    buffer_ += text;
  }
}

void FileOutput::commit() {
  file_.write(buffer_);
  file_.close();
  std::error_code error;
  if (!partial_.empty()) fs::rename(partial_, destination_, error);
  if (error) throw InputError("cannot write {}: {}", destination_.string(), error.message());
}

}  // namespace ridge
