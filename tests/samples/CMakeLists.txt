cairn_add_test(samples SOURCES samples.c LIBRARIES test_support)
target_compile_definitions(test_samples PRIVATE SAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/samples")

cairn_add_test(hashes SOURCES hashes.c LIBRARIES test_support)
target_compile_definitions(test_hashes PRIVATE SAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/samples")
