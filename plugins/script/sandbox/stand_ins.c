/* What the plugin's copy of Lua calls in place of the usual; CMakeLists.txt makes that copy. */
#include <cairn/exact_math.h>
#include <lua.h>
#include <stdio.h>

/* The ^ operator. The C library's pow varies in its last bit from version to version. */
double sandbox_power(double base, double exponent);

double sandbox_power(double base, double exponent) {
    return cairn_pow(base, exponent);
}

/* The little of Lua's insides that the # operator needs. */
_Static_assert(LUA_VERSION_NUM == 504, "lua_slot is laid out as in Lua 5.4");

typedef struct lua_slot {
    lua_Integer value;
    uint8_t tag; /* the low four bits are the type */
} lua_slot;

const lua_slot *luaH_getint(void *table, lua_Integer key);
lua_Unsigned luaH_getn(void *table);

static bool is_filled(void *table, lua_Unsigned position) {
    return (luaH_getint(table, (lua_Integer)position)->tag & 0xf) != LUA_TNIL;
}

/* The # operator. Where a list has gaps, Lua's own answer follows the table's history and the hash
 * seed. This one doubles and then bisects, so it follows the content alone. */
lua_Unsigned luaH_getn(void *table) {
    lua_Unsigned filled = 0, empty = 1;
    while (is_filled(table, empty)) {
        if (empty == LUA_MAXINTEGER)
            return empty;
        filled = empty;
        empty = empty > LUA_MAXINTEGER / 2 ? LUA_MAXINTEGER : 2 * empty;
    }
    while (empty - filled > 1) {
        const lua_Unsigned middle = filled + (empty - filled) / 2;
        if (is_filled(table, middle))
            filled = middle;
        else
            empty = middle;
    }
    return filled;
}

/* Only Lua functions that the sandbox leaves out use the standard streams. Debian compiles the
 * archive for programs, so a shared object can link it only if it defines all such data itself. */
FILE *sandbox_no_input, *sandbox_no_output, *sandbox_no_errors;
