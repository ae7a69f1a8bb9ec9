add_subdirectory(cli)
if(STOWAGE_DESKTOP)
    add_subdirectory(desktop)
endif()
