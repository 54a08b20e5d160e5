# A plugin of its own, so that only an import pays for loading these libraries.
pkg_check_modules(importing REQUIRED IMPORTED_TARGET assimp SDL2_image)
add_subdirectory(solid)
cairn_add_plugin(importer
    SOURCES image.c import.c model.c model_files.c origins.c plugin.c reading.c shapes.c source.c
    LIBRARIES cairn_packing importer_solid PkgConfig::importing)
add_subdirectory(gltf)
