file(GLOB components RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS components/*.c)
cairn_add_plugin(scene
    SOURCES plugin.c store/tree.c ${components}
            section/catalog.c section/commands.c section/entity.c
            section/keys.c section/loose_ends.c section/properties.c section/resource.c
            section/scene.c section/survey.c section/text.c
            view/assets.c view/camera.c view/materials.c view/meshes.c
            view/parts.c view/placement.c view/tethers.c
            view/view.c
    LIBRARIES cairn_packing cairn_looks)
