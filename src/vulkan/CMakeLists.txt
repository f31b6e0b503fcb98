if(NOT UPWELL_BUILD_VULKAN)
  target_sources(upwell PRIVATE left_out.cpp)
  return()
endif()

find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_raii.hpp HINTS $ENV{VULKAN_SDK}/include REQUIRED)
find_program(GLSLC glslc HINTS $ENV{VULKAN_SDK}/bin REQUIRED)

# Compiles a shader to a list of numbers, and adds it to the table of kernels. Further arguments go to glslc.
# Optimising is left to the driver: with -O, glslc drops `precise` from the loops that it unrolls.
macro(add_kernel source name)
  add_custom_command(OUTPUT ${name}.inc
    COMMAND ${GLSLC} --target-env=vulkan1.2 -Werror -mfmt=num -MD -MF ${name}.d ${ARGN}
            -I ${PROJECT_SOURCE_DIR}/src -I ${CMAKE_CURRENT_SOURCE_DIR}/shaders ${source} -o ${name}.inc
    DEPENDS ${source} DEPFILE ${name}.d COMMENT "Compiling the kernel ${name}" VERBATIM)
  list(APPEND compiled ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
  string(APPEND arrays "const std::uint32_t ${name}[] = {\n#include \"${name}.inc\"\n};\n")
  string(APPEND entries "      {\"${name}\", ${name}},\n")
endmacro()

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS shaders/*.comp)
foreach(shader ${shaders})
  cmake_path(GET shader STEM stem)
  add_kernel(${shader} ${stem})
  file(STRINGS ${shader} uses_wide_numbers REGEX "wide\\.glsl")
  if(uses_wide_numbers)
    add_kernel(${shader} ${stem}_in_pairs -DFLOAT_PAIRS)
  endif()
endforeach()
configure_file(runtime/kernels.cpp.in kernels.cpp @ONLY)
add_custom_target(upwell_kernels DEPENDS ${compiled})
add_dependencies(upwell upwell_kernels)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "left_out\\.cpp$")
target_sources(upwell PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/kernels.cpp)
target_include_directories(upwell_internal SYSTEM INTERFACE ${VULKAN_INCLUDE_DIR})
# The loader is opened at run time, and only if a world asks for it.
target_link_libraries(upwell PRIVATE ${CMAKE_DL_LIBS})
