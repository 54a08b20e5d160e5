pkg_check_modules(physics_packages REQUIRED IMPORTED_TARGET qhull_r libxxhash jansson)

cairn_add_plugin(physics
    SOURCES
        world.c
    LIBRARIES physics_geometry PkgConfig::physics_packages m)

# Shapes and the narrow phase stand alone, and are tested alone.
add_library(physics_geometry STATIC
    core/heap.c
    narrowphase/box_pair.c
    narrowphase/cast.c
    narrowphase/choose.c
    narrowphase/clip.c
    narrowphase/clusters.c
    narrowphase/collide.c
    narrowphase/core_pair.c
    narrowphase/cylinder_axis.c
    narrowphase/facet.c
    narrowphase/overlap.c
    narrowphase/patch.c
    narrowphase/placing.c
    narrowphase/ray.c
    narrowphase/round_pairs.c
    narrowphase/separation.c
    narrowphase/surroundings.c
    narrowphase/terrain_pair.c
    shapes/faces.c
    shapes/heightfield.c
    shapes/hull.c
    shapes/hull_cooking.c
    shapes/mesh.c
    shapes/polyhedron.c
    shapes/primitives.c
    shapes/shape.c
    shapes/submerged.c
    shapes/terrain.c)
target_include_directories(physics_geometry PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(physics_geometry PUBLIC Cairn::sdk cairn_formats PkgConfig::physics_packages m)
# `part *part` is the house style here, and gcc counts a type's name as shadowed.
target_compile_options(physics_geometry PUBLIC $<$<C_COMPILER_ID:GNU>:-Wno-shadow -Wshadow=local>)
