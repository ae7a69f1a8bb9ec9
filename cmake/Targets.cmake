find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)

set(STOWAGE_STANDARD_HEADERS <algorithm> <array> <chrono> <functional> <map> <memory> <optional> <set> <span> <string>
    <string_view> <unordered_map> <variant> <vector> <fmt/format.h> <tl/expected.hpp>)

# One layer of the engine: every source file under engine/NAME, linked to the layers and libraries that it may use.
function(stowage_engine_layer name)
    cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/${name}/*.cpp)
    add_library(stowage_${name} STATIC ${sources})
    target_include_directories(stowage_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(stowage_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    if(name STREQUAL "core")
        target_precompile_headers(stowage_core PRIVATE ${STOWAGE_STANDARD_HEADERS})
    else()
        target_precompile_headers(stowage_${name} REUSE_FROM stowage_core)
    endif()
endfunction()
