#include "world/values.h"

#include "library/order.h"
#include "world/command.h"

#include <formats/error.h>
#include <formats/number.h>
#include <formats/plugin.h>
#include <formats/text.h>
#include <math.h>

enum { DEPTH_LIMIT = 32 }; /* world text nests a few levels; a table that holds itself has no end */

static cairn_value pop_value(lua_State *lua, int depth);

static const char *check_text(lua_State *lua, int index) {
    cairn_bytes text;
    text.data = lua_tolstring(lua, index, &text.size);
    sandbox_charge(lua, text.size);
    if (strlen(text.data) != text.size || !text_is_utf8(text))
        sandbox_raise(lua, "text for the world must be UTF-8 with no zero byte");
    return text.data;
}

/* Reads the table's values for `count` keys, whose list it takes off the top of the stack. */
static cairn_value read_entries(lua_State *lua, int table, lua_Integer count, bool named,
                                int depth) {
    cairn_value container = named ? EMPTY_RECORD : EMPTY_LIST;
    for (lua_Integer i = 1; i <= count; i++) {
        const int type = lua_rawgeti(lua, -1, i);
        if (named && type != LUA_TSTRING)
            sandbox_raise(lua, "expected a table of named values, such as {mass = 2}");
        if (!named && (type != LUA_TNUMBER || lua_tointeger(lua, -1) != i))
            sandbox_raise(lua, "a list for the world cannot have gaps or named values");
        const char *key = named ? check_text(lua, -1) : NULL;
        lua_rawget(lua, table);
        value_add(&link_of(lua)->command_memory, &container, key, pop_value(lua, depth + 1));
    }
    lua_pop(lua, 1);
    return container;
}

static cairn_value read_table(lua_State *lua, int depth) {
    if (depth > DEPTH_LIMIT)
        sandbox_raise(lua, "a table for the world nests too deeply, or holds itself");
    const int table = lua_gettop(lua);
    const lua_Integer count = order_push_keys(lua, table);
    const bool named = lua_rawgeti(lua, -1, 1) == LUA_TSTRING;
    lua_pop(lua, 1);
    return read_entries(lua, table, count, named, depth);
}

static cairn_value pop_value(lua_State *lua, int depth) {
    const handle *object = handle_test(lua, -1);
    const int type = lua_type(lua, -1);
    cairn_value value = VALUE_NULL;
    sandbox_charge(lua, VALUE_COST);
    if (object)
        value = VALUE_INTEGER(object->id);
    else if (lua_isinteger(lua, -1))
        value = VALUE_INTEGER(lua_tointeger(lua, -1));
    else if (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1)))
        value = VALUE_NUMBER(lua_tonumber(lua, -1));
    else if (type == LUA_TSTRING)
        value = VALUE_TEXT(check_text(lua, -1));
    else if (type == LUA_TBOOLEAN)
        value = VALUE_BOOLEAN(lua_toboolean(lua, -1));
    else if (type == LUA_TTABLE)
        value = read_table(lua, depth);
    else if (type != LUA_TLIGHTUSERDATA)
        sandbox_raise(lua, "the world cannot take a %s",
                      type == LUA_TNUMBER ? "number that is not finite" : lua_typename(lua, type));
    lua_pop(lua, 1);
    return value;
}

cairn_value check_record(lua_State *lua, int index) {
    luaL_checktype(lua, index, LUA_TTABLE);
    return read_entries(lua, index, order_push_keys(lua, index), true, 0);
}

void push_tree(lua_State *lua, const cairn_value *value) {
    luaL_checkstack(lua, 3, NULL);
    if (!value_is(value, CAIRN_VALUE_RECORD) && !value_is(value, CAIRN_VALUE_LIST)) {
        push_scalar(lua, value);
        return;
    }
    lua_newtable(lua);
    FOR_EACH_VALUE (item, value) {
        push_tree(lua, item);
        if (value->type == CAIRN_VALUE_RECORD)
            lua_setfield(lua, -2, item->key);
        else
            lua_rawseti(lua, -2, item - value->items + 1);
    }
}

void push_scalar(lua_State *lua, const cairn_value *value) {
    if (value_is(value, CAIRN_VALUE_INTEGER))
        lua_pushinteger(lua, value->integer);
    else if (value_is_number(value))
        lua_pushnumber(lua, value->number);
    else if (value_is(value, CAIRN_VALUE_BOOLEAN))
        lua_pushboolean(lua, value->boolean);
    else
        lua_pushstring(lua, value_text(value)); /* nil unless it is a string */
}

