/* Commands, scripts and loads through <cairn/simulation.h>. */
#include "simulation/simulation.h"
#include "fixture.h"

#include <cairn/program.h>
#include <cairn/scene.h>
#include <math.h>

#define GROUP(commands) "{\"op\": \"group\", \"commands\": [" commands "]}"
#define SET_NOTE "{\"op\": \"set\", \"app\": \"note\", \"value\": [1]}"
#define ADD_ENTITY(name) "{\"op\": \"add\", \"entity\": {\"name\": \"" name "\"}}"
#define ADD_SCRIPT(source)                                                                     \
    "{\"op\": \"add\", \"entity\": {\"name\": \"brain\", \"scripts\": [{\"source\": \"" source \
    "\"}]}}"
#define KICK "{\"op\": \"set\", \"part\": \"box0\", \"values\": {\"velocity\": [0, 3, 0]}}"
#define KEY_DOWN "{\"op\": \"key\", \"key\": \"w\", \"down\": true}"

TEST(a_plain_world_loads_no_other_plugin) {
    const cairn_program *program = host->find_interface(host, CAIRN_PROGRAM);
    open_text(heap_text());
    apply(SET_NOTE);
    step(1);
    checkpoint();
    assert_null(program->plugin(host, 0, NULL));
    assert_done(simulations->need_scene(simulation, &error));
    assert_string_equal(program->plugin(host, 0, NULL)->kind, "scene");
    assert_null(strstr(save_text(), CAIRN_SCENE_SECTION));
    open_text(heap_text());
    assert_non_null(simulations->view(simulation)->scene);
}

TEST(a_mixed_group_is_undone_and_redone) {
    open_text(heap_text());
    apply(ADD_ENTITY("first"));
    const char *before = save_text();
    const char *undo = apply(GROUP(SET_NOTE "," KICK "," GROUP(ADD_ENTITY(
        "a") "," KEY_DOWN) ","
                           "{\"op\": \"set\", \"entity\": \"a\", \"values\": {\"name\": \"b\"}},"
                           "{\"op\": \"set\", \"app\": \"note\", \"value\": 2}"));
    const char *after = save_text();
    assert_contains(after, "\"note\": 2");
    assert_contains(after, "\"name\": \"b\"");
    const char *redo = apply(undo);
    assert_string_equal(save_text(), before);
    apply(redo);
    assert_string_equal(save_text(), after);
}

TEST(a_group_that_fails_changes_no_bit) {
    static const char *const cases[][2] = {
        {GROUP(KICK "," ADD_ENTITY("a") "," SET_NOTE "," ADD_BALL("box1")), "commands[3]"},
        {GROUP(ADD_BALL("new") "," KEY_DOWN "," ADD_ENTITY("first")), "commands[2]"},
        {GROUP(KICK "," ADD_SCRIPT("x = 1") ",{\"op\": \"remove\", \"app\": \"absent\"}"),
         "absent"},
        {GROUP("{\"op\": \"remove\", \"app\": \"cairn.scene\"}, 5"), "commands[1]"},
        {"{\"op\": \"group\", \"comands\": 1, \"commands\": [" SET_NOTE "]}", "did you mean"},
        {"{\"op\": \"set\", \"app\": \"note\", \"valeu\": 1}", "did you mean \"value\""},
        {"{\"op\": \"set\", \"app\": \"note\"}", "\"value\" is missing"},
        {"{\"op\": \"add\", \"app\": \"note\"}", "\"set\" or \"remove\""},
        {"{\"op\": \"set\", \"app\": \"cairn.scene\", \"value\": {\"bad\": 1}}", "bad"},
        {"{\"op\": \"set\", \"app\": \"note\", \"value\": [1,]}", "column"},
    };
    open_text(heap_text());
    apply(ADD_ENTITY("first"));
    step(60);
    cairn_bytes before = checkpoint();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(try_apply(cases[i][0]), cases[i][1]);
        assert_true(same_bytes(checkpoint(), before));
    }
}

