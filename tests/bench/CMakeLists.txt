find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(stowage_bench ${sources} ../support/shapes.cpp)
stowage_join_by_folder(stowage_bench)
target_link_libraries(stowage_bench PRIVATE stowage_analysis stowage_files benchmark::benchmark_main)
# Compiled as a library is, so that it can use the engine's precompiled headers.
set_target_properties(stowage_bench PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(stowage_bench PRIVATE -fPIC)
target_precompile_headers(stowage_bench REUSE_FROM stowage_placement)

add_executable(growth_bench growth/growth_bench.cpp ../support/shapes.cpp)
target_link_libraries(growth_bench PRIVATE stowage_core)
target_compile_options(growth_bench PRIVATE -O0)
