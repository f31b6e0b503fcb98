# Static libraries for Windows, from Debian's source packages in SOURCES.
cmake_minimum_required(VERSION 3.25)
project(windows_libraries LANGUAGES C CXX)
include(CMakePackageConfigHelpers)

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)
set(BUILD_SHARED_LIBS OFF)
add_compile_options(-w)

block()
  # oneTBB warns against a static build, since a process may then hold two pools of threads. Here that is wanted: the
  # host may have loaded another version.
  set(TBB_TEST OFF)
  set(TBB_STRICT OFF)
  set(TBBMALLOC_BUILD OFF)
  add_subdirectory(${SOURCES}/onetbb onetbb)
  # Under MinGW its functions are marked for export, and would be exported by any DLL that links them.
  target_compile_definitions(tbb PRIVATE __TBB_detail__export_H TBB_EXPORT= TBBMALLOC_EXPORT=)
endblock()

block()
  set(HWY_ENABLE_CONTRIB OFF)
  set(HWY_ENABLE_EXAMPLES OFF)
  set(HWY_ENABLE_TESTS OFF)
  add_subdirectory(${SOURCES}/highway highway)
endblock()

# Bullet's own build takes several times as long as these files, which include all the others.
block()
  set(bullet ${SOURCES}/bullet/src)
  add_library(bullet ${bullet}/btLinearMathAll.cpp ${bullet}/btBulletCollisionAll.cpp ${bullet}/btBulletDynamicsAll.cpp)
  target_include_directories(bullet PRIVATE ${bullet})
  target_compile_definitions(bullet PRIVATE BT_USE_DOUBLE_PRECISION)
  install(TARGETS bullet)
  install(DIRECTORY ${bullet}/ DESTINATION include/bullet FILES_MATCHING PATTERN *.h)
  install(FILES bullet-float64.pc DESTINATION lib/pkgconfig)
endblock()

block()
  set(zstd ${SOURCES}/libzstd/lib)
  file(GLOB sources ${zstd}/common/*.c ${zstd}/compress/*.c ${zstd}/decompress/*.c)
  add_library(zstd ${sources})
  target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
  install(TARGETS zstd)
  install(FILES ${zstd}/zstd.h TYPE INCLUDE)
endblock()

# Assimp's own build needs Draco and minizip, which Debian lacks for MinGW. This is the part that Upwell calls.
block()
  set(assimp ${SOURCES}/assimp)
  set(code ${assimp}/code)
  file(GLOB sources ${code}/Common/*.cpp ${code}/Material/*.cpp ${code}/AssetLib/Obj/*.cpp ${code}/AssetLib/Ply/*.cpp
    ${code}/AssetLib/STL/*.cpp ${code}/AssetLib/glTF*/*.cpp ${code}/PostProcessing/ProcessHelper.cpp
    ${code}/PostProcessing/ArmaturePopulate.cpp ${code}/PostProcessing/TriangulateProcess.cpp
    ${code}/PostProcessing/ValidateDataStructure.cpp)
  list(FILTER sources EXCLUDE REGEX "(/Assimp|/Compression|Exporter|/ZipArchiveIOSystem)\\.cpp$")

  file(READ ${code}/Common/ImporterRegistry.cpp importers)
  file(READ ${code}/Common/PostStepRegistry.cpp steps)
  string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" left_out "${importers}${steps}")
  list(FILTER left_out EXCLUDE REGEX "_NO_(OBJ|PLY|STL|GLTF[12]?|ARMATUREPOPULATE|TRIANGULATE|VALIDATEDS)_")

  file(STRINGS ${assimp}/CMakeLists.txt project REGEX "^PROJECT")
  string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)" version ${project})
  set(ASSIMP_VERSION_MAJOR ${CMAKE_MATCH_1})
  set(ASSIMP_VERSION_MINOR ${CMAKE_MATCH_2})
  set(ASSIMP_VERSION_PATCH ${CMAKE_MATCH_3})
  set(GIT_COMMIT_HASH 0)
  configure_file(${assimp}/revision.h.in revision.h)
  configure_file(${assimp}/include/assimp/config.h.in assimp/config.h)
  write_basic_package_version_file(assimp-config-version.cmake VERSION ${version} COMPATIBILITY SameMajorVersion)

  find_path(UTF8_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
  add_library(assimp ${sources})
  target_include_directories(assimp INTERFACE $<INSTALL_INTERFACE:include>
    PRIVATE ${PROJECT_BINARY_DIR} ${assimp}/include ${code} ${assimp}/contrib/rapidjson/include ${UTF8_INCLUDE_DIR})
  target_compile_definitions(assimp PRIVATE
    ${left_out} ASSIMP_BUILD_NO_EXPORT RAPIDJSON_HAS_STDSTRING=1 RAPIDJSON_NOMEMBERITERATORCLASS)
  target_compile_options(assimp PRIVATE -fno-strict-aliasing)
  install(TARGETS assimp EXPORT assimp-config)
  install(EXPORT assimp-config NAMESPACE assimp:: DESTINATION lib/cmake/assimp)
  install(FILES ${PROJECT_BINARY_DIR}/assimp-config-version.cmake DESTINATION lib/cmake/assimp)
  install(DIRECTORY ${assimp}/include/assimp ${PROJECT_BINARY_DIR}/assimp TYPE INCLUDE)
endblock()