/* No file could hold these, so a world that took one could not be saved or recovered. */
TEST(a_value_that_json_cannot_hold_is_refused) {
    arena memory = {0};
    const cairn_value nan = VALUE_NUMBER(NAN), not_utf8 = VALUE_TEXT("a\xff");
    const cairn_value lost = LIST_OF(&memory, nan, nan, nan);
    const cairn_command cases[] = {
        {CAIRN_OP_SET, CAIRN_SUBJECT_PART, .name = "box0",
         .values = RECORD_OF(&memory, {"friction", nan})},
        {CAIRN_OP_SET, CAIRN_SUBJECT_PART, .name = "box0",
         .values = RECORD_OF(&memory, {"position", lost})},
        {CAIRN_OP_SET, CAIRN_SUBJECT_PART, .name = "box0",
         .values = RECORD_OF(&memory, {"name", not_utf8})},
        {CAIRN_OP_PUSH, CAIRN_SUBJECT_PART, .name = "box0", .load.linear = {NAN}},
        {CAIRN_OP_ADD, CAIRN_SUBJECT_ENTITY, .values = RECORD_OF(&memory, {"name", not_utf8})},
        {CAIRN_OP_ADD, CAIRN_SUBJECT_ENTITY,
         .values = RECORD_OF(&memory, {"transform", RECORD_OF(&memory, {"position", lost})})},
        {CAIRN_OP_ADD, CAIRN_SUBJECT_ENTITY,
         .values = RECORD_OF(&memory, {"light", RECORD_OF(&memory, {"direction", lost})})},
        {CAIRN_OP_KEY, CAIRN_SUBJECT_KEY, .name = "a\xff", .flags = CAIRN_COMMAND_DOWN},
        {CAIRN_OP_KEY, CAIRN_SUBJECT_KEY, .name = NULL},
        {CAIRN_OP_KEY, CAIRN_SUBJECT_PART, .name = "w"},
        {CAIRN_OP_REMOVE, CAIRN_SUBJECT_ENTITY, .id = 0},
        {CAIRN_OP_REMOVE, CAIRN_SUBJECT_SECTION, .name = NULL},
        {CAIRN_OP_PUSH, CAIRN_SUBJECT_ENTITY, .id = 1},
    };
    open_text(heap_text());
    apply(ADD_ENTITY("first"));
    cairn_bytes before = checkpoint();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (simulation_apply(simulation, &cases[i], NULL, &error))
            fail_msg("case %zu was applied", i);
        assert_true(same_bytes(checkpoint(), before));
    }
    arena_release(&memory);
}

TEST(a_scene_plugin_that_takes_only_json_still_serves) {
    static cairn_scenes older;
    open_text(heap_text());
    apply(ADD_ENTITY("first"));
    older = *simulation->app.scenes;
    older.size = offsetof(cairn_scenes, apply_command);
    older.apply_command = NULL;
    simulation->app.scenes = &older;
    const char *before = save_text();
    const char *undo = apply(GROUP(ADD_ENTITY("second") "," KICK "," KEY_DOWN));
    assert_contains(save_text(), "\"second\"");
    assert_refused(try_apply(ADD_ENTITY("second")), "second");
    apply(undo);
    assert_string_equal(save_text(), before);
}

TEST(a_load_that_fails_keeps_the_world) {
    open_text(heap_text());
    step(30);
    cairn_bytes before = checkpoint();
    uint64_t generation = simulations->view(simulation)->generation;
    assert_false(try_open(BYTES("{\"cairn\": 1, \"app\": {\"cairn.scene\": 5}}")));
    assert_false(try_open((cairn_bytes){before.data, before.size - 1}));
    assert_int_equal(simulations->view(simulation)->generation, generation);
    assert_true(same_bytes(checkpoint(), before));
}

