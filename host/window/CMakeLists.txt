# The host's window is a library of its own, so that only the editor loads a window system.
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
cairn_add_plugin(window SOURCES input.c window.c LIBRARIES cairn_formats PkgConfig::sdl2)
