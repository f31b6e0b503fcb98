find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
nanobind_add_module(upwell_python NB_SUPPRESS_WARNINGS ${sources})
# Compiled as one file, since most of the time goes to headers.
set_target_properties(upwell_python PROPERTIES OUTPUT_NAME _core UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(upwell_python PRIVATE upwell::render upwell_internal)

install(TARGETS upwell_python DESTINATION upwell COMPONENT python)
install(TARGETS upwell_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
if(UPWELL_BUILD_VDB)
  # One for the package and one for the command, since an installer may put them any distance apart.
  install(TARGETS upwell_vdb DESTINATION upwell COMPONENT python)
  install(TARGETS upwell_vdb DESTINATION ${SKBUILD_DATA_DIR}/${CMAKE_INSTALL_LIBDIR} COMPONENT python)
endif()
