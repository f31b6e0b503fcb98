find_package(benchmark REQUIRED)

add_executable(upwell_bench bench.cpp)
target_include_directories(upwell_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(upwell_bench PRIVATE upwell upwell_internal benchmark::benchmark)
