find_package(CLI11 2 REQUIRED)

add_executable(upwell_cli commands.cpp inspect.cpp interruption.cpp main.cpp progress.cpp)
set_target_properties(upwell_cli PROPERTIES OUTPUT_NAME upwell)
target_compile_options(upwell_cli PRIVATE $<TARGET_PROPERTY:upwell_internal,INTERFACE_COMPILE_OPTIONS>)
target_link_libraries(upwell_cli PRIVATE upwell::io CLI11::CLI11 fmt::fmt-header-only)
