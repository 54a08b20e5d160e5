cairn_add_test(samples SOURCES samples.c LIBRARIES test_support)
target_compile_definitions(test_samples PRIVATE SAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/samples")
