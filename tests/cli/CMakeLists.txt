if(TARGET stowctl)
    add_test(NAME cli COMMAND ${CMAKE_COMMAND} -E env STOWCTL=$<TARGET_FILE:stowctl>
             ${CMAKE_CURRENT_SOURCE_DIR}/test_stowctl.py)
    foreach(command IN ITEMS review compare import handover plan)
        add_test(NAME cli-${command} COMMAND ${CMAKE_COMMAND} -E env STOWCTL=$<TARGET_FILE:stowctl>
                 ${CMAKE_CURRENT_SOURCE_DIR}/test_${command}.py)
    endforeach()
endif()
