/* A script goes on after a load, or a swap, as if nothing had happened. */
#include "stage.h"

#include <formats/text.h>

/* A run that is saved and loaded at every step must print, and end up, as one that is not. */
static void assert_resumes(const char *text) {
    stage *whole = stage_open(pod_world, "pod", text), *broken = stage_open(pod_world, "pod", text);
    for (int step = 0; step < 8; step++) {
        stage_key(whole, "w", step % 3 != 0);
        stage_key(broken, "w", step % 3 != 0);
        stage_save_and_load(broken);
        stage_save_and_load(broken);
        stage_step(whole, 1);
        stage_step(broken, 1);
    }
    assert_string_equal(stage_faults(whole), "");
    assert_string_equal(stage_faults(broken), "");
    assert_string_not_equal(stage_log(whole), "");
    assert_string_equal(stage_log(broken), stage_log(whole));

    byte_buffer from_whole = {0}, from_broken = {0};
    stage_save(whole, &from_whole);
    stage_save(broken, &from_broken);
    assert_string_equal(buffer_text(&from_broken), buffer_text(&from_whole));
    buffer_release(&from_whole);
    buffer_release(&from_broken);
    stage_close(whole);
    stage_close(broken);
}

static const char every_kind_of_value[] =
    "function on_start() state = {1, 1.0, -0.0, 0.1, 1e300, 2.0^62, math.maxinteger,"
    "  math.mininteger, 1 / 0, -1 / 0, 0 / 0, -(0 / 0), '', 'caf\\u{e9}', '\\0\\xff',"
    "  ('long'):rep(20), ('\\xfe'):rep(50), true, false, world.null, world.own_part(), math.sin,"
    "  [2.5] = 1, [true] = 2, [world.own_part()] = 3, [('key'):rep(20)] = setmetatable({}, {})} "
    "end "
    "function on_step() for k, v in pairs(state) do print(k, v, math.type(k), v == math.sin,"
    "  type(v) == 'number' and ('%a'):format(v), type(v) == 'string' and v:byte(-1)) end end";

static void values_keep_their_bits(void **state) {
    (void)state;
    assert_resumes(every_kind_of_value);
}

static void globals_and_locals_are_kept(void **state) {
    (void)state;
    assert_resumes("print('once') state = {n = 0} total = 0 gone = 1 local steps = 0 "
                   "local function count() steps = steps + 1 end "
                   "function on_start() print('started') pod = world.own_part() gone = nil end "
                   "function on_step() count() state.n = state.n + 2 total = total + math.random() "
                   "  print(steps, state.n, total, gone, pod:mass()) end");
}

static void sharing_and_cycles_are_kept(void **state) {
    (void)state;
    assert_resumes("state.cars = state.cars or {} local cars = state.cars "
                   "local A, B = {name = 'a'}, {name = 'b'} state.target = A state.self = state "
                   "function on_step() cars[{}] = world.step() "
                   "  state.target = state.target == A and B or A "
                   "  for _, step in pairs(state.self.cars) do print(step) end "
                   "  print(state.target.name, A.name, B.name) end");
}

static void classes_and_modes_are_kept(void **state) {
    (void)state;
    assert_resumes(
        "local Counter = {} Counter.__index = Counter "
        "function Counter:bump() self.n = self.n + 1 return self.n end "
        "local rest local function work() print('work') state.mode = rest end "
        "function rest() print('rest') state.mode = work end "
        "local calls = 0 function math.tally() calls = calls + 1 return calls end "
        "function on_start() state.mode = work math.tan = nil "
        "  counter = setmetatable({n = 0}, Counter) Counter.__gc = rest end "
        "function on_step() state.mode() print(counter:bump(), math.tally(), math.tan) end");
}

static void keys_are_kept(void **state) {
    (void)state;
    assert_resumes("function on_key(key, down) print(key, down) end "
                   "function on_step() print(world.key_down('w')) end");
}

static void a_long_chain_needs_no_deep_stack(void **state) {
    (void)state;
    assert_resumes("function on_start() for i = 1, 5000 do state = {next = state} end end "
                   "function on_step() local n, link = 0, state "
                   "  while link do n, link = n + 1, link.next end print(n) end");
}

static const char counting_coroutine[] =
    "function on_step() count = count or coroutine.wrap(function() "
    "  for i = 1, 9 do coroutine.yield(i) end end) print(count(), world.own_part():mass()) end";

