find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(views_tests ${sources})
target_link_libraries(views_tests PRIVATE stowage_views Qt6::Test stowage_catch Catch2::Catch2WithMain)
target_precompile_headers(views_tests REUSE_FROM stowage_views)
add_test(NAME views COMMAND views_tests)
