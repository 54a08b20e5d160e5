# Whole worlds as glTF. It uses the importer's images, shapes and packing, so it joins its objects.
target_sources(importer_objects PRIVATE
    extras.c losses.c map.c mass.c table.c
    read/accessors.c read/bodies.c read/document.c read/entities.c read/fixtures.c read/geometry.c
    read/joints.c read/kept.c read/layers.c read/ledger.c read/materials.c read/nodes.c read/parts.c
    read/primitives.c read/read.c read/resources.c read/skins.c read/storage.c
    write/baking.c write/colliders.c write/constraints.c write/filters.c write/looks.c
    write/optics.c write/output.c write/paints.c write/surfaces.c write/tethers.c write/write.c
    write/writer.c)
target_link_libraries(importer_objects PUBLIC cairn_looks cairn_png)
