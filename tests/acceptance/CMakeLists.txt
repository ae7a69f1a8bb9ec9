# The folders under cases/ that ctest runs, one test each.
set(folders autoscaling autoscaling-observed clouds clusters defects devices explain failures field gangs gangs-observed
    hami kai kai-observed kinds kueue kueue-observed reasons reports scaling scheduler scheduler-observed
    services stays upstream
    volcano volcano-observed workloads)

if(TARGET stowctl)
    foreach(folder IN LISTS folders)
        add_test(NAME acceptance-${folder} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.py --stowctl $<TARGET_FILE:stowctl>
                 ${CMAKE_CURRENT_SOURCE_DIR}/cases/${folder})
    endforeach()
    add_test(NAME explain COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/explain.py --stowctl $<TARGET_FILE:stowctl>
             ${CMAKE_CURRENT_SOURCE_DIR}/cases)
    add_test(NAME renamed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/renamed.py --stowctl $<TARGET_FILE:stowctl>
             ${CMAKE_CURRENT_SOURCE_DIR}/cases)
endif()
