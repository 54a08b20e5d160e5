add_library(renderer_stage OBJECT stage.c)
target_link_libraries(renderer_stage PUBLIC Cairn::sdk)

add_executable(benchmark_renderer benchmark.c)
target_link_libraries(benchmark_renderer PRIVATE renderer_stage renderer_objects)
