cairn_add_test(golden SOURCES golden.c LIBRARIES host_fixture)
target_compile_definitions(test_golden PRIVATE GOLDEN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
