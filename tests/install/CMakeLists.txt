find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(STOWAGE_DESKTOP AND DPKG_SHLIBDEPS)
    add_test(NAME install COMMAND ${CMAKE_COMMAND} -E env BUILD=${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/test_packages.py)
endif()