TEST(scripts_and_keys_resume_from_a_checkpoint) {
    open_text(heap_text());
    apply(
        ADD_SCRIPT("function on_key(key, down) state.push = 900 end "
                   "function on_step() state.n = (state.n or 0) + 1 "
                   "world.part('box0'):apply_force(state.n, state.push or 0, math.random()) end"));
    step(10);
    cairn_bytes without_key = checkpoint();
    apply(KEY_DOWN);
    cairn_bytes with_key = checkpoint();
    step(10);
    uint64_t expected = hash();
    assert_done(try_open(with_key));
    step(10);
    assert_int_equal(hash(), expected);
    assert_done(try_open(without_key));
    step(10);
    assert_int_not_equal(hash(), expected);
    assert_int_equal(simulations->view(simulation)->stopped_scripts, 0);
    apply("{\"op\": \"remove\", \"entity\": \"brain\"}");
    assert_null(strstr(save_text(), CAIRN_SCRIPT_SECTION));
}

TEST(a_key_reaches_physics_through_its_binding) {
    open_text("{\"cairn\": 1, \"parts\": [" BALL(
        "wheel") "], \"constraints\": [{\"name\": \"m\", "
                 "\"type\": \"motor\", \"b\": \"wheel\", \"axis\": [0, 0, 1]}]}");
    apply("{\"op\": \"add\", \"entity\": {\"bindings\": ["
          "{\"key\": \"w\", \"constraint\": \"gone\", \"property\": \"speed\", \"value\": 1},"
          "{\"key\": \"w\", \"constraint\": \"m\", \"property\": \"speed\", \"value\": 2}]}}");
    apply(KEY_DOWN);
    step(30);
    const cairn_simulation_view *view = simulations->view(simulation);
    cairn_constraint_state motor;
    view->physics->read_constraints(view->world, &motor, 1);
    assert_float_equal(motor.coordinate, 1, 1e-4);
}

TEST(a_stopped_script_is_counted_logged_and_listed) {
    open_text(heap_text());
    apply(ADD_SCRIPT("function on_step()\\nerror('oops') end"));
    step(3);
    cairn_script_fault fault;
    assert_int_equal(simulations->view(simulation)->stopped_scripts, 1);
    assert_contains(whole_log(), "\"brain\" was stopped, line 2");
    assert_true(simulations->script_fault(simulation, 0, &fault));
    assert_contains(fault.cause, "oops");
    assert_false(simulations->script_fault(simulation, 1, &fault));
    apply("{\"op\": \"add\", \"entity\": {\"scripts\": [{\"source\": \"error()\"}]}}");
    step(1);
    assert_contains(whole_log(), "script 1 of an unnamed entity was stopped");
}

static double sweep(void *speed, double time) {
    return *(const double *)speed * time;
}

TEST(a_registered_function_outlives_loads_and_swaps) {
    static double replaced = 1, speed = 3;
    open_text("{\"cairn\": 1, \"parts\": [" BALL(
        "wheel") "], \"constraints\": [{\"type\": "
                 "\"motor\", \"b\": \"wheel\", \"axis\": [0, 0, 1], \"function\": \"sweep\"}]}");
    assert_done(simulations->add_motion(simulation, "sweep", sweep, &replaced, &error));
    assert_done(simulations->add_motion(simulation, "sweep", sweep, &speed, &error));
    step(20);
    assert_done(try_open(checkpoint()));
    step(20);
    assert_int_equal(swap_to(PHYSICS_LIBRARY), CAIRN_SWAP_DONE);
    assert_int_equal(swap_to(FAULTY(sound)), CAIRN_SWAP_REFUSED);
    assert_contains(error.message, "no registered functions");
    step(20);
    const cairn_simulation_view *view = simulations->view(simulation);
    cairn_constraint_state motor;
    view->physics->read_constraints(view->world, &motor, 1);
    assert_float_equal(motor.coordinate, speed, 1e-4);
}

TEST(an_entry_of_the_log_is_one_line) {
    host->log(host, CAIRN_LOG_INFO,
              "a\nb\r\x1b\xFF\xE2\x80\xAE"
              "c\t\xC3\xA9");
    assert_string_equal(whole_log(), "a\\nb????c\t\xC3\xA9\n");
}

