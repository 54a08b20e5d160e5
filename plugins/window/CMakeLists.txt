# The window is a plugin, so that only the editor loads a window system.
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11 xcb xkbcommon)
cairn_add_plugin(window
    SOURCES clipboard.c input.c keyboard.c pads.c window.c
            x11_client.c x11_fetch.c x11_offer.c x11_settings.c
    LIBRARIES cairn_formats PkgConfig::sdl2 PkgConfig::x11)
