/* Rules, and scripts that change the scene, through <cairn/simulation.h>. rules.json has every kind
 * of trigger and action. In JSON here, ' stands for ". */
#include "simulation/simulation.h"

#include "fixture.h"

#include <formats/list.h>
#include <formats/value.h>

static const char *quoted(const char *text) {
    char *copy = (char *)format("%s", text);
    for (char *mark = strchr(copy, '\''); mark; mark = strchr(mark, '\''))
        *mark = '"';
    return copy;
}

static const char *world_with(const char *entities) {
    return quoted(format("{'cairn': 1, 'settings': {'gravity': [0, 0, 0]}, 'parts': ["
                         "{'name': 'ball', 'shape': {'type': 'sphere', 'radius': 0.1}, 'layer': "
                         "'noncolliding'}], 'constraints': [{'name': 'hinge', 'type': 'hinge', "
                         "'b': 'ball'}], 'app': {'cairn.scene': {'entities': [%s]}}}",
                         entities));
}

static void open_rule(const char *trigger, const char *actions) {
    open_text(
        world_with(format("{'name': 'r', 'rule': {'when': %s, 'do': [%s]}}", trigger, actions)));
}

static void key(const char *name, int player, double amount) {
    apply(quoted(format("{'op': 'key', 'key': '%s', 'player': %d, 'down': %s%s}", name, player,
                        amount > 0 ? "true" : "false",
                        amount > 0 ? format(", 'amount': %g", amount) : "")));
}

static const char *section(const char *name) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    assert_done(simulation_read_section(simulation, name, &sink, &error));
    return keep(&text).data;
}

static double counter(const char *name) {
    arena memory = {0};
    cairn_value saved;
    double found = 0;
    assert_done(json_read(&memory, text_bytes(section(CAIRN_RULES_SECTION)), &saved, &error));
    FOR_EACH_VALUE (each, value_get(&saved, "counters"))
        if (value_equal(value_get(each, "name"), &VALUE_TEXT(name)))
            found = value_number(value_get(each, "value"));
    arena_release(&memory);
    return found;
}

#define assert_counter(name, wanted) assert_float_equal(counter(name), (wanted), 0)
#define assert_scene_has(text) assert_contains(section(CAIRN_SCENE_SECTION), quoted(text))

static cairn_scene_status scene_status(void) {
    cairn_scene_status status = {.size = sizeof status};
    simulation->app.scenes->status(simulation->app.scene, &status);
    return status;
}

static double hinge_speed(void) {
    const cairn_simulation_view *view = &simulation->view;
    cairn_constraint_detail detail = {.size = sizeof detail};
    assert_true(view->physics->read_constraint_detail(
        view->world, view->physics->find(view->world, CAIRN_CONSTRAINT, "hinge"), &detail));
    return detail.speed;
}

static size_t count_in(const char *text, const char *part) {
    size_t count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        count++;
    return count;
}

TEST(the_ruled_world_has_every_kind) {
    open_text(read_text(RULED_WORLD));
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    assert_true(simulation->app.scenes->rules->describe(&sink));
    arena memory = {0};
    cairn_value description;
    assert_done(json_read(&memory, keep(&text), &description, &error));
    assert_int_equal(description.count, 2);
    FOR_EACH_VALUE (kinds, &description)
        FOR_EACH_VALUE (kind, kinds) {
            assert_scene_has(format("{'type': '%s'", value_text(value_get(kind, "type"))));
            const char *sentence = value_text(value_get(kind, "sentence"));
            FOR_EACH_VALUE (property, value_get(kind, "properties")) {
                const char *name = value_text(value_get(property, "name"));
                assert_true(strstr(sentence, format("%s}", name)) ||
                            strstr(sentence, format("{%s|", name)));
            }
        }
    arena_release(&memory);
}

