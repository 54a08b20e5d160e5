add_library(sound_analysis STATIC analysis.c)
target_include_directories(sound_analysis PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sound_analysis PUBLIC cairn_formats m)

cairn_add_test(sound_synthesis SOURCES synthesis.c LIBRARIES sound_objects sound_analysis)

cairn_add_test(sound_worlds SOURCES worlds.c LIBRARIES cairn_host sound_analysis Threads::Threads)
add_dependencies(test_sound_worlds physics scene sound)
cairn_check_threads(sound_worlds)

add_executable(benchmark_sound benchmark.c)
target_link_libraries(benchmark_sound PRIVATE cairn_host)
add_dependencies(benchmark_sound physics scene script sound)

# The host looks for plugins in ../lib/cairn.
set_target_properties(test_sound_worlds benchmark_sound PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
