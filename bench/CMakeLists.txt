if(NOT UPWELL_BUILD_RENDER)
  message(FATAL_ERROR "The benchmarks need UPWELL_BUILD_RENDER=ON")
endif()

find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(upwell_bench ${sources})
target_include_directories(upwell_bench PRIVATE . ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(upwell_bench PRIVATE upwell::render upwell_internal benchmark::benchmark)

find_package(MPI QUIET COMPONENTS CXX)
find_path(HYPRE_INCLUDE_DIR HYPRE_struct_ls.h PATH_SUFFIXES hypre)
find_library(HYPRE_LIBRARY HYPRE)
if(MPI_FOUND AND HYPRE_LIBRARY)
  add_executable(upwell_poisson EXCLUDE_FROM_ALL peers/poisson.cpp)
  target_include_directories(upwell_poisson SYSTEM PRIVATE ${HYPRE_INCLUDE_DIR})
  target_link_libraries(upwell_poisson PRIVATE upwell upwell_internal MPI::MPI_CXX ${HYPRE_LIBRARY})
endif()
