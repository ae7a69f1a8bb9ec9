if(TARGET stowctl)
    add_test(NAME conformance COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/oracle replay --stowctl $<TARGET_FILE:stowctl>)
endif()
