# The editor without its window, on the real host and plugins.
pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)

add_library(hasty_physics MODULE hasty_physics.c)
target_link_libraries(hasty_physics PRIVATE Cairn::sdk ${CMAKE_DL_LIBS})
target_compile_definitions(hasty_physics PRIVATE CAIRN_REAL_PHYSICS="$<TARGET_FILE:physics>")

add_library(editor_fixture STATIC fixture.c random_edits.c)
target_link_libraries(editor_fixture PUBLIC editor_model cairn_host PkgConfig::cmocka)
target_compile_definitions(editor_fixture PUBLIC _GNU_SOURCE
    CAIRN_BUILD_FOLDER="${PROJECT_BINARY_DIR}" CAIRN_TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
    CAIRN_HASTY_PHYSICS="$<TARGET_FILE:hasty_physics>")

foreach(name camera copies history runs soak tools)
    cairn_add_test(editor_${name} SOURCES test_${name}.c LIBRARIES editor_fixture)
    add_dependencies(test_editor_${name} cairn physics hasty_physics scene script importer)
endforeach()
set_tests_properties(editor_runs editor_soak PROPERTIES LABELS threads)

cairn_add_test(editor_widgets SOURCES test_widgets.c LIBRARIES editor_objects)

add_subdirectory(end_to_end)
