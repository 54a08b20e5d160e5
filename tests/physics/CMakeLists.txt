add_library(physics_fixtures STATIC dice.c random_worlds.c solids.c)
target_link_libraries(physics_fixtures PUBLIC test_support)

foreach(topic assemblies attachments bounces broadphase chains continuous determinism drives events
              extremes filters forces free_motion friction joints machines memory platforms queries
              rebounds registry scale seams sleep soft_links stacks)
    cairn_add_test(physics_${topic} SOURCES ${topic}.c LIBRARIES physics_fixtures)
endforeach()
foreach(topic combining failures limits mass_properties targets typed_worlds)
    cairn_add_test(physics_${topic} SOURCES ${topic}.c LIBRARIES physics_fixtures)
endforeach()
set_tests_properties(physics_determinism PROPERTIES LABELS threads)
