# All but main(), so that tests can drive the same window.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(stowage_window STATIC ${sources})
target_link_libraries(stowage_window PUBLIC stowage_views)
target_precompile_headers(stowage_window REUSE_FROM stowage_views)

add_executable(stowage main.cpp)
target_link_libraries(stowage PRIVATE stowage_window)
target_precompile_headers(stowage REUSE_FROM stowage_views)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS STOWAGE_VERSION="${PROJECT_VERSION}")
