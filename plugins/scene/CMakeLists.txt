pkg_check_modules(packing REQUIRED IMPORTED_TARGET libzstd libxxhash)

add_library(scene_packing STATIC packing/packing.c)
target_link_libraries(scene_packing PUBLIC cairn_formats PkgConfig::packing)

file(GLOB components RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS components/*.c)
cairn_add_plugin(scene
    SOURCES plugin.c store/tree.c ${components}
            section/catalog.c section/commands.c section/entity.c
            section/keys.c section/loose_ends.c section/properties.c section/resource.c
            section/scene.c section/survey.c section/text.c
            view/assets.c view/camera.c view/materials.c view/meshes.c
            view/parts.c view/placement.c view/tessellate.c view/tethers.c
            view/view.c
    LIBRARIES scene_packing)

# A plugin of its own, so that only an import pays for loading these libraries.
pkg_check_modules(importing REQUIRED IMPORTED_TARGET assimp SDL2_image)
cairn_add_plugin(importer
    SOURCES importer/image.c importer/import.c importer/model.c
            importer/model_files.c importer/origins.c importer/plugin.c importer/shapes.c
            importer/source.c
    LIBRARIES scene_packing PkgConfig::importing)
