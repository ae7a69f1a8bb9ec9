find_package(Qt6 REQUIRED COMPONENTS Test)

# The tests of the window share this, and so the precompiled headers. Optimising test bodies costs more than it saves.
add_library(stowage_widget_test INTERFACE)
target_link_libraries(stowage_widget_test INTERFACE stowage_views Qt6::Test stowage_catch Catch2::Catch2WithMain)
target_compile_options(stowage_widget_test INTERFACE -O0)
# Qt defines these for each folder, which would keep another folder from using those headers.
target_compile_options(stowage_widget_test INTERFACE -UQT_TESTCASE_BUILDDIR -UQT_TESTCASE_SOURCEDIR)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(views_tests ${sources})
stowage_join_by_folder(views_tests)
target_link_libraries(views_tests PRIVATE stowage_widget_test)
get_target_property(headers stowage_views PRECOMPILE_HEADERS)
target_precompile_headers(views_tests PRIVATE ${headers} <QTest> <tests/support/catch.hpp>)
add_test(NAME views COMMAND views_tests)

# Each is a tree of one file, which the check of the layers must refuse.
function(stowage_refused_tree name file included why)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}/${file} "#include \"${included}\"\n")
    add_test(NAME views_${name} COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_BINARY_DIR}/${name}
                                        -P ${PROJECT_SOURCE_DIR}/cmake/Layers.cmake)
    set_tests_properties(views_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${file} ${why}")
endfunction()
stowage_refused_tree(upward_include views/demand/a.cpp views/plan/b.hpp "may not #include")
stowage_refused_tree(unlisted_folder views/new/a.cpp views/theme/b.hpp "may not be there")
