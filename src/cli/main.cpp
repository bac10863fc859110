#include <malloc.h>

#include <cstdio>
#include <exception>
#include <new>

#include "base/error.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "cli/arguments.h"

namespace {

int report(const char* message, ridge::ExitStatus status) {
  std::fprintf(stderr, "ridge: %s\n", ridge::printable(message).c_str());
  return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) {
  // Buffers come and go with each batch. Kept, their pages need not be faulted in again.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  try {
    ridge::ExitStatus status = ridge::ExitStatus::kDone;
    if (const auto arguments = ridge::cli::parse_arguments(argc, argv)) {
      ridge::with_threads(arguments->threads, [&] { status = arguments->command(*arguments); });
    }
    return static_cast<int>(status);
  } catch (const ridge::Error& error) {
    return report(error.what(), error.status());
  } catch (const std::bad_alloc&) {
    return report("out of memory", ridge::ExitStatus::kUnusableInput);
  } catch (const std::exception& error) {
    return report(error.what(), ridge::ExitStatus::kUnusableInput);
  }
}
