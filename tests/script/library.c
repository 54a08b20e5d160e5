/* The functions that stand in for Lua's own give what Lua's own give. */
#include "stage.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

/* Both sides get the same random cases, and print what came of each. */
#define PRELUDE                                                                       \
    "local seed = 1 "                                                                 \
    "local function pick(n) seed = seed * 6364136223846793005 + 1442695040888963407 " \
    "  return (seed >> 33) % n + 1 end "                                              \
    "local function any(list) return list[pick(#list)] end "                          \
    "local function show(ok, ...) local line = tostring(ok) "                         \
    "  for i = 1, ok and select('#', ...) or 0 do "                                   \
    "    line = line .. '|' .. tostring((select(i, ...))) end "                       \
    "  print((line:gsub('%c', '~'))) end "

static int keep_line(lua_State *lua) {
    byte_buffer *log = lua_touserdata(lua, lua_upvalueindex(1));
    buffer_append_text(log, lua_tostring(lua, 1));
    buffer_append_text(log, "\n");
    return 0;
}

static void run_on_plain_lua(const char *text, int steps, byte_buffer *log) {
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    lua_pushlightuserdata(lua, log);
    lua_pushcclosure(lua, keep_line, 1);
    lua_setglobal(lua, "print");
    for (int step = 0; step <= steps; step++)
        if (luaL_dostring(lua, step ? "on_step()" : text))
            fail_msg("%s", lua_tostring(lua, -1));
    lua_close(lua);
}

static void assert_as_plain_lua(const char *text, int steps) {
    byte_buffer wanted = {0};
    run_on_plain_lua(text, steps, &wanted);
    stage *on = stage_open(pod_world, NULL, text);
    stage_step(on, steps);
    assert_string_equal(stage_faults(on), "");
    assert_contains(stage_log(on), "true|");

    const char *ours = stage_log(on), *theirs = buffer_text(&wanted);
    for (size_t at = 0, line = 0; ours[at] || theirs[at]; at++) {
        if (ours[at] != theirs[at])
            fail_msg("ours:\n%.80s\nLua's:\n%.80s", ours + line, theirs + line);
        line = ours[at] == '\n' ? at + 1 : line;
    }
    buffer_release(&wanted);
    stage_close(on);
}

static void patterns_match_as_in_lua(void **state) {
    (void)state;
    assert_as_plain_lua(
        PRELUDE
        "local sets = {'a', 'b', '.', '%a', '%d', '%s', '%W', '%p', '%u', '%x', '[ab]', '[^a]',"
        "  '[a-c1]', '[%d-]', '[]a]', '[^]]', '[%]b]', '%.', '%(', '%%', ' ', '\\0', ']', 'a^', "
        "'$a'} "
        "local repeats = {'', '', '', '*', '+', '-', '?'} "
        "local others = {'%b()', '%baa', '%f[%w]', '%f[^a]', '%f[\\0]', '()'} "
        "local function items() local text = '' for i = 1, pick(3) - 1 do "
        "  text = text .. (pick(6) == 1 and any(others) or any(sets) .. any(repeats)) end "
        "  return text end "
        "local function pattern() return any{'', '', '^'} .. any{items(), items() .. items(),"
        "  items() .. '(' .. items() .. ')' .. any{'', '%1'} .. items(),"
        "  '(' .. items() .. '(' .. items() .. '))'} .. any{'', '', '$'} end "
        "local function subject() local text = '' for i = 1, pick(12) - 1 do text = text .. "
        "  any{'a', 'a', 'a', 'b', 'b', 'C', '1', ' ', '(', ')', '.', ']', '-', '%', '^', '\\0'} "
        "  end return text end "
        "local function every(...) local all = '' "
        "  for a, b in string.gmatch(...) do all = all .. a .. ',' .. tostring(b) .. ';' end "
        "  return all end "
        "function on_step() for case = 1, 200 do "
        "  local s, p, start = subject(), pattern(), any{1, 1, 1, 0, 3, -2, -30, 13} "
        "  show(pcall(string.find, s, p, start)) "
        "  show(pcall(string.find, s, any{'', 'a', 'ab', '(', '.'}, start, true)) "
        "  show(pcall(string.match, s, p, start)) "
        "  show(pcall(every, s, p, start)) "
        "  show(pcall(string.gsub, s, p, any{'', '<%0>', '%1%%', '%2', '%x', 7, {a = 'A', b = "
        "false},"
        "    function(a, b) return b end}, any{100, 100, 1, 0})) "
        "end end",
        50);
}

