cmake_minimum_required(VERSION 3.25)
project(ridge VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/options.cmake)

add_subdirectory(src)
add_subdirectory(bench EXCLUDE_FROM_ALL)
add_subdirectory(tools EXCLUDE_FROM_ALL)

find_package(GTest)
if(GTest_FOUND)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()

install(TARGETS ridge)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs/ TYPE DOC)
install(DIRECTORY examples metrics DESTINATION ${CMAKE_INSTALL_DATADIR}/ridge)
