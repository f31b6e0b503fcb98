cmake_minimum_required(VERSION 3.22)
project(upwell VERSION 0.1.0 DESCRIPTION "A liquid simulation engine" LANGUAGES CXX)

option(UPWELL_BUILD_IO "Build upwell::io and the command line, which need Assimp, toml++ and CLI11" ON)
option(UPWELL_BUILD_VULKAN "Build the Vulkan back end, which needs glslc and the Vulkan headers" ON)
option(UPWELL_BUILD_BODIES "Build free bodies, which need Bullet in double precision" ON)
include(CMakeDependentOption)
string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" Linux LINUX_TARGET)
cmake_dependent_option(UPWELL_BUILD_VDB "Build the module that writes volumes, which needs OpenVDB" ON
  "UPWELL_BUILD_IO;LINUX_TARGET" OFF)
cmake_dependent_option(UPWELL_BUILD_RENDER "Build upwell::render, which needs stb" ON
  "UPWELL_BUILD_IO;UPWELL_BUILD_VULKAN" OFF)
cmake_dependent_option(UPWELL_BUILD_VIEWER "Build `upwell view`, which needs GLFW and Dear ImGui" ON
  UPWELL_BUILD_RENDER OFF)
option(UPWELL_BUILD_TESTS "Build the tests" OFF)
option(UPWELL_BUILD_BENCH "Build the benchmarks" OFF)
set(UPWELL_UNITY folder CACHE STRING "What is compiled as one file: a `file`, a `folder`, or a `tree` such as src/io")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Eigen3 3.4 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(glm REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(Threads REQUIRED)

# What every target that includes headers from src/ needs.
add_library(upwell_internal INTERFACE)
target_include_directories(upwell_internal INTERFACE src)
target_link_libraries(upwell_internal INTERFACE glm::glm fmt::fmt-header-only hwy::hwy)
# The kernels need a lane count that is known when compiling, which SVE and RVV lack. SSSE3 would add little to SSE4.
target_compile_definitions(upwell_internal INTERFACE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(MSVC)
  target_compile_options(upwell_internal INTERFACE /utf-8 /bigobj)
  target_compile_definitions(upwell_internal INTERFACE NOMINMAX)
else()
  target_compile_options(upwell_internal INTERFACE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-ignored-attributes -fno-math-errno)
endif()
if(MINGW)
  # GCC spills AVX vectors with aligned moves, although on Windows it aligns the stack only to 16 bytes.
  target_compile_options(upwell_internal INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
endif()

# GCC 12 raises this falsely for joined strings.
target_compile_options(upwell_internal INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

add_subdirectory(src)
add_subdirectory(src/bodies)
add_subdirectory(src/vulkan)
if(UPWELL_BUILD_IO)
  add_subdirectory(src/io)
  add_subdirectory(apps/cli)
endif()
add_subdirectory(src/capi)
if(UPWELL_BUILD_RENDER)
  add_subdirectory(src/render)
endif()
if(UPWELL_BUILD_VIEWER)
  add_subdirectory(apps/viewer)
endif()
if(SKBUILD AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bindings/python)
endif()
if(UPWELL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(UPWELL_BUILD_BENCH)
  add_subdirectory(bench)
endif()

include(cmake/unity.cmake)
include(cmake/install.cmake)
