if(TARGET stowctl)
    add_test(NAME cli COMMAND ${CMAKE_COMMAND} -E env STOWCTL=$<TARGET_FILE:stowctl>
             ${CMAKE_CURRENT_SOURCE_DIR}/test_stowctl.py)
    foreach(command IN ITEMS compare compare_schedulers fixes handover import import_amounts import_load kai_archive left_out namesakes plan prices released review
                             render render_guards teaching)
        add_test(NAME cli-${command} COMMAND ${CMAKE_COMMAND} -E env STOWCTL=$<TARGET_FILE:stowctl>
                 ${CMAKE_CURRENT_SOURCE_DIR}/test_${command}.py)
    endforeach()
    # ./dev test puts kubectl and helm there.
    set_tests_properties(cli-render PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT RENDERERS=${PROJECT_SOURCE_DIR}/build/renderers/bin)
endif()

# The python3 that comes first on PATH may not be the one that the system's packages are for.
execute_process(COMMAND python3 -c "import jsonschema, yaml" RESULT_VARIABLE lacks OUTPUT_QUIET ERROR_QUIET)
set(python python3)
if(lacks)
    set(python /usr/bin/python3)
endif()
add_test(NAME schema COMMAND ${CMAKE_COMMAND} -E env ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_schema.py)