static void a_swap_keeps_even_a_coroutine(void **state) {
    (void)state;
    stage *on = stage_open(pod_world, "pod", counting_coroutine);
    stage_step(on, 1);
    stage_swap(on);
    stage_step(on, 1);
    assert_string_equal(stage_log(on), "1 2.0\n2 2.0\n");
    stage_close(on);
}

static void a_save_warns_of_what_it_cannot_keep(void **state) {
    (void)state;
    stage *on = stage_open(pod_world, "pod", counting_coroutine);
    stage_step(on, 1);
    stage_save_and_load(on);
    assert_contains(stage_log(on), "cannot keep a coroutine");
    buffer_clear(&on->log);
    stage_step(on, 1);
    assert_string_equal(stage_log(on), "1 2.0\n");
    stage_close(on);
}

static void a_stop_lasts_until_the_text_changes(void **state) {
    (void)state;
    stage *on = stage_open(pod_world, NULL, "function on_step() print('ran')\nerror('oh') end");
    stage_step(on, 2);
    stage_save_and_load(on);
    assert_true(on->table->set_sources(on->scripts, &on->source, 1, NULL));
    stage_step(on, 2);
    assert_string_equal(stage_faults(on), "2: oh\n");

    on->source.text = text_bytes("function on_step() n = (n or 0) + 1 print(n) end");
    for (int edit = 0; edit < 2; edit++) {
        assert_true(on->table->set_sources(on->scripts, &on->source, 1, NULL));
        stage_step(on, 1);
    }
    assert_string_equal(stage_log(on), "ran\n1\n2\n");
    stage_close(on);
}

static void nothing_is_saved_before_the_first_step(void **state) {
    (void)state;
    stage *on = stage_open(pod_world, NULL, "state.n = 1");
    byte_buffer saved = {0};
    stage_save(on, &saved);
    assert_int_equal(saved.size, 0);
    stage_close(on);
}

static void the_top_level_must_be_repeatable(void **state) {
    (void)state;
    assert_stops("world.own_part():remove()", 1, "on_start");
    stage *on = stage_open(pod_world, NULL, "if world.step() == 0 then function f() end end");
    stage_step(on, 1);
    stage_save_and_load(on);
    stage_step(on, 1);
    assert_contains(stage_faults(on), "other functions");
    stage_close(on);
}

/* Each character in turn becomes a digit: numbers refer elsewhere, and names become unknown. */
static void a_damaged_section_is_refused_or_stops_the_script(void **state) {
    (void)state;
    stage *on = stage_open(pod_world, "pod", every_kind_of_value);
    stage_step(on, 1);
    stage_key(on, "w", true);
    byte_buffer saved = {0};
    stage_save(on, &saved);
    size_t refused = 0;
    for (size_t i = 0; i < saved.size; i++) {
        const uint8_t original = saved.data[i];
        saved.data[i] = (uint8_t)('0' + i % 10);
        cairn_error error;
        if (stage_load(on, buffer_text(&saved), &error)) {
            stage_step(on, 1);
            stage_faults(on);
        } else {
            assert_contains(error.message, "cairn.script: ");
            refused++;
        }
        saved.data[i] = original;
    }
    assert_true(refused > 0);
    assert_contains(stage_faults(on), "its saved memory is damaged");

    cairn_error error;
    assert_false(stage_load(on, "{\"version\": 2}", &error));
    assert_contains(error.message, "version 2");
    buffer_release(&saved);
    stage_close(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_keep_their_bits),
        cmocka_unit_test(globals_and_locals_are_kept),
        cmocka_unit_test(sharing_and_cycles_are_kept),
        cmocka_unit_test(classes_and_modes_are_kept),
        cmocka_unit_test(keys_are_kept),
        cmocka_unit_test(a_long_chain_needs_no_deep_stack),
        cmocka_unit_test(a_swap_keeps_even_a_coroutine),
        cmocka_unit_test(a_save_warns_of_what_it_cannot_keep),
        cmocka_unit_test(a_stop_lasts_until_the_text_changes),
        cmocka_unit_test(nothing_is_saved_before_the_first_step),
        cmocka_unit_test(the_top_level_must_be_repeatable),
        cmocka_unit_test(a_damaged_section_is_refused_or_stops_the_script)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
