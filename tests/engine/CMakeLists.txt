file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(engine_tests ${sources} ../support/random_scenario.cpp ../support/random_kai_tenants.cpp
               ../support/random_tenants.cpp
               ../support/shapes.cpp)
stowage_join_by_folder(engine_tests)
target_link_libraries(engine_tests PRIVATE stowage_analysis stowage_files stowage_live stowage_catch Catch2::Catch2WithMain)
target_precompile_headers(engine_tests PRIVATE ${STOWAGE_STANDARD_HEADERS} <tests/support/catch.hpp>
                          <tests/support/runs.hpp>)
# Optimising test bodies costs more time than it saves.
target_compile_options(engine_tests PRIVATE -O0)
add_test(NAME engine COMMAND engine_tests "~[properties]~[cases]")
add_test(NAME engine-cases COMMAND engine_tests "[cases]")
add_test(NAME engine-properties COMMAND engine_tests "[properties]")
