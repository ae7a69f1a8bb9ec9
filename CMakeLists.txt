cmake_minimum_required(VERSION 3.22)
project(Stowage VERSION 0.1.0 DESCRIPTION "A desktop planner for Kubernetes GPU clusters" LANGUAGES CXX)

option(STOWAGE_DESKTOP "Build the desktop application (needs Qt 6)" ON)
option(STOWAGE_TESTS "Build the tests and benchmarks" ON)
option(STOWAGE_FUZZ "Link the fuzzers (needs clang; see the fuzz preset)" OFF)
option(STOWAGE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)

include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)

file(GLOB_RECURSE layered CONFIGURE_DEPENDS app/*.?pp engine/*.?pp views/*.?pp)
add_custom_command(OUTPUT layers.checked DEPENDS ${layered} cmake/Layers.cmake COMMENT "Checking the layers" VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/Layers.cmake
                   COMMAND ${CMAKE_COMMAND} -E touch layers.checked)
add_custom_target(layers ALL DEPENDS layers.checked)

add_subdirectory(engine)
if(STOWAGE_DESKTOP)
    find_package(Qt6 REQUIRED COMPONENTS Widgets Charts Svg)
    find_package(Threads REQUIRED)
    add_subdirectory(views)
endif()
add_subdirectory(app)
if(STOWAGE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
include(cmake/Packaging.cmake)
