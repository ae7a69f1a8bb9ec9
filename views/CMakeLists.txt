file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
add_library(stowage_views STATIC ${sources} ${PROJECT_SOURCE_DIR}/resources/icons/icons.qrc)
stowage_join_by_folder(stowage_views)
# Qt 6.4's moc cannot parse libstdc++'s <concepts>, and needs nothing from it.
set_target_properties(stowage_views PROPERTIES AUTOMOC ON AUTORCC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
target_link_libraries(stowage_views PUBLIC stowage_analysis stowage_files stowage_live Qt6::Widgets Qt6::Charts Threads::Threads)
# One file needs it, and its compile flags would go to all.
target_link_libraries(stowage_views INTERFACE $<LINK_ONLY:Qt6::Svg>)
target_compile_definitions(stowage_views PUBLIC QT_NO_KEYWORDS)
# Widget code spends its time inside Qt, so a higher level would only slow the build, except for what is per GPU.
target_compile_options(stowage_views PRIVATE ${STOWAGE_LIGHT_OPTIMISATION})
set_source_files_properties(theme/raster.cpp canvas/site_painter.cpp canvas/site_layout.cpp
                            PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
target_precompile_headers(stowage_views PRIVATE ${STOWAGE_STANDARD_HEADERS} <QApplication> <QBoxLayout> <QComboBox>
                          <QLabel> <QLineEdit> <QListView> <QMenu> <QMouseEvent> <QPainter> <QPushButton>
                          <QStyledItemDelegate> <QTimer> <QUndoStack> <engine/simulation/frame.hpp>)