TEST(every_kind_does_what_it_says) {
    open_text(read_text(RULED_WORLD));
    step(10);
    assert_float_equal(hinge_speed(), 4, 1e-3);
    assert_counter("snaps", 2); /* the thread has been mended once */
    assert_counter("spun", 1);
    assert_counter("turns", 0);
    assert_counter("score", 0);
    step(10);
    assert_counter("turns", 1);
    assert_null(strstr(save_text(), "\"motor\""));
    assert_scene_has("'content': 'Score: 1'");
    assert_scene_has("'part': 'ball', 'material': {'color': [0, 1, 0, 1]}");
    assert_int_equal(scene_status().main_camera, 1);
    step(160);
    assert_false(has_part("ball"));
    assert_counter("fast", 1);
    assert_true(counter("thuds") >= 5); /* it is put back after each */
    assert_counter("score", 6);
    assert_scene_has("'content': 'Won with 3 lives'");
    assert_int_equal(scene_status().main_camera, 2);
    assert_int_equal(simulation_status(simulation).part_count, 5);
    assert_int_equal(scene_status().entity_count, 19);
    assert_string_equal(whole_log(), "");
}

#define PAINTER                                                                             \
    "{'op': 'add', 'entity': {'name': 'brain', 'scripts': [{'source': 'function on_step() " \
    "local n = world.step() // 7 world.set_entity([[sign]], {text = {size = 1 + n / 10}}) " \
    "if n % 2 == 1 and not world.entity([[lamp]]) then world.add_entity{name = [[lamp]]} "  \
    "elseif n % 2 == 0 and world.entity([[lamp]]) then world.remove_entity([[lamp]]) end end'}]}}"

enum { RUN_STEPS = 120 };

/* Keys come between steps too, so their firings wait while the world is saved. */
static cairn_bytes run_with(void (*interrupt)(void), uint64_t seed) {
    open_text(read_text(RULED_WORLD));
    apply(quoted(PAINTER));
    for (int i = 0; i < RUN_STEPS; i++) {
        if (i % 11 == 3)
            key("w", i % 2, i % 3 != 0);
        if (interrupt && next_random(&seed) % 8 == 0)
            interrupt();
        step(1);
    }
    return checkpoint();
}

static void reload(void) {
    assert_done(try_open(checkpoint()));
}

static void replay(void) {
    cairn_simulation *copy = simulation_open_last_good(simulation, &error);
    byte_buffer file = {0};
    assert_done(copy && simulation_make_checkpoint(copy, &file, &error));
    simulation_release(copy);
    assert_done(try_open(keep(&file)));
}

static void change_library(void) {
    assert_done(
        simulation_change_library(simulation, simulation->view.library, HANDOVER_CHUNKS, &error));
}

TEST(a_run_has_the_same_bits_however_it_is_interrupted) {
    cairn_bytes expected = run_with(NULL, 0);
    assert_true(counter("flips 0") > 0 && counter("flips 1") > 0);
    assert_scene_has("'size': 2.7");
    for (uint64_t seed = 1; seed <= 3; seed++)
        assert_true(same_bytes(run_with(reload, seed), expected));
    assert_true(same_bytes(run_with(replay, 4), expected));
    assert_true(same_bytes(run_with(change_library, 5), expected));
}

TEST(a_step_that_is_refused_takes_back_what_rules_did) {
    open_rule("{'type': 'every', 'seconds': 0}",
              "{'type': 'count'}, {'type': 'show'}, {'type': 'spawn', 'part': 'ball'}");
    assert_int_equal(swap_to(FAULTY(refuses_a_step)), CAIRN_SWAP_DONE);
    step(LATE_STEP);
    cairn_bytes before = checkpoint();
    assert_refused(simulations->step(simulation, &error), "limit");
    assert_true(same_bytes(checkpoint(), before));
    assert_counter("score", LATE_STEP);
}

TEST(a_key_fires_once_a_press_and_tells_whose_it_is) {
    open_text(world_with(
        "{'rule': {'when': {'type': 'key', 'key': 'W'}, 'do': [{'type': 'count', 'counter': 'n "
        "{player}'}, {'type': 'show', 'text': '{player} has {n {player}} {'}]}},"
        "{'rule': {'when': {'type': 'key', 'key': 'w', 'is': 'released', 'player': 2}, 'do': "
        "[{'type': 'toggle', 'constraint': 'hinge', 'value': 3, 'rest': -1}]}}"));
    assert_true(simulation->app.scenes->key_is_bound(simulation->app.scene, "w"));
    key("w", 1, 0.25); /* before the first step */
    key("w", 1, 0.75);
    key("w", 1, 0);
    step(2);
    assert_counter("n 1", 1);
    assert_float_equal(hinge_speed(), 0, 0);
    for (int press = 1; press <= 3; press++) {
        key("w", 2, 1);
        key("w", 2, 0);
        step(2);
        assert_float_equal(hinge_speed(), (press % 2 ? 3 : -1), 1e-3);
    }
    assert_scene_has("'content': '2 has 3 {'");
    assert_counter("n 1", 1);
}

