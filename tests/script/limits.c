/* No script gets past the budget or out of the sandbox, and a stop says where and why. */
#include "stage.h"

#include <formats/text.h>
#include <stdio.h>
#include <stdlib.h>

/* The code must be stopped alone, and inside each thing that catches errors. */
static void assert_no_escape(const char *code, const char *wanted) {
    static const char *const callers[] = {
        "run()", "pcall(run)", "xpcall(run, function() while true do end end)",
        "coroutine.resume(coroutine.create(run))", "pcall(coroutine.wrap(run))"};
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        char text[1024];
        snprintf(text, sizeof text,
                 "local function run() %s end function on_step() %s print('escaped') end", code,
                 callers[i]);
        assert_stops(text, 1, wanted);
    }
}

static void assert_each_stops(const char *const *scripts, size_t count, const char *wanted) {
    for (size_t i = 0; i < count; i++)
        assert_stops(scripts[i], 1, wanted);
}

static void nothing_catches_a_stop(void **state) {
    (void)state;
    assert_no_escape("while true do end", "instructions");
    assert_no_escape("local s = 'x' while true do s = s .. s end", "");
    assert_no_escape("local s = ('x'):rep(1e6) s = s .. s", "1 MiB");
    assert_no_escape("return os.exit()", "'os'");
}

static void endless_lua_is_stopped(void **state) {
    (void)state;
    static const char *const scripts[] = {
        "while true do pcall(function() while true do end end) end",
        "local function again() return again() end again()",
        "while true do coroutine.wrap(function() end)() end",
        "local c = coroutine.wrap(function() while true do coroutine.yield() end end) "
        "while true do c() end",
        "return setmetatable({}, {__index = function() while true do end end}).x",
        "local x <close> = setmetatable({}, {__close = function() while true do end end}) "
        "while true do end",
        "coroutine.wrap(function() local x <close> = setmetatable({}, "
        "{__close = function() while true do end end}) while true do end end)()",
        "table.sort({3, 2, 1}, function() while true do end end)",
        "('x'):gsub('x', function() while true do end end)",
        "print(setmetatable({}, {__tostring = function() while true do end end}))",
        "function on_start() while true do world.own_part():apply_force(1, 0, 0) end end",
        "while true do print('again') end"};
    assert_each_stops(scripts, COUNT_OF(scripts), "instructions");
}

static void one_long_library_call_is_stopped(void **state) {
    (void)state;
    static const char *const scripts[] = {
        "(''):rep(1e18)",
        "('x'):rep(1e9)",
        "('a'):rep(60):find(('a*'):rep(30) .. 'b')",
        "('a'):rep(60):match(('a-'):rep(30) .. 'b')",
        "('a'):rep(60):gsub(('a?'):rep(60) .. ('a'):rep(60) .. 'b', '')",
        "for _ in ('('):rep(1e5):gmatch('%b()') do end",
        "('a'):rep(1e6):find(('a'):rep(5e5) .. 'b', 1, true)",
        "('a'):rep(1e5):gsub('', ('%0'):rep(1e5))",
        "table.move({}, 1, 1e18, 2)",
        "table.concat(setmetatable({}, {__index = function() return '' end}), '', 1, 1e18)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
        "table.remove(setmetatable({}, {__len = function() return 1 << 60 end}), 1)",
        "table.sort(setmetatable({}, {__len = function() return 1 << 60 end}))",
        "while true do table.unpack({}, 1, 5e5) end",
        "local s = ('x'):rep(1e6) while true do s:upper() end",
        "local s = ('x'):rep(5e5) while true do local t = s .. s end",
        "local t = {} for i = 1, 1e5 do t[i] = i end for _ in next, t do end",
        "local t = {} for i = 1, 30 do t = {t, t} end function on_start() world.apply{t = t} end"};
    assert_each_stops(scripts, COUNT_OF(scripts), "instructions");
}

static uint64_t racing_clock(const cairn_host *host) {
    (void)host;
    static uint64_t now;
    return now += 1000000000;
}

static void time_stops_slow_instructions_but_not_a_paused_process(void **state) {
    (void)state;
    stage *on = stage_open(pod_world, NULL,
                           "local a, b = ('\\0'):rep(1e6), ('\\0'):rep(1e6) while a <= b do end");
    on->host.nanoseconds = racing_clock;
    stage_step(on, 1);
    assert_non_null(strstr(stage_faults(on), "seconds"));
    stage_close(on);

    on = stage_open(pod_world, NULL, "for i = 1, 1e4 do end print('done')");
    on->host.nanoseconds = racing_clock;
    stage_step(on, 1);
    assert_string_equal(stage_log(on), "done\n");
    stage_close(on);
}

static void memory_is_capped_by_what_is_alive(void **state) {
    (void)state;
    assert_stops("function on_step() state[#state + 1] = ('x'):rep(1e6) end", 40, "memory");
    assert_stops("string.pack('c2000000000', '')", 1, "memory");
    assert_stops("local s = ('x'):rep(1e6) table.concat(setmetatable({}, "
                 "{__index = function() return s end}), '', 1, 1e5)",
                 1, "memory");
    assert_stops("local function deeper() return 1 + deeper() end deeper()", 1, ": ");

    stage *on = stage_open(pod_world, NULL,
                           "local s = ('x'):rep(9e5) for i = 1, 25 do state[i] = s .. i end "
                           "function on_step() for i = 1, 50 do state[1] = s .. i end end");
    stage_step(on, 5);
    assert_string_equal(stage_faults(on), "");
    stage_close(on);
}

