file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(ridge-tests ${sources})
target_link_libraries(ridge-tests PRIVATE ridge_analysis ridge_import ridge_synthetic GTest::gmock GTest::gtest_main)
# Most tests run the real program, so optimizing them would only slow the build.
target_compile_options(ridge-tests PRIVATE -O0)
set_source_files_properties(support/command.cpp PROPERTIES COMPILE_DEFINITIONS
  "RIDGE_BUILD_DIR=\"${PROJECT_BINARY_DIR}\";RIDGE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(ridge-tests ridge ridge-catalog)

include(GoogleTest)
gtest_discover_tests(ridge-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
