# Convex decomposition. It knows nothing of files or worlds; decomposition.h is its interface.
add_library(importer_solid STATIC
    boundary.c cluster.c convex_hull.c cut_choice.c cutting.c decomposition.c facet_tree.c interior.c
    mass.c merging.c)
target_link_libraries(importer_solid PUBLIC cairn_formats)
