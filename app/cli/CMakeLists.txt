find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(stowctl ${sources})
target_link_libraries(stowctl PRIVATE stowage_analysis stowage_files stowage_live CLI11::CLI11)
target_compile_definitions(stowctl PRIVATE STOWAGE_VERSION="${PROJECT_VERSION}")
# It only reads flags, and optimising CLI11 for that takes longer than all the rest of it.
target_compile_options(stowctl PRIVATE ${STOWAGE_LIGHT_OPTIMISATION})
stowage_join_by_folder(stowctl)
add_dependencies(stowctl layers)
