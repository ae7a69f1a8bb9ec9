cmake_minimum_required(VERSION 3.22)
project(Stowage VERSION 0.1.0 DESCRIPTION "A desktop planner for Kubernetes GPU clusters" LANGUAGES CXX)

option(STOWAGE_DESKTOP "Build the desktop application (needs Qt 6)" ON)
option(STOWAGE_TESTS "Build the tests and benchmarks" ON)
option(STOWAGE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)

add_subdirectory(engine)
add_subdirectory(app)
if(STOWAGE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