TEST(a_player_with_a_machine_works_no_other_by_a_rule) {
    open_text(
        world_with("{'part': 'ball', 'driver': {'player': 1}},"
                   "{'rule': {'when': {'type': 'key', 'key': 'w'}, 'do': [{'type': 'drive', "
                   "'constraint': 'hinge'}, {'type': 'count', 'counter': 'drives'}]}},"
                   "{'rule': {'when': {'type': 'key', 'key': 'w'}, 'do': [{'type': 'count'}]}}"));
    key("w", 1, 1);
    key("w", 2, 1);
    step(1);
    assert_counter("drives", 1);
    assert_counter("score", 2);
}

/* Balls fall on pads, and each pad has a rule. The first ball is removed, and a copy falls instead.
 */
TEST(each_event_reaches_just_the_rules_that_it_is_about) {
    enum { PADS = 6 };
    const char *parts = "{'name': 'seed', 'shape': 'ball', 'position': [0, 1, 0]}";
    const char *rules =
        "{'rule': {'when': {'type': 'start'}, 'do': [{'type': 'remove', 'part': 'seed'}, {'type': "
        "'spawn', 'part': 'seed'}]}},"
        "{'rule': {'when': {'type': 'hit', 'target': 'seed'}, 'do': [{'type': 'count'}]}},"
        "{'rule': {'when': {'type': 'hit', 'target': 'gone'}, 'do': [{'type': 'count'}]}}";
    for (int i = 0; i < PADS; i++) {
        parts = format(
            "%s, {'name': 'pad %d', 'shape': 'pad', 'layer': 'terrain', 'position': [%d, 0, 0]}",
            parts, i, 9 * i);
        for (int j = 0; j < i; j++)
            parts = format("%s, {'shape': 'ball', 'position': [%d, 1, %d]}", parts, 9 * i, j);
        rules = format("%s, {'rule': {'when': {'type': 'hit', 'target': 'pad %d'}, 'do': [{'type': "
                       "'count', 'counter': '%d'}]}}",
                       rules, i, i);
    }
    open_text(
        quoted(format("{'cairn': 1, 'shapes': {'ball': {'type': 'sphere', 'radius': 0.2}, 'pad': "
                      "{'type': 'box', 'size': [2, 0.2, 20]}}, 'parts': [%s], 'app': "
                      "{'cairn.scene': {'entities': [%s]}}}",
                      parts, rules)));
    step(40);
    assert_counter("score", 1);
    assert_counter("0", 1);
    for (int i = 1; i < PADS; i++)
        assert_counter(format("%d", i), i);
}

TEST(a_timer_does_not_drift_and_starts_anew_when_switched_on) {
    open_rule("{'type': 'every', 'seconds': 0.025}", "{'type': 'count'}");
    step(601);
    assert_counter("score", 400);
    open_rule("{'type': 'after', 'seconds': 0.5}", "{'type': 'count'}");
    for (int round = 0; round < 2; round++) {
        step(30);
        assert_counter("score", round);
        step(40);
        assert_counter("score", round + 1);
        const char *undo =
            apply(quoted("{'op': 'set', 'entity': 'r', 'values': {'rule': {'enabled': false}}}"));
        step(1);
        apply(undo);
    }
    apply(quoted("{'op': 'remove', 'entity': 'r'}"));
    assert_null(strstr(save_text(), CAIRN_RULES_SECTION));
}

