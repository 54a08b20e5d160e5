# A plugin of its own, so that only an import pays for loading these libraries.
pkg_check_modules(importing REQUIRED IMPORTED_TARGET
                  assimp SDL2_image libexif libtiff-4 libwebp minizip stb)
add_subdirectory(solid)
cairn_add_plugin(importer
    SOURCES heightfield_commands.c heightmap.c image.c import.c isolated.c job.c model_commands.c
            origins.c plugin.c reading.c shapes.c source.c
            images/header.c images/orientation.c images/pnm.c images/tiff.c
            model/complaints.c model/conventions.c model/files.c model/gltf_dialect.c
            model/instances.c model/materials.c model/meshes.c model/model.c model/mtl_dialect.c
            model/normals.c model/omissions.c model/polygons.c model/textures.c
            model/vertex_colors.c
    LIBRARIES cairn_packing importer_solid PkgConfig::importing)
add_subdirectory(gltf)
