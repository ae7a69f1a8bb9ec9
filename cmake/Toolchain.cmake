set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Designated initialisers leave out the members that keep their defaults.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-semantic-interposition)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # gcc 12 raises these inside its own std::string, std::optional and std::vector.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow)
endif()
if(STOWAGE_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold COMPILER_KNOWS_MOLD)
    if(COMPILER_KNOWS_MOLD)
        add_link_options(-fuse-ld=mold)
    endif()
endif()
