add_library(host_test_support INTERFACE)
target_include_directories(host_test_support INTERFACE ../formats)
target_link_libraries(host_test_support INTERFACE cairn_host)

cairn_add_test(host_pool SOURCES pool.c LIBRARIES host_test_support)
set_tests_properties(host_pool PROPERTIES LABELS threads)

add_executable(pool_benchmark pool_benchmark.c)
target_link_libraries(pool_benchmark PRIVATE cairn_host)
