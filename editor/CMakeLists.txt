pkg_check_modules(editor_libraries REQUIRED IMPORTED_TARGET cglm imgui jansson)

# What is edited, and how: no widgets in here.
set(model_sources
)

# What the user sees.
set(interface_sources
    plugin.c
)

cairn_add_plugin(editor SOURCES ${model_sources} ${interface_sources}
                 LIBRARIES PkgConfig::editor_libraries Threads::Threads m)
