file(GLOB samples ${CAIRN_DATA_DIR}/samples/*.json)
string(JOIN "\",\"" built_worlds ${PROJECT_SOURCE_DIR}/tests/golden/1/everything.json
       ${PROJECT_SOURCE_DIR}/tests/host/rules.json ${samples})

add_library(fuzz_targets STATIC chunks.c commands.c container.c messages.c mutation.c rig.c scene.c
            text.c)
target_compile_definitions(fuzz_targets PUBLIC BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                                        PRIVATE BUILT_WORLDS="${built_worlds}")
target_link_libraries(fuzz_targets PUBLIC cairn_host inventor network_puppet)
add_dependencies(fuzz_targets physics scene script)

cairn_add_test(fuzz SOURCES replay.c LIBRARIES fuzz_targets)
set_tests_properties(fuzz PROPERTIES COST 100) # so that it does not start last

# Every build compiles the driver, so that it cannot rot.
add_library(fuzz_driver OBJECT libfuzzer.c)
target_link_libraries(fuzz_driver PUBLIC fuzz_targets)
if(CAIRN_SANITIZE MATCHES fuzzer)
    add_executable(fuzz)
    target_link_libraries(fuzz PRIVATE fuzz_driver)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
    # The plugins report their coverage to functions in the program.
    set_target_properties(fuzz PROPERTIES ENABLE_EXPORTS ON)
endif()
