pkg_check_modules(editor_libraries REQUIRED IMPORTED_TARGET cglm imgui freetype2 jansson)

# What is edited, and how: nothing in here draws.
add_library(editor_model STATIC
    document/carry.c document/clipboard.c document/document.c document/draft.c document/family.c
    document/files.c document/fragment.c document/import.c document/insert.c document/mirror.c
    document/properties.c document/references.c document/selection.c document/shapes.c
    document/space.c document/structure.c document/survey.c document/transform.c
    runner/catalog.c runner/context.c runner/controls.c runner/export.c runner/history.c runner/playback.c
    runner/publisher.c runner/runner.c runner/services.c runner/shared.c runner/shelf.c
    runner/snapshot.c runner/timeline.c
    tools/attach.c tools/connect.c tools/constraint_gizmo.c tools/fitting.c tools/force.c
    tools/gizmo.c tools/grab.c tools/markers.c tools/move.c tools/overlay.c tools/place.c
    tools/rotate.c tools/scale.c tools/sculpt.c tools/select.c tools/shoot.c tools/toolbox.c
    tools/wheel.c
    viewport/lens.c viewport/picking.c viewport/ray_cast.c viewport/viewport.c viewport/walker.c
    widgets/phrase.c
)
target_include_directories(editor_model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(editor_model PUBLIC cairn_formats m)

# What the user sees.
set(interface_sources
    plugin.c
    forms/angles.c forms/choice_fields.c forms/color_field.c forms/form.c forms/number_fields.c
    gui/frame.cpp gui/landmarks.cpp gui/layout.cpp gui/look.cpp gui/paint.cpp gui/popups.cpp
    gui/stand_ins.cpp gui/widgets.cpp
    panels/bindings.c panels/environment.c panels/items.c panels/layers.c panels/log.c
    panels/outline.c panels/panels.c panels/plots.c panels/plugins.c panels/profiler.c
    panels/properties.c panels/recording.c panels/reparent.c panels/resources.c panels/script.c
    panels/script_faults.c panels/thumbnail.c panels/tree.c
    shell/action_table.c shell/actions.c shell/caption.c shell/compass.c shell/dialog.c
    shell/display.c shell/edit_actions.c shell/file_actions.c shell/file_dialog.c shell/fonts.c
    shell/graphics.c shell/input.c shell/layout.c shell/loop.c shell/menus.c shell/notices.c
    shell/palette.c shell/paths.c shell/preferences.c shell/previews.c shell/report.c
    shell/saving.c shell/shell.c shell/start_screen.c shell/status.c shell/timeline.c
    shell/toolbar.c shell/view_actions.c
    widgets/chart.c widgets/controls.c widgets/icons.c widgets/lua_colors.c widgets/number_field.c
)

cairn_add_plugin(editor SOURCES ${interface_sources}
                 LIBRARIES editor_model cairn_png PkgConfig::editor_libraries Threads::Threads m)
# A row of a table leaves out what is zero.
target_compile_options(editor_objects PUBLIC -Wno-missing-field-initializers)
# CMake leaves this out where it is the compiler's default, and clang-tidy's default is older.
target_compile_options(editor_objects PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-std=gnu++17>)
