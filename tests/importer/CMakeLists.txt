add_library(importer_meshes STATIC meshes.c)
target_link_libraries(importer_meshes PUBLIC importer_solid)
target_include_directories(importer_meshes PUBLIC . ${PROJECT_SOURCE_DIR}/plugins/importer)

cairn_add_test(importer_decomposition SOURCES decomposition.c LIBRARIES importer_meshes)

add_executable(benchmark_decomposition benchmark.c)
target_link_libraries(benchmark_decomposition PRIVATE importer_meshes)
