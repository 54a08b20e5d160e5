# Worlds for tests of the physics plugin, which is linked in so that they can reach its insides too.
pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)

add_library(test_host STATIC test_host.c)
target_include_directories(test_host PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_host PUBLIC Cairn::sdk PRIVATE cairn_host)

add_library(test_support STATIC test_mechanics.c test_world.c $<TARGET_OBJECTS:physics_objects>
            $<TARGET_OBJECTS:physics_model>)
target_link_libraries(test_support PUBLIC test_host cairn_container physics_objects PkgConfig::cmocka
                      PkgConfig::jansson)
