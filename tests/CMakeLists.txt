find_package(Catch2 REQUIRED)

add_library(stowage_catch INTERFACE)
target_compile_definitions(stowage_catch INTERFACE STOWAGE_CATCH_MAJOR=${Catch2_VERSION_MAJOR}
                           STOWAGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(stowage_catch INTERFACE Catch2::Catch2)

add_subdirectory(engine)
add_subdirectory(bench)
if(STOWAGE_DESKTOP)
    add_subdirectory(views)
    add_subdirectory(window)
endif()
add_subdirectory(acceptance)
add_subdirectory(cli)
add_subdirectory(conformance)
add_subdirectory(dumps)
add_subdirectory(fuzz)
add_subdirectory(install)
