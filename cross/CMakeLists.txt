# Upwell, and those of its tests that can run under an emulator. cross/run builds this.
cmake_minimum_required(VERSION 3.25)
project(upwell_cross LANGUAGES C CXX)
enable_testing()

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
# Windows looks for a DLL beside the program.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/upwell)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)

option(UPWELL_BUILD_RENDER "" OFF)
option(UPWELL_BUILD_VDB "" OFF)
add_subdirectory(${root} upwell EXCLUDE_FROM_ALL)

foreach(name dam_break floating_crate)
  add_executable(example_${name} ${root}/examples/c/${name}.c)
  target_link_libraries(example_${name} PRIVATE upwell_c m)
  add_test(NAME Example.${name} COMMAND example_${name})
endforeach()

find_package(Threads REQUIRED)
add_executable(host tests/host.c)
target_include_directories(host PRIVATE ${root}/include)
target_link_libraries(host PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m)
add_dependencies(host upwell_c)
add_test(NAME Host.Cpu COMMAND host $<TARGET_FILE:upwell_c> cpu)
if(WIN32)
  add_test(NAME Host.Vulkan COMMAND host $<TARGET_FILE:upwell_c> vulkan)
  add_test(NAME Dll.StandsAlone COMMAND ${PROJECT_SOURCE_DIR}/tests/check_dll ${CMAKE_OBJDUMP} $<TARGET_FILE:upwell_c>)
endif()

set(INSTALL_GTEST OFF)
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
target_compile_options(gtest PRIVATE -Wno-restrict)
find_package(Eigen3 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS ${root}/tests/cpu/*.cpp ${root}/tests/io/*.cpp ${root}/tests/checkpoints/*.cpp)
# These need RapidCheck.
list(FILTER sources EXCLUDE REGEX "conservation_test|damage_test")
file(COPY ${root}/tests/fixtures DESTINATION .)
foreach(name cube_files folder measures poisson stage_rig)
  list(APPEND sources ${root}/tests/support/${name}.cpp)
endforeach()
add_executable(unit_tests ${sources} tests/folder.cpp)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_include_directories(unit_tests PRIVATE ${root}/tests)
target_compile_options(unit_tests PRIVATE -O1)
target_link_libraries(unit_tests PRIVATE
  upwell::io upwell_internal Eigen3::Eigen gmock_main nlohmann_json::nlohmann_json)
# The first needs a POSIX shell, and the others take an emulator minutes.
add_test(NAME Units COMMAND unit_tests --gtest_filter=-Bake.CanBeMoved*:*IterationsGrow*:*Vulkan*)
