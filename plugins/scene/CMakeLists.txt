file(GLOB sources CONFIGURE_DEPENDS components/*.c rules/*.c section/*.c store/*.c view/*.c)
cairn_add_plugin(scene SOURCES plugin.c ${sources} LIBRARIES cairn_packing cairn_looks)
