# The python3 that comes first on PATH may not be the one that the system's packages are for.
execute_process(COMMAND python3 -c "import yaml" RESULT_VARIABLE lacks OUTPUT_QUIET ERROR_QUIET)
set(python python3)
if(lacks)
    set(python /usr/bin/python3)
endif()

if(TARGET stowctl)
    foreach(subject IN ITEMS kept_fields same_run redaction reading diff)
        add_test(NAME snapshots-${subject} COMMAND ${CMAKE_COMMAND} -E env STOWCTL=$<TARGET_FILE:stowctl>
                 ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_${subject}.py)
    endforeach()
endif()
