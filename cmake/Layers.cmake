# Run as a script by every build: refuses a source that includes a header of a later layer.

# Each folder may include from itself and from those before it. Files come late, so that a run cannot depend on a disk.
set(layers
    engine/core engine/cel engine/api engine/manifest engine/live engine/topology engine/cluster engine/placement
    engine/controllers engine/simulation engine/analysis engine/files
    views/jobs views/theme views/session views/forms views/canvas views/charts views/lists views/inspector
    views/header views/timebar views/tree views/palette views/start views/lesson views/export
    views/tenants views/demand views/plan views/compare views/import views/review
    app)

file(GLOB_RECURSE unlisted RELATIVE ${ROOT} ${ROOT}/engine/*.?pp ${ROOT}/views/*.?pp)
list(JOIN layers "|" pattern)
list(FILTER unlisted EXCLUDE REGEX "^(${pattern})/")
foreach(file IN LISTS unlisted)
    message(SEND_ERROR "${file} may not be there: cmake/Layers.cmake does not list its folder")
endforeach()

set(allowed)
foreach(layer IN LISTS layers)
    list(APPEND allowed ${layer})
    list(JOIN allowed "|" pattern)
    file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/${layer}/*.cpp ${ROOT}/${layer}/*.hpp)
    foreach(file IN LISTS files)
        file(STRINGS ${ROOT}/${file} includes REGEX "^#include \"(engine|views|app|tests)/")
        list(FILTER includes EXCLUDE REGEX "\"(${pattern})/")
        foreach(line IN LISTS includes)
            message(SEND_ERROR "${file} may not ${line}: cmake/Layers.cmake does not list that before ${layer}")
        endforeach()
    endforeach()
endforeach()
