# For maintainers: it rewrites a committed data file, and Ridge itself never needs CUDA.
find_path(CUPTI_INCLUDE_DIR cupti_profiler_host.h
  HINTS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES include extras/CUPTI/include)
find_library(CUPTI_LIBRARY cupti HINTS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES lib64 extras/CUPTI/lib64)
find_path(CUDA_INCLUDE_DIR cuda.h HINTS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES include)
if(CUPTI_INCLUDE_DIR AND CUPTI_LIBRARY AND CUDA_INCLUDE_DIR)
  add_executable(ridge-cupti-names cupti_names.cpp)
  target_include_directories(ridge-cupti-names SYSTEM PRIVATE ${CUPTI_INCLUDE_DIR} ${CUDA_INCLUDE_DIR})
  target_link_libraries(ridge-cupti-names PRIVATE ridge_options fmt::fmt ${CUPTI_LIBRARY})
endif()
