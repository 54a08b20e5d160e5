pkg_check_modules(editor_libraries REQUIRED IMPORTED_TARGET cglm imgui jansson)

# What is edited, and how: no widgets in here.
set(model_sources
    document/carry.c document/clipboard.c document/document.c document/draft.c document/family.c
    document/files.c document/fragment.c document/insert.c document/mirror.c document/properties.c
    document/references.c document/selection.c document/shapes.c document/space.c
    document/structure.c document/survey.c document/transform.c
    runner/catalog.c runner/controls.c runner/export.c runner/history.c runner/playback.c
    runner/publisher.c runner/runner.c runner/services.c runner/shared.c runner/shelf.c
    runner/snapshot.c runner/timeline.c runner/workshop.c
    tools/attach.c tools/connect.c tools/constraint_gizmo.c tools/fitting.c tools/force.c
    tools/gizmo.c tools/grab.c tools/markers.c tools/move.c tools/overlay.c tools/place.c
    tools/rotate.c tools/scale.c tools/sculpt.c tools/select.c tools/shoot.c tools/toolbox.c
    tools/wheel.c
    viewport/lens.c viewport/picking.c viewport/viewport.c viewport/walker.c
)

# What the user sees.
set(interface_sources
    plugin.c
)

cairn_add_plugin(editor SOURCES ${model_sources} ${interface_sources}
                 LIBRARIES cairn_formats PkgConfig::editor_libraries Threads::Threads m)
