cairn_add_test(editor_widgets SOURCES test_widgets.c LIBRARIES editor_objects)

add_subdirectory(end_to_end)
