add_library(simulated_line STATIC simulated_line.c)
target_include_directories(simulated_line PUBLIC .)
target_link_libraries(simulated_line PUBLIC cairn_formats Threads::Threads)