/* A script sees a number as world text has it: a float by its shortest digits, and a whole number
 * as an integer. */
static void respell(cairn_value *number) {
    char digits[NUMBER_TEXT_CAPACITY];
    const size_t size = number->type == CAIRN_VALUE_FLOAT
                            ? number_format_float((float)number->number, digits)
                            : number_format_double(number->number, digits);
    if (!isfinite(number->number))
        number->type = CAIRN_VALUE_NULL;
    else if (number_parse_integer(digits, size, &number->integer))
        number->type = CAIRN_VALUE_INTEGER;
    else
        number_parse_double(digits, size, &number->number);
}

/* Of a value that lies in the link's own memory. */
static void respell_all(cairn_value *value) {
    if (value->type == CAIRN_VALUE_NUMBER || value->type == CAIRN_VALUE_FLOAT)
        respell(value);
    FOR_EACH_VALUE (item, value)
        respell_all((cairn_value *)item);
}

typedef struct inspection {
    arena *memory;
    const char *key;
    cairn_value value;
    uint64_t size; /* in values, of the whole object */
} inspection;

static uint64_t count_values(const cairn_value *value) {
    uint64_t count = 1;
    FOR_EACH_VALUE (item, value)
        count += count_values(item);
    return count;
}

/* Copies it, since a Lua error must not leave through the physics plugin. */
static bool keep_inspected(void *context, const cairn_value *object) {
    inspection *kept = context;
    const cairn_value *wanted = kept->key ? value_get(object, kept->key) : object;
    kept->value = wanted ? value_copy(kept->memory, wanted) : VALUE_NULL;
    kept->size = count_values(object);
    return !kept->memory->failed;
}

static bool inspect_through_json(world_link *link, cairn_kind kind, cairn_id id, inspection *kept,
                                 cairn_error *error) {
    const cairn_sink sink = buffer_sink(&link->scratch);
    cairn_value object;
    buffer_clear(&link->scratch);
    return link->world->physics->inspect(link->world->world, kind, id, &sink, error) &&
           json_read(kept->memory, buffer_bytes(&link->scratch), &object, error) &&
           (keep_inspected(kept, &object) || error_out_of_memory(error));
}

void push_inspection(lua_State *lua, cairn_kind kind, cairn_id id, const char *key) {
    world_link *link = link_of(lua);
    const cairn_script_world *world = link->world;
    inspection kept = {&link->inspection_memory, key, VALUE_NULL, 0};
    cairn_error error;
    arena_release(kept.memory);
    sandbox_charge(lua, COMMAND_COST);
    if (!(OFFERS(cairn_script_world, world, inspect)
              ? world->inspect(world->world, kind, id, &(cairn_value_sink){&kept, keep_inspected},
                               &error)
              : inspect_through_json(link, kind, id, &kept, &error)))
        sandbox_raise(lua, "%s", error.message);
    sandbox_charge(lua, kept.size * INSPECTED_VALUE_COST);
    respell_all(&kept.value);
    push_tree(lua, &kept.value);
}

void check_vector(lua_State *lua, int index, double vector[3]) {
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = luaL_checknumber(lua, index + axis);
        luaL_argcheck(lua, isfinite(vector[axis]), index + axis, "number is not finite");
    }
}

int push_doubles(lua_State *lua, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        lua_pushnumber(lua, numbers[i]);
    return count;
}

int push_floats(lua_State *lua, const float *numbers, int count) {
    for (int i = 0; i < count; i++)
        lua_pushnumber(lua, numbers[i]);
    return count;
}

static void set_vector(lua_State *lua, const char *key, const double vector[3]) {
    lua_createtable(lua, 3, 0);
    for (int axis = 0; axis < 3; axis++) {
        lua_pushnumber(lua, vector[axis]);
        lua_rawseti(lua, -2, axis + 1);
    }
    lua_setfield(lua, -2, key);
}

void set_point_and_normal(lua_State *lua, const double point[3], const float normal[3]) {
    set_vector(lua, "point", point);
    set_vector(lua, "normal", (double[]){normal[0], normal[1], normal[2]});
}
