// Kernel names that people can read and type.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ridge {

// "ns::gemm" of "void ns::gemm<half, 128>(half const*)".
std::string qualified_function_name(std::string_view kernel);
// "gemm" of the same.
std::string function_name(std::string_view kernel);

// One for each kernel, all different: the function's name, and where that is shared, the words that differ.
std::vector<std::string> short_kernel_names(std::span<const std::string> kernels);

}  // namespace ridge
