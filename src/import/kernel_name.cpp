#include "import/kernel_name.h"

#include <llvm/Demangle/Demangle.h>

#include <cstdlib>
#include <memory>

#include "base/text.h"

namespace ridge {
namespace {

// The demangler recurses once for each level of nesting, and a level can be one character.
constexpr std::size_t kMaxMangledBytes = std::size_t{16} << 10;

}  // namespace

std::string canonical_kernel_name(std::string_view recorded) {
  for (const std::string_view suffix : {" [clone .kd]", " (.kd)", ".kd"}) {
    if (recorded.ends_with(suffix)) recorded.remove_suffix(suffix.size());
  }
  if (recorded.empty()) return "(unnamed kernel)";
  if (recorded.starts_with("_Z") && recorded.size() <= kMaxMangledBytes) {
    const std::unique_ptr<char, decltype(&std::free)> demangled(llvm::itaniumDemangle(recorded), std::free);
    if (demangled) return to_valid_utf8(demangled.get());
  }
  return to_valid_utf8(recorded);
}

}  // namespace ridge
