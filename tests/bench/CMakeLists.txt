find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(stowage_bench ${sources})
stowage_join_by_folder(stowage_bench)
target_link_libraries(stowage_bench PRIVATE stowage_analysis stowage_files benchmark::benchmark_main)
target_precompile_headers(stowage_bench REUSE_FROM stowage_placement)
