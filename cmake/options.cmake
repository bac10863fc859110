# What every target of Ridge's is compiled with.
option(RIDGE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

add_library(ridge_options INTERFACE)
target_include_directories(ridge_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
target_compile_options(ridge_options INTERFACE
  -Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
  -ffp-contract=off # The same digits on every processor.
  -fno-trapping-math) # Lets loops with comparisons be vectorized.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(ridge_options INTERFACE -Wno-restrict) # False alarms in std::string (GCC bug 105329).
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # POPCNT and SSSE3 for the CSV scanner. Every host that can hold a supported GPU has them.
  target_compile_options(ridge_options INTERFACE -march=x86-64-v2)
endif()
if(RIDGE_SANITIZE)
  target_compile_options(ridge_options INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_definitions(ridge_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(ridge_options INTERFACE -fsanitize=address,undefined)
endif()
