find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(stowctl ${sources})
target_link_libraries(stowctl PRIVATE stowage_analysis stowage_live CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS STOWAGE_VERSION="${PROJECT_VERSION}")
