# Everything comes from the system. packages.txt names the Debian packages.
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(SQLite3 3.38 REQUIRED) # JSON functions are built in from 3.38.
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Used as headers only.
find_path(CLI11_INCLUDE_DIR CLI/CLI.hpp REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/varint.hpp REQUIRED)
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)

# One small static library of LLVM's. Its own CMake package would demand all that LLVM depends on.
set(LLVM_PREFIX /usr/lib/llvm-22 CACHE PATH "Where LLVM 22 or later is installed")
find_path(LLVM_DEMANGLE_INCLUDE_DIR llvm/Demangle/Demangle.h HINTS ${LLVM_PREFIX}/include REQUIRED)
find_library(LLVM_DEMANGLE_LIBRARY libLLVMDemangle.a HINTS ${LLVM_PREFIX}/lib REQUIRED)
add_library(llvm_demangle STATIC IMPORTED)
set_target_properties(llvm_demangle PROPERTIES
  IMPORTED_LOCATION ${LLVM_DEMANGLE_LIBRARY}
  INTERFACE_INCLUDE_DIRECTORIES ${LLVM_DEMANGLE_INCLUDE_DIR})
