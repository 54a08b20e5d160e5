pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(lua REQUIRED lua5.4)
find_library(CAIRN_LUA_ARCHIVE liblua5.4.a HINTS ${lua_LIBDIR} REQUIRED)

# Two of Lua's operators are not repeatable, and no setting or metamethod reaches them. So the plugin
# links a copy of Lua in which sandbox/stand_ins.c takes the place of what they call.
set(lua_archive ${CMAKE_CURRENT_BINARY_DIR}/liblua_sandboxed.a)
add_custom_command(
    OUTPUT ${lua_archive}
    COMMAND ${CMAKE_OBJCOPY} --redefine-sym pow=sandbox_power --weaken-symbol luaH_getn
            --redefine-sym stdin=sandbox_no_input --redefine-sym stdout=sandbox_no_output
            --redefine-sym stderr=sandbox_no_errors ${CAIRN_LUA_ARCHIVE} ${lua_archive}
    DEPENDS ${CAIRN_LUA_ARCHIVE}
    VERBATIM)
add_custom_target(sandboxed_lua DEPENDS ${lua_archive})

cairn_add_plugin(script
    SOURCES plugin.c inbox.c script.c
            sandbox/sandbox.c sandbox/stand_ins.c sandbox/time_share.c
            library/base.c library/library.c library/math.c library/order.c library/pattern.c
            library/string.c library/table.c
            world/command.c world/constraint.c world/handle.c world/json.c world/part.c
            world/world.c
            saving/census.c saving/restore.c saving/save.c
    LIBRARIES cairn_formats PkgConfig::xxhash ${lua_archive} m)
target_include_directories(script_objects SYSTEM PUBLIC ${lua_INCLUDE_DIRS})
add_dependencies(script_objects sandboxed_lua)
