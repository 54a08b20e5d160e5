add_library(mover_fixture STATIC fixture.c)
target_include_directories(mover_fixture PUBLIC ../physics)
target_link_libraries(mover_fixture PUBLIC physics_fixtures cairn_mover)

foreach(topic cases random_walks)
    cairn_add_test(mover_${topic} SOURCES ${topic}.c LIBRARIES mover_fixture)
endforeach()
