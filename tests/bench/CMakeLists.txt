find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(stowage_bench ${sources})
target_link_libraries(stowage_bench PRIVATE stowage_analysis benchmark::benchmark_main)
target_precompile_headers(stowage_bench PRIVATE ${STOWAGE_STANDARD_HEADERS})
