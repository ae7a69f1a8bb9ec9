add_test(NAME dumps COMMAND ${CMAKE_COMMAND} -E env STOWCTL=$<TARGET_FILE:stowctl> PYTHONDONTWRITEBYTECODE=1
         ${CMAKE_CURRENT_SOURCE_DIR}/test_ways_of_saving.py)

find_package(PkgConfig REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
add_executable(yaml_pass yaml_pass.cpp)
target_link_libraries(yaml_pass PRIVATE PkgConfig::YAML)
