find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)

set(STOWAGE_STANDARD_HEADERS <algorithm> <array> <chrono> <functional> <map> <memory> <optional> <set> <span> <string>
    <string_view> <unordered_map> <variant> <vector> <fmt/format.h> <fmt/ranges.h> <tl/expected.hpp>)

# Compiles the target's sources a folder at a time, so that what they all include is read once. Names in the unnamed
# namespaces of one folder must therefore differ.
function(stowage_join_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    if(STOWAGE_LINT)
        target_compile_definitions(${target} PRIVATE STOWAGE_JOINED) # tells .ci/tidy.py to do the same
    endif()
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(folder ${source} DIRECTORY)
        get_filename_component(name "${folder}" NAME)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${name}")
    endforeach()
endfunction()

# One layer of the engine: every source file under engine/NAME, linked to the layers and libraries that it may use.
# It precompiles the standard headers and those of PRECOMPILE, unless it shares another layer's.
function(stowage_engine_layer name)
    cmake_parse_arguments(ARG "" "HEADERS_OF" "PUBLIC;PRIVATE;PRECOMPILE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/${name}/*.cpp)
    add_library(stowage_${name} STATIC ${sources})
    stowage_join_by_folder(stowage_${name})
    target_include_directories(stowage_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(stowage_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    if(ARG_HEADERS_OF)
        target_precompile_headers(stowage_${name} REUSE_FROM stowage_${ARG_HEADERS_OF})
    else()
        target_precompile_headers(stowage_${name} PRIVATE ${STOWAGE_STANDARD_HEADERS} ${ARG_PRECOMPILE})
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