TEST(a_loop_of_rules_goes_round_once_a_step) {
    open_text(world_with(
        "{'rule': {'when': {'type': 'counter', 'counter': 'x', 'value': 1}, 'do': [{'type': "
        "'reset', 'counter': 'x'}, {'type': 'count'}]}},"
        "{'rule': {'when': {'type': 'counter', 'counter': 'x', 'is': 'at_most', 'value': 0}, "
        "'do': [{'type': 'count', 'counter': 'x'}]}}"));
    step(100);
    assert_counter("score", 50);
}

TEST(a_flood_of_firings_is_held_to_the_limits) {
    const char *actions = "{'type': 'count'}", *rules = "{}";
    for (int i = 1; i < 16; i++)
        actions = format("%s, {'type': 'count'}", actions);
    for (int i = 0; i < 400; i++)
        rules = format("%s, {'rule': {'when': {'type': 'every', 'seconds': 0}, 'do': [%s]}}", rules,
                       actions);
    open_text(world_with(rules));
    step(50);
    assert_counter("score", 50 * 1024);
    assert_int_equal(count_in(whole_log(), "past the limit of 16384 firings"), 1);
    assert_int_equal(count_in(section(CAIRN_RULES_SECTION), "\"ordinal\""), 16384 - 64);

    open_rule("{'type': 'every', 'seconds': 0}", "{'type': 'spawn', 'part': 'ball', 'keep': 5}");
    step(20);
    assert_int_equal(simulation_status(simulation).part_count, 6);
}

TEST(a_rule_whose_target_is_gone_is_logged_once_and_goes_on) {
    open_rule("{'type': 'every', 'seconds': 0}",
              "{'type': 'drive', 'constraint': 'hinge'}, {'type': 'count'}");
    const cairn_simulation_view *view = &simulation->view;
    const cairn_rule_engine *engine = simulation->app.scenes->rules;
    assert_done(engine->check(view->scene, 1, view->physics, view->world, &error));
    apply(quoted("{'op': 'remove', 'part': 'ball'}"));
    assert_refused(engine->check(view->scene, 1, view->physics, view->world, &error),
                   "the world has no constraint \"hinge\"");
    step(5);
    assert_counter("score", 5);
    assert_string_equal(whole_log(), quoted("rule 'r': 'drive' does nothing: the world has no "
                                            "constraint 'hinge'\n"));
}

