// One spelling for a kernel, whichever tool recorded it.
#pragma once

#include <string>
#include <string_view>

namespace ridge {

// Demangled, in UTF-8, and without the ".kd" that names a kernel's descriptor.
std::string canonical_kernel_name(std::string_view recorded);

}  // namespace ridge
