# The window is a plugin, so that only the editor loads a window system.
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb)
cairn_add_plugin(window SOURCES clipboard.c input.c window.c x11_client.c x11_fetch.c x11_offer.c
                 LIBRARIES cairn_formats PkgConfig::sdl2 PkgConfig::xcb)
