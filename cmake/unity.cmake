# Most of the time of the compiler and the linter goes to headers, so files are compiled in groups, which read them once.
# Names in unnamed namespaces must therefore differ within the largest group: a folder of src/ with all below it, or tests/.
if(UPWELL_UNITY STREQUAL file)
  return()
endif()

# GCC takes the grouped files for headers, and so warns of their unnamed namespaces.
target_compile_options(upwell_internal INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

foreach(target upwell upwell_c upwell_io upwell_render upwell_viewer upwell_cli upwell_tests upwell_bench)
  if(NOT TARGET ${target})
    continue()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(base ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "kernels\\.cpp$")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base})
    # Highway compiles these once for each instruction set, by including them again.
    file(STRINGS ${source} includes_itself REGEX "foreach_target")
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(UPWELL_UNITY STREQUAL tree)
      string(REGEX MATCH "^(src/)?[^/]+" folder ${folder})
    endif()
    string(MAKE_C_IDENTIFIER ${folder} group)
    if(NOT includes_itself)
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endforeach()

# clang-tidy takes its settings from the folders above the file that it is given.
if(CMAKE_EXPORT_COMPILE_COMMANDS)
  foreach(folder . tests bench)
    configure_file(${folder}/.clang-tidy ${folder}/.clang-tidy COPYONLY)
  endforeach()
endif()
