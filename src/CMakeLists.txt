# One library for each folder. The links state which way includes may point.
function(ridge_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(ridge_${name} STATIC ${sources})
  target_link_libraries(ridge_${name} PUBLIC ridge_options ${ARGN})
endfunction()

ridge_layer(base Boost::headers fmt::fmt PRIVATE PkgConfig::isal PkgConfig::zstd SQLite::SQLite3 TBB::tbb)
target_include_directories(ridge_base SYSTEM PRIVATE ${HWY_INCLUDE_DIR})
ridge_layer(import ridge_base PRIVATE llvm_demangle)
target_include_directories(ridge_import SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
ridge_layer(formula ridge_base)
ridge_layer(catalog ridge_formula PRIVATE tomlplusplus::tomlplusplus)

# A fault in a metric file fails the build here.
add_executable(ridge-catalog catalog/compiler_main.cpp)
target_link_libraries(ridge-catalog PRIVATE ridge_catalog)
file(GLOB_RECURSE metric_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/metrics/*)
add_custom_command(
  OUTPUT builtin_catalog.cpp
  COMMAND ridge-catalog builtin_catalog.cpp ${PROJECT_SOURCE_DIR}/metrics
  DEPENDS ridge-catalog ${metric_files}
  COMMENT "Checking the metric files")
add_library(ridge_builtin_catalog STATIC ${CMAKE_CURRENT_BINARY_DIR}/builtin_catalog.cpp)
target_link_libraries(ridge_builtin_catalog PUBLIC ridge_catalog)

ridge_layer(analysis ridge_catalog)
ridge_layer(render ridge_analysis)
ridge_layer(cli ridge_render ridge_import ridge_builtin_catalog)
target_include_directories(ridge_cli SYSTEM PRIVATE ${CLI11_INCLUDE_DIR})
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_DEFINITIONS RIDGE_VERSION="${PROJECT_VERSION}")

add_executable(ridge cli/main.cpp)
target_link_libraries(ridge PRIVATE ridge_cli)
