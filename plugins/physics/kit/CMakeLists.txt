# The library behind cairn/physics_kit.h: the physics model, over another dynamics than Cairn's own.
add_library(kit_objects OBJECT
    bodies.c cache.c edits.c entry.c forces.c holding.c joints.c life.c mass.c queries.c readout.c
    solver.c step.c touches.c)
target_link_libraries(kit_objects PRIVATE physics_geometry)

# It is linked into one object with no global name but cairn_kit_*, so that none can clash with
# those of a plugin or its libraries.
set(objects $<TARGET_OBJECTS:kit_objects> $<TARGET_OBJECTS:physics_model>)
add_custom_command(OUTPUT kit.o
    COMMAND ${CMAKE_LINKER} -r -o kit.o ${objects}
            $<TARGET_FILE:physics_geometry> $<TARGET_FILE:cairn_formats>
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=cairn_kit_* kit.o
    DEPENDS kit_objects physics_model physics_geometry cairn_formats ${objects}
    COMMAND_EXPAND_LISTS VERBATIM)

add_library(cairn_kit STATIC kit.o)
add_library(Cairn::kit ALIAS cairn_kit)
set_target_properties(cairn_kit PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME cairn-kit EXPORT_NAME kit)
target_link_libraries(cairn_kit INTERFACE Cairn::sdk qhull_r xxhash yajl)

configure_file(cairn-kit.pc.in cairn-kit.pc @ONLY)
install(TARGETS cairn_kit EXPORT CairnTargets DESTINATION lib)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cairn-kit.pc DESTINATION lib/pkgconfig)
