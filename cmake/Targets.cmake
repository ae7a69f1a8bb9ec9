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

# Compiles the files that match the patterns, at any depth, into `target` as builtinFiles().
function(stowage_embed_files target)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
    list(JOIN files "|" joined)
    list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/)
    set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/builtin_files.cpp)
    add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${joined} -DOUTPUT=${output} -P ${script})
    target_sources(${target} PRIVATE ${output})
endfunction()
