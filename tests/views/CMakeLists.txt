find_package(Qt6 REQUIRED COMPONENTS Test)

# The tests of the window share this, and so the precompiled headers. Optimising test bodies costs more than it saves.
add_library(stowage_widget_test INTERFACE)
target_link_libraries(stowage_widget_test INTERFACE stowage_views Qt6::Test stowage_catch Catch2::Catch2WithMain)
target_compile_options(stowage_widget_test INTERFACE -O0)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(views_tests ${sources})
stowage_join_by_folder(views_tests)
target_link_libraries(views_tests PRIVATE stowage_widget_test)
get_target_property(headers stowage_views PRECOMPILE_HEADERS)
target_precompile_headers(views_tests PRIVATE ${headers} <QTest> <tests/support/catch.hpp>)
add_test(NAME views COMMAND views_tests)
