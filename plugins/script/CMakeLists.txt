pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(lua REQUIRED lua5.4)
find_library(CAIRN_LUA_ARCHIVE liblua5.4.a HINTS ${lua_LIBDIR} REQUIRED)

# Lua's ^ operator calls the C library's pow, whose last bit varies between versions, and no Lua
# setting changes that. So the plugin links a copy of Lua with the imports in sandbox/imports.txt
# renamed to functions of ours.
set(lua_archive ${CMAKE_CURRENT_BINARY_DIR}/liblua_sandboxed.a)
set(lua_imports ${CMAKE_CURRENT_SOURCE_DIR}/sandbox/imports.txt)
add_custom_command(
    OUTPUT ${lua_archive}
    COMMAND ${CMAKE_OBJCOPY} --redefine-syms=${lua_imports} ${CAIRN_LUA_ARCHIVE} ${lua_archive}
    DEPENDS ${CAIRN_LUA_ARCHIVE} ${lua_imports}
    VERBATIM)
add_custom_target(sandboxed_lua DEPENDS ${lua_archive})

cairn_add_plugin(script
    SOURCES plugin.c inbox.c script.c
            sandbox/imports.c sandbox/sandbox.c
            library/base.c library/library.c library/math.c library/order.c library/pattern.c
            library/string.c library/table.c
            world/command.c world/constraint.c world/handle.c world/json.c world/part.c
            world/world.c
            saving/census.c saving/restore.c saving/save.c
    LIBRARIES cairn_formats PkgConfig::xxhash ${lua_archive} m)
target_include_directories(script_objects SYSTEM PUBLIC ${lua_INCLUDE_DIRS})
add_dependencies(script_objects sandboxed_lua)