TEST(a_rule_that_cannot_work_says_why) {
    static const char *const cases[][3] = {
        {"{'type': 'enter', 'sensor': 'ball'}", "", "that part is not a sensor"},
        {"{'type': 'angle'}", "", "no constraint is chosen yet"},
        {"{'type': 'start'}", "{'type': 'look', 'camera': 'r'}", "the world has no camera \"r\""},
        {"{'type': 'start'}", "{'type': 'remove'}", "\"it\" is nothing"},
        {"{'type': 'start'}", "{'type': 'spawn', 'part': 'ball'}, {'type': 'remove'}", NULL},
        {"{'type': 'speed', 'part': 'ball'}", "{'type': 'remove'}", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_rule(cases[i][0], cases[i][1]);
        const cairn_simulation_view *view = &simulation->view;
        bool is_sound = simulation->app.scenes->rules->check(view->scene, 1, view->physics,
                                                             view->world, &error);
        assert_int_equal(is_sound, !cases[i][2]);
        if (cases[i][2])
            assert_contains(error.message, cases[i][2]);
    }
}

TEST(mistakes_are_refused_by_name) {
    static const char *const cases[][2] = {
        {"{}", "when"},
        {"{'when': 5}", "expected an object with a \"type\""},
        {"{'when': {'type': 'entr'}}", "did you mean \"enter\""},
        {"{'when': {'type': 'key'}}", "key"},
        {"{'when': {'type': 'after', 'seconds': -1}}", "when: seconds"},
        {"{'when': {'type': 'start'}, 'do': {}}", "a list of actions"},
        {"{'when': {'type': 'start'}, 'do': [{'type': 'count', 'bye': 1}]}",
         "do: item 0: unknown key \"bye\"; did you mean \"by\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(try_open(text_bytes(world_with(format("{'rule': %s}", cases[i][0])))),
                       cases[i][1]);
    open_rule("{'type': 'start'}", "");
    assert_refused(try_apply(quoted("{'op': 'set', 'app': 'cairn.rules', 'value': {'version': 1, "
                                    "'rules': [{'rule': 2}, {'rule': 1}]}}")),
                   "rules: item 1: the ids must ascend");
    apply(quoted("{'op': 'set', 'app': 'cairn.rules', 'value': {'version': 1, 'counters': "
                 "[{'name': 'score', 'value': 7}]}}"));
    step(1);
    assert_counter("score", 7);
}

static void open_script(const char *source) {
    open_text(world_with(format("{'name': 'brain', 'scripts': [{'source': '%s'}]},"
                                "{'name': 'near', 'camera': {}}, {'name': 'far', 'camera': {}}",
                                source)));
}

TEST(a_script_changes_text_looks_and_the_camera) {
    open_script(
        "function on_start() "
        " print(world.add_entity{name = [[sign]], text = {size = 2}}, #world.entities()) "
        " world.set_entity([[far]], {camera = {priority = 1}}) "
        " world.add_entity{rule = {when = {type = [[start]]}, [ [[do]] ] = {{type = [[count]]}}}} "
        "end "
        "function on_step() "
        " world.set_entity([[sign]], {text = {content = [[hello]]}}) "
        " world.set_entity(world.part([[ball]]), {material = {color = {0, 0, 1}}}) "
        " assert(world.entity([[sign]], [[text]]).size == 2 and not world.entity(99)) "
        "end");
    step(2);
    assert_string_equal(whole_log(), "script of \"brain\": 4 4\n");
    assert_scene_has("'text': {'content': 'hello', 'size': 2}");
    assert_scene_has("{'part': 1, 'material': {'color': [0, 0, 1]}}");
    assert_int_equal(scene_status().main_camera, 3);
    assert_counter("score", 1);

    uint64_t revision = scene_status().revision;
    step(5);
    assert_int_equal(scene_status().revision, revision);
}

TEST(a_script_leaves_scripts_resources_and_keys_alone) {
    static const char *const cases[][2] = {
        {"world.add_entity{scripts = {{source = [[]]}}}", "cannot change an entity's scripts"},
        {"world.apply{op = [[key]], key = [[w]], down = true}", "physics or entities"},
        {"world.apply{op = [[remove]], resource = 1}", "physics or entities"},
        {"world.apply{op = [[group]], commands = {{op = [[remove]], entity = [[far]]}, {op = "
         "[[wake]]}}}",
         "commands[1]"},
        {"world.set_entity([[nobody]], {})", "there is no entity for nobody"},
        {"world.set_entity([[far]], {camera = {fov = 9}})", "fov"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_script(format("function on_step() %s end", cases[i][0]));
        const char *before = section(CAIRN_SCENE_SECTION);
        size_t logged = strlen(whole_log());
        step(1);
        assert_contains(whole_log() + logged, cases[i][1]);
        assert_string_equal(section(CAIRN_SCENE_SECTION), before);
    }
    open_script("function on_step() world.remove_entity([[brain]]) end");
    step(2);
    assert_null(strstr(save_text(), "brain"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(the_ruled_world_has_every_kind),
        HOST_TEST(every_kind_does_what_it_says),
        HOST_TEST(a_run_has_the_same_bits_however_it_is_interrupted),
        HOST_TEST(a_step_that_is_refused_takes_back_what_rules_did),
        HOST_TEST(a_key_fires_once_a_press_and_tells_whose_it_is),
        HOST_TEST(a_player_with_a_machine_works_no_other_by_a_rule),
        HOST_TEST(each_event_reaches_just_the_rules_that_it_is_about),
        HOST_TEST(a_timer_does_not_drift_and_starts_anew_when_switched_on),
        HOST_TEST(a_loop_of_rules_goes_round_once_a_step),
        HOST_TEST(a_flood_of_firings_is_held_to_the_limits),
        HOST_TEST(a_rule_whose_target_is_gone_is_logged_once_and_goes_on),
        HOST_TEST(a_rule_that_cannot_work_says_why),
        HOST_TEST(mistakes_are_refused_by_name),
        HOST_TEST(a_script_changes_text_looks_and_the_camera),
        HOST_TEST(a_script_leaves_scripts_resources_and_keys_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