static void a_stop_takes_back_the_parts_of_its_step(void **state) {
    (void)state;
    stage *on = stage_open(pod_world, NULL,
                           "function on_step() repeat "
                           "  world.add_part{shape = {type = 'sphere', radius = 1}} "
                           "until world.step() < 2 end");
    stage_step(on, 4);
    assert_contains(stage_faults(on), "budget");
    assert_int_equal(on->world.physics->list(on->world.world, CAIRN_PART, NULL, 0), 3);
    stage_close(on);
}

static void the_machine_is_out_of_reach(void **state) {
    (void)state;
    static const char *const scripts[] = {
        "io.open('x', 'w')", "os.execute('true')",   "require('os')",       "dofile('x')",
        "loadfile('x')",     "load('return 1')",     "return package.path", "debug.sethook()",
        "collectgarbage()",  "return _G['i' .. 'o']"};
    assert_each_stops(scripts, COUNT_OF(scripts), "which scripts do not have");
    assert_prints("setmetatable(_G, nil) print(io, os, string.dump, ('').dump, getmetatable(''))",
                  "nil nil nil nil false");
    assert_stops("\x1bLuaT", 1, "binary chunk");
    assert_stops("setmetatable({}, {__gc = function() end})", 1, "__gc");
}

static void a_fault_gives_the_line(void **state) {
    (void)state;
    assert_stops("local a = 1\r\nlocal b = = 2", 0, "2: unexpected symbol");
    assert_stops("function on_step()\n  return missing.x\nend", 1, "2: attempt to index");
    assert_stops("\n\nerror({})", 1, "3: an error with no message");
    assert_stops("\n\n\nwhile true do end", 1, "4: it ran past");
    assert_stops("coroutine.wrap(function()\n  error('inner')\nend)()", 1, "2: inner");
    assert_stops("function on_step()\n  world.own_part():set{masss = 1}\nend", 1, "2: ");
    assert_stops("\xef\xbb\xbf"
                 "error('%s \\27[2J \\xff')",
                 1, "1: %s  [2J ?\n");
}

static void many_scripts_share_one_budget_and_fail_alone(void **state) {
    (void)state;
    enum { COUNT = 100, TOO_MANY = 4097 };
    stage *on = stage_open(pod_world, NULL, "");
    cairn_script_source *sources = test_calloc(TOO_MANY, sizeof *sources);
    for (uint32_t i = 0; i < COUNT; i++) {
        const char *text = i == 7 ? "while true do end" : "function on_step() print() end";
        sources[i] = (cairn_script_source){.entity = "brain", .index = i, .text = text_bytes(text)};
    }
    cairn_error error;
    assert_true(on->table->set_sources(on->scripts, sources, COUNT, &error));
    assert_false(on->table->set_sources(on->scripts, sources, TOO_MANY, &error));
    assert_contains(error.message, "4096");
    stage_step(on, 2);
    assert_string_equal(stage_faults(on),
                        "1: it ran past its budget of 500000 instructions a step\n");
    assert_int_equal(strlen(stage_log(on)), 2 * (COUNT - 1));
    test_free(sources);
    stage_close(on);
}

/* Each stop names the seconds that the script had. */
static void slow_scripts_share_their_seconds_and_spare_the_rest(void **state) {
    (void)state;
    enum { SLOW = 7 };
    stage *on = stage_open(pod_world, NULL, "");
    on->host.nanoseconds = racing_clock;
    cairn_script_source sources[SLOW + 1];
    for (uint32_t i = 0; i <= SLOW; i++) {
        const char *text = i < SLOW ? "function on_step() local a, b = ('x'):rep(9e5), "
                                      "('x'):rep(9e5) while a == b do end end"
                                    : "function on_step() print('quick') end";
        sources[i] = (cairn_script_source){.entity = "brain", .index = i, .text = text_bytes(text)};
    }
    cairn_error error;
    assert_true(on->table->set_sources(on->scripts, sources, SLOW + 1, &error));
    stage_step(on, 1);
    assert_string_equal(stage_log(on), "quick\n");
    double seconds = 0;
    int stops = 0;
    for (const char *at = stage_faults(on); (at = strstr(at, "budget of ")); stops++)
        seconds += strtod(at += strlen("budget of "), NULL);
    assert_int_equal(stops, SLOW);
    assert_true(seconds < 3);
    stage_close(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_catches_a_stop),
        cmocka_unit_test(endless_lua_is_stopped),
        cmocka_unit_test(one_long_library_call_is_stopped),
        cmocka_unit_test(time_stops_slow_instructions_but_not_a_paused_process),
        cmocka_unit_test(slow_scripts_share_their_seconds_and_spare_the_rest),
        cmocka_unit_test(memory_is_capped_by_what_is_alive),
        cmocka_unit_test(a_stop_takes_back_the_parts_of_its_step),
        cmocka_unit_test(the_machine_is_out_of_reach),
        cmocka_unit_test(a_fault_gives_the_line),
        cmocka_unit_test(many_scripts_share_one_budget_and_fail_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
