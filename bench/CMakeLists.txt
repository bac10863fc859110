add_library(ridge_synthetic STATIC
  synthetic/agents.cpp
  synthetic/compute_counters.cpp
  synthetic/database.cpp
  synthetic/gpu.cpp
  synthetic/kernels.cpp
  synthetic/launch.cpp
  synthetic/long_writer.cpp
  synthetic/memory_counters.cpp
  synthetic/ncu_report.cpp
  synthetic/ncu_run.cpp
  synthetic/passes.cpp
  synthetic/readings.cpp
  synthetic/rocpd_schema.cpp
  synthetic/rocpd_writer.cpp
  synthetic/rocprofv3_writer.cpp
  synthetic/synthetic.cpp
  synthetic/sysinfo.cpp
  synthetic/text_file.cpp
  synthetic/wide_writer.cpp
  synthetic/workload.cpp
)
target_link_libraries(ridge_synthetic PUBLIC ridge_options PRIVATE fmt::fmt SQLite::SQLite3 PkgConfig::isal)
target_include_directories(ridge_synthetic SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
# Fused multiply-adds round differently, and the output must be the same on every machine.
target_compile_options(ridge_synthetic PRIVATE -ffp-contract=off)

add_executable(ridge-synthesize synthetic/main.cpp)
target_link_libraries(ridge-synthesize PRIVATE ridge_synthetic)