static void malformed_patterns_are_errors(void **state) {
    (void)state;
    assert_as_plain_lua(PRELUDE "function on_step() for _, p in ipairs{'a', '%', '[a', '[^', '[]', "
                                "'[a%', '(a', 'a*)', '%b', '%ba', '%f', '%fa', '%1', '(%1)', '%0', "
                                "('()'):rep(33)} do show(pcall(string.match, 'a', p)) end end",
                        1);
}

static void lists_change_as_in_lua(void **state) {
    (void)state;
    assert_as_plain_lua(
        PRELUDE "local function place() return any{-1, 0, 1, 1, 2, 3, 4, 5, 6, 7} end "
                "function on_step() for case = 1, 25 do "
                "  local function try(action, ...) local list = {} "
                "    for i = 1, pick(6) - 1 do list[i] = pick(9) end "
                "    show(pcall(action, list, ...)) show(true, table.unpack(list, -1, 14)) end "
                "  try(table.insert, 0) try(table.insert, place(), 0) try(table.insert) "
                "  try(table.remove) try(table.remove, place()) "
                "  try(function(list, ...) return table.move(list, ...) == list end, place(), "
                "place(), place()) "
                "  try(table.concat, ',') try(table.concat, ',', place(), place()) "
                "  try(table.unpack) try(table.unpack, place(), place()) "
                "  try(table.sort) try(table.sort, function(a, b) return a > b end) "
                "  try(function(list) return table.pack(nil, table.unpack(list)).n end) "
                "end end",
        40);
}

static void the_rest_works_as_in_lua(void **state) {
    (void)state;
    assert_as_plain_lua(
        PRELUDE
        "function on_step() "
        "  local named = setmetatable({}, {__tostring = function() return 'named' end}) "
        "  show(pcall(string.format, '%5s|%-3d|%%|%.2f|%s|%q|%s', 'a', 1, 2.5, named, 'b', nil)) "
        "  show(pcall(string.format, '%s')) show(pcall(string.format, '%')) "
        "  show(pcall(string.rep, 'ab', 3, '-')) show(pcall(string.rep, 'ab', -1)) "
        "  show(true, 2 ^ 10, 10 ^ 15, 2 ^ -1, 9 ^ 0.5, '3' ^ 2, math.log(8, 2), math.log(1000, "
        "10)) "
        "  show(xpcall(function(a) return a end, error, 5)) "
        "  show(true, xpcall(error, function(e) return e + 1 end, 5)) "
        "  local twice = coroutine.wrap(function(a) "
        "    return select(2, pcall(coroutine.yield, a, a)) end) "
        "  show(pcall(twice, 1)) show(pcall(twice, 2)) show(pcall(twice, 3)) "
        "  show(pcall(setmetatable, setmetatable({}, {__metatable = 1}), {})) "
        "  for k in pairs(setmetatable({}, {__pairs = function() return ipairs{7} end})) do "
        "    show(true, k) end "
        "  show(true, next({}), utf8.len('h\\u{e9}'), math.type(math.random(3)), math.random(4, "
        "4)) "
        "  show(pcall(math.random, 2, 1)) "
        "end",
        1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_match_as_in_lua), cmocka_unit_test(malformed_patterns_are_errors),
        cmocka_unit_test(lists_change_as_in_lua), cmocka_unit_test(the_rest_works_as_in_lua)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
