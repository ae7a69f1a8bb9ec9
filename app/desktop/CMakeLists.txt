# All but main(), so that tests can drive the same window.
add_library(stowage_window STATIC file_commands.cpp main_window.cpp menus.cpp recovery_bar.cpp)
target_link_libraries(stowage_window PUBLIC stowage_views)
target_precompile_headers(stowage_window REUSE_FROM stowage_views)

add_executable(stowage main.cpp)
target_link_libraries(stowage PRIVATE stowage_window)
target_precompile_headers(stowage REUSE_FROM stowage_views)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS STOWAGE_VERSION="${PROJECT_VERSION}")
