# Only a real X server can drag. Each run gets a display of its own.
foreach(name IN ITEMS window files)
    add_executable(${name}_tests ${name}_test.cpp)
    target_link_libraries(${name}_tests PRIVATE stowage_window stowage_catch Catch2::Catch2WithMain)
    target_compile_definitions(${name}_tests PRIVATE STOWAGE_PROGRAM="$<TARGET_FILE:stowage>")
    target_precompile_headers(${name}_tests REUSE_FROM stowage_views)
    add_dependencies(${name}_tests stowage)
    add_test(NAME ${name} COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1600x1000x24" $<TARGET_FILE:${name}_tests>)
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT QT_QPA_PLATFORM=xcb)
endforeach()

add_executable(layout_tests layout_test.cpp)
target_link_libraries(layout_tests PRIVATE stowage_window stowage_catch Catch2::Catch2WithMain)
target_precompile_headers(layout_tests REUSE_FROM stowage_views)
add_test(NAME layout COMMAND layout_tests)

find_package(benchmark REQUIRED)
add_executable(canvas_bench canvas_bench.cpp)
target_link_libraries(canvas_bench PRIVATE stowage_views benchmark::benchmark)
target_precompile_headers(canvas_bench REUSE_FROM stowage_views)

add_executable(window_bench window_bench.cpp)
target_link_libraries(window_bench PRIVATE stowage_window)
target_precompile_headers(window_bench REUSE_FROM stowage_views)
