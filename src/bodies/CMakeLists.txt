if(NOT UPWELL_BUILD_BODIES)
  target_sources(upwell PRIVATE left_out.cpp screw.cpp seepage.cpp stand_in.cpp)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(BULLET REQUIRED bullet-float64)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "left_out\\.cpp$")
target_sources(upwell PRIVATE ${sources})
target_include_directories(upwell SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_compile_definitions(upwell PRIVATE BT_USE_DOUBLE_PRECISION)
# These are full paths, so the installed package need not look for Bullet.
list(FILTER BULLET_LINK_LIBRARIES EXCLUDE REGEX SoftBody)
target_link_libraries(upwell PRIVATE ${BULLET_LINK_LIBRARIES})
set(upwell_bullet_libraries ${BULLET_LINK_LIBRARIES} PARENT_SCOPE)
