# Only device.c knows of SDL.
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
file(GLOB sources CONFIGURE_DEPENDS hearing/*.c synthesis/*.c)
cairn_add_plugin(sound SOURCES device.c plugin.c ${sources} LIBRARIES cairn_formats PkgConfig::sdl2 m)
