# Run while installing: copies Qt's plugins from `plugin_folder`, and all that they and `programs` link, into
# `private_libraries`. What belongs to the machine's kernel, graphics and fonts is left to the machine.
set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
set(plugins "")
foreach(plugin platforms/libqxcb platforms/libqoffscreen imageformats/libqsvg iconengines/libqsvgicon
               platforminputcontexts/libcomposeplatforminputcontextplugin)
    get_filename_component(kind ${plugin} DIRECTORY)
    list(APPEND plugins ${plugin_folder}/${plugin}.so)
    file(COPY ${plugin_folder}/${plugin}.so DESTINATION ${prefix}/${private_libraries}/plugins/${kind})
endforeach()
file(WRITE ${prefix}/bin/qt.conf "[Paths]\nPlugins = ../${private_libraries}/plugins\n")

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${plugins} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so" "^lib(E?GL|OpenGL|drm|gbm)"
                         "^lib(X11|X11-xcb|xcb|fontconfig|freetype|dbus-1|systemd|udev)\\.so")
foreach(library IN LISTS libraries)
    file(COPY ${library} DESTINATION ${prefix}/${private_libraries} FOLLOW_SYMLINK_CHAIN)
    # Each one's licence goes with it.
    get_filename_component(name ${library} NAME)
    execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" owner "${owner}")
    if(EXISTS /usr/share/doc/${owner}/copyright)
        file(COPY /usr/share/doc/${owner}/copyright DESTINATION ${prefix}/share/doc/bundled/${owner} FOLLOW_SYMLINK_CHAIN)
    endif()
endforeach()
