include(GNUInstallDirs)
find_path(OPENVDB_INCLUDE_DIR openvdb/openvdb.h)
find_library(OPENVDB_LIBRARY openvdb)
# OpenVDB's headers include Boost's, which Debian's package does not pull in.
find_path(BOOST_INCLUDE_DIR boost/any.hpp)
if(NOT OPENVDB_INCLUDE_DIR OR NOT OPENVDB_LIBRARY OR NOT BOOST_INCLUDE_DIR)
  message(FATAL_ERROR
    "OpenVDB was not found; install libopenvdb-dev and libboost-dev, or configure with -DUPWELL_BUILD_VDB=OFF")
endif()

add_library(upwell_vdb MODULE crossings.cpp grids.cpp)
# It takes C++ types, so it serves only its own version. Its symbols must stay visible: it shares the static members of
# OpenVDB's templates with that library, which otherwise crashes as it starts.
set_target_properties(upwell_vdb PROPERTIES OUTPUT_NAME upwell_vdb-${PROJECT_VERSION} UNITY_BUILD OFF
  CXX_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(upwell_vdb PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(upwell_vdb SYSTEM PRIVATE ${OPENVDB_INCLUDE_DIR} ${BOOST_INCLUDE_DIR})
target_compile_options(upwell_vdb PRIVATE $<TARGET_PROPERTY:upwell_internal,INTERFACE_COMPILE_OPTIONS>)
target_link_libraries(upwell_vdb PRIVATE ${OPENVDB_LIBRARY} TBB::tbb)

add_dependencies(upwell_io upwell_vdb)
target_link_libraries(upwell_io PRIVATE ${CMAKE_DL_LIBS})
# This puts the module's folder on the run path of a program that CMake links to an installed copy.
target_link_directories(upwell_io INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}>)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(SOURCE ../vdb.cpp TARGET_DIRECTORY upwell_io PROPERTY COMPILE_DEFINITIONS
  UPWELL_VDB_MODULE="$<TARGET_FILE_NAME:upwell_vdb>" UPWELL_BIN_TO_LIB="${bin_to_lib}")
