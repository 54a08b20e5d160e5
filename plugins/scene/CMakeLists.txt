pkg_check_modules(type_libraries REQUIRED IMPORTED_TARGET GLOBAL freetype2 harfbuzz fribidi)
file(GLOB sources CONFIGURE_DEPENDS components/*.c rules/*.c section/*.c store/*.c type/*.c view/*.c)
cairn_add_plugin(scene SOURCES plugin.c ${sources} LIBRARIES cairn_packing cairn_looks
                 PkgConfig::type_libraries)
