add_executable(benchmark_physics machines.c physics.c scenes.c)
target_link_libraries(benchmark_physics PRIVATE test_support m)

add_executable(benchmark_calls calls.c)
target_link_libraries(benchmark_calls PRIVATE Cairn::cairn cairn_formats)
