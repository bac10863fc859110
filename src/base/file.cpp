#include "base/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "base/error.h"

namespace ridge {
namespace {

// Calls `transfer` with the count done so far until `size` bytes are done or it reports the end.
// Returns that count, or -1.
template <typename Transfer>
ssize_t transfer_all(std::size_t size, const Transfer& transfer) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count = transfer(done);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return -1;
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return static_cast<ssize_t>(done);
}

}  // namespace

File::File(int descriptor, std::string name, std::string_view action)
    : descriptor_(descriptor), name_(std::move(name)) {
  if (descriptor_ < 0) fail(action);
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::open(const std::filesystem::path& path) {
  return {::open(path.c_str(), O_RDONLY | O_CLOEXEC), path.string(), "open"};
}

File File::create(const std::filesystem::path& path) {
  return {::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), path.string(), "create"};
}

File File::temporary(std::filesystem::path* keep_as) {
  const char* const setting = std::getenv("TMPDIR");
  const std::string folder = setting != nullptr && *setting != '\0' ? setting : "/tmp";
  std::string path = folder + "/ridge-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (keep_as != nullptr) *keep_as = path;
  if (keep_as == nullptr && descriptor >= 0) unlink(path.c_str());
  return {descriptor, fmt::format("a scratch file in {} (set TMPDIR to use another folder)", folder),
          "create"};
}

File File::standard_output() {
  return {dup(STDOUT_FILENO), "standard output", "write to"};
}

std::size_t File::read(std::span<char> into) {
  const ssize_t count = transfer_all(
      into.size(), [&](std::size_t done) { return ::read(descriptor_, &into[done], into.size() - done); });
  if (count < 0) fail("read");
  return static_cast<std::size_t>(count);
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> into) const {
  const ssize_t count = transfer_all(into.size(), [&](std::size_t done) {
    return pread(descriptor_, &into[done], into.size() - done, static_cast<off_t>(offset + done));
  });
  if (count < 0) fail("read");
  return static_cast<std::size_t>(count);
}

void File::write(std::string_view bytes) {
  const ssize_t count = transfer_all(bytes.size(), [&](std::size_t done) {
    return ::write(descriptor_, &bytes[done], bytes.size() - done);
  });
  if (std::cmp_not_equal(count, bytes.size())) fail("write to");
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail("write to");
}

std::filesystem::path File::alias() const {
  return fmt::format("/proc/self/fd/{}", descriptor_);
}

void File::fail(std::string_view action) const {
  throw InputError("cannot {} {}: {}", action, name_, std::generic_category().message(errno));
}

}  // namespace ridge