static const char *log_of_opening(const char *entities) {
    restart_host((host_options){0});
    open_text("{\"cairn\": 1}");
    write_file("world.json",
               text_bytes(format(
                   "{\"cairn\": 1, \"parts\": [" BALL(
                       "wheel") "], \"constraints\": [{\"name\": \"axle\", \"type\": \"hinge\", "
                                "\"b\": \"wheel\", \"axis\": [0, 0, 1]}], "
                                "\"forces\": [{\"name\": \"air\", \"type\": \"drag\", \"part\": "
                                "\"wheel\"}], \"app\": {\"cairn.scene\": {\"entities\": [%s]}}}",
                   entities)));
    cairn_simulation_source source = {.size = sizeof source, .path = "world.json"};
    assert_done(simulations->load(simulation, &source, &error));
    step(2);
    return whole_log();
}

#define BINDING(target, property) \
    "{\"bindings\": [{\"key\": \"w\", " target ", \"property\": \"" property "\"}]}"
#define AXLE "\"constraint\": \"axle\""

TEST(names_that_reach_nothing_are_logged) {
    static const char *const cases[][2] = {
        {"{\"name\": \"paint\", \"part\": \"weel\"}",
         "entity \"paint\": the world has no part \"weel\""},
        {"{\"part\": 99}", "entity 1: the world has no part 99"},
        {BINDING("\"constraint\": \"axel\"", "motor.speed"), "no constraint \"axel\""},
        {BINDING("\"force\": 99", "linear"), "no force 99"},
        {BINDING("\"force\": \"air\"", "liner"), "did you mean \"linear\""},
        {BINDING(AXLE, "motor.sped"), "did you mean \"speed\""},
        {BINDING(AXLE, "motor"), "name one of its members"},
        {BINDING(AXLE, "axis.x"), "has no members"},
        {"{\"part\": \"late\", \"scripts\": [{\"source\": \"\"}]}", "no part \"late\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *log = log_of_opening(cases[i][0]);
        assert_contains(log, cases[i][1]);
        assert_string_equal(strchr(log, '\n'), "\n");
    }
    assert_string_equal(
        log_of_opening("{\"part\": \"wheel\"}, " BINDING(
            AXLE, "motor.speed") ", {\"part\": \"late\", \"scripts\": [{\"source\": "
                                 "\"function on_start() world.add_part{name = 'late', shape = "
                                 "{type = 'point'}} end\"}]}"),
        "");
    const char *many = "{\"part\": 99}";
    for (int i = 0; i < 4; i++)
        many = format("%s, %s", many, many);
    assert_contains(log_of_opening(many), "6 more names");
}

TEST(a_binding_that_physics_refuses_is_logged_once) {
    log_of_opening("");
    apply("{\"op\": \"add\", \"entity\": " BINDING("\"constraint\": \"gone\"", "motor.speed") "}");
    for (int i = 0; i < 3; i++)
        apply(apply(KEY_DOWN));
    assert_contains(whole_log(), "gone");
    assert_string_equal(strchr(whole_log(), '\n'), "\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_plain_world_loads_no_other_plugin),
        HOST_TEST(a_mixed_group_is_undone_and_redone),
        HOST_TEST(a_group_that_fails_changes_no_bit),
        HOST_TEST(a_value_that_json_cannot_hold_is_refused),
        HOST_TEST(a_scene_plugin_that_takes_only_json_still_serves),
        HOST_TEST(a_load_that_fails_keeps_the_world),
        HOST_TEST(scripts_and_keys_resume_from_a_checkpoint),
        HOST_TEST(a_key_reaches_physics_through_its_binding),
        HOST_TEST(a_stopped_script_is_counted_logged_and_listed),
        HOST_TEST(a_registered_function_outlives_loads_and_swaps),
        HOST_TEST(an_entry_of_the_log_is_one_line),
        HOST_TEST(names_that_reach_nothing_are_logged),
        HOST_TEST(a_binding_that_physics_refuses_is_logged_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
