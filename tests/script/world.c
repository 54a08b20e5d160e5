/* What scripts read, change and hear of. */
#include "stage.h"

static const char drop_world[] =
    "{\"cairn\": 1, \"parts\": ["
    " {\"name\": \"ground\", \"layer\": \"terrain\", \"shape\": {\"type\": \"plane\"}},"
    " {\"name\": \"ball\", \"position\": [0, 2, 0], \"shape\": {\"type\": \"sphere\", \"radius\": "
    "0.25}},"
    " {\"name\": \"other\", \"position\": [5, 1, 0], \"shape\": {\"type\": \"sphere\", \"radius\": "
    "0.25}},"
    " {\"name\": \"gate\", \"position\": [0, 1.2, 0], \"motion\": \"static\", \"sensor\": true,"
    "  \"shape\": {\"type\": \"box\", \"size\": [1, 0.1, 1]}}]}";

static stage *run(const char *world, const char *part, const char *text, int steps) {
    stage *on = stage_open(world, part, text);
    stage_step(on, steps);
    assert_string_equal(stage_faults(on), "");
    return on;
}

static void a_force_lasts_one_step(void **state) {
    (void)state;
    stage *on = run(pod_world, "pod",
                    "function on_step(dt) local pod = world.own_part() "
                    "  if world.step() < 30 then pod:apply_force(4, 0, 0) end end",
                    60);
    assert_float_equal(stage_part(on, "pod").velocity[0], 1, 1e-4);
    stage_close(on);
}

static void impulses_and_torques_turn_a_part(void **state) {
    (void)state;
    /* The pod's inertia is a third about every axis. */
    stage *on = run(pod_world, "pod",
                    "function on_start() world.own_part():apply_impulse(0, 2, 0, 0.5, 0, 0) "
                    "  world.own_part():apply_torque(0, 0, 60) end",
                    1);
    assert_float_equal(stage_part(on, "pod").velocity[1], 1, 1e-4);
    assert_float_equal(stage_part(on, "pod").spin[2], 3 + 3, 1e-3);
    stage_close(on);
}

static void a_host_that_takes_only_json_is_given_json(void **state) {
    (void)state;
    stage *on = stage_open(pod_world, "pod",
                           "function on_start() world.own_part():set{velocity = {1, 0, 0}} "
                           "  world.own_part():apply_impulse(0, 4, 0) end");
    on->world.size = offsetof(cairn_script_world, apply_command);
    on->commands = NULL;
    stage_step(on, 1);
    assert_float_equal(stage_part(on, "pod").velocity[0], 1, 1e-4);
    assert_float_equal(stage_part(on, "pod").velocity[1], 2, 1e-4);
    stage_close(on);
}

static void parts_are_read_and_set(void **state) {
    (void)state;
    assert_prints(
        "function on_start() local pod = world.part('pod') "
        "  pod:set{position = {1, 2, 3}, velocity = {4, 5, 6}, rotation = {1, 1, 1, 1}, friction = "
        "0.25} "
        "  print(pod:position()) print(pod:velocity()) print(pod:rotation()) "
        "  print(pod:to_world_axes(1, 2, 3)) print(pod:to_local_axes(3, 1, 2)) "
        "  print(pod:get('friction'), pod:get().shape.size[2], pod:name(), pod:asleep()) "
        "  pod:set{friction = world.null} print(pod:get('friction') ~= 0.25) "
        "  print(pod == world.part(pod:id()), world.part('none'), world.constraint(pod:id())) end",
        "1.0 2.0 3.0\n4.0 5.0 6.0\n0.5 0.5 0.5 0.5\n3.0 1.0 2.0\n1.0 2.0 3.0\n0.25 1 pod false\n"
        "true\ntrue nil nil");
}

static void objects_come_and_go(void **state) {
    (void)state;
    assert_prints(
        "function on_start() "
        "  local ball = world.add_part{shape = {type = 'sphere', radius = 1}, position = {3, 0, "
        "0}} "
        "  local rope = world.add_constraint{type = 'rope', a = 'pod', b = ball, id = 70} "
        "  local jet = world.add_force{type = 'thrust', name = 'jet', part = ball, force = {0, 1, "
        "0}} "
        "  print(#world.parts(), world.constraints()[1] == rope, world.force('jet') == jet) "
        "  print(rope, rope:length(), rope:coordinate()) "
        "  ball:remove() print(ball:exists(), rope:exists(), jet:exists(), #world.forces()) "
        "  print((pcall(ball.position, ball))) "
        "  world.apply{op = 'set', settings = {gravity = {0, -2, 0}}} "
        "  print(world.settings().gravity[2]) end",
        "2 true true\nconstraint 70 3.0 nil\nfalse false false 0\nfalse\n-2");
}

static void mistakes_are_explained(void **state) {
    (void)state;
    assert_stops("function on_step() world.own_part().position() end", 1, "colon");
    assert_stops("function on_step() world.own_part():apply_force(0 / 0, 0, 0) end", 1, "finite");
    assert_stops("function on_step() world.own_part():set{mass = 1 / 0} end", 1, "finite");
    assert_stops("function on_step() world.own_part():set{masss = 1} end", 1, "masss");
    assert_stops("function on_step() world.own_part():set{1, 2} end", 1, "named values");
    assert_stops("function on_step() world.own_part():set{spin = {1, nil, 3}} end", 1, "gaps");
    assert_stops("function on_step() state.x = state world.add_part(state) end", 1, "itself");
}

static void a_misspelt_name_is_told_with_the_error_that_it_causes(void **state) {
    (void)state;
    assert_stops("function on_start() pod = world.part('pud') end "
                 "function on_step() if world.step() == 2 then pod:mass() end end",
                 3,
                 "(global 'pod'); world.part found nothing named \"pud\": did you mean \"pod\"?");
    assert_stops("function on_step() world.constraint('axle'):set{} end", 1,
                 "a nil value; world.constraint found nothing named \"axle\"\n");
    assert_stops("function on_step() world.part('pud') error('other') end", 1, "other\n");
}

static void keys_drive_a_motor(void **state) {
    (void)state;
    stage *on =
        run(pod_world, NULL,
            "function on_start() "
            "  axle = world.add_constraint{type = 'hinge', b = 'pod', axis = {0, 1, 0}} end "
            "function on_key(key, down) print(key, down, math.floor(axle:coordinate() + 0.5)) "
            "  axle:set{motor = {speed = down and 2 or 0, max_force = 1000}} end",
            10);
    stage_key(on, "w", true);
    stage_key(on, "w", true);
    stage_step(on, 60);
    stage_key(on, "w", false);
    stage_step(on, 10);
    assert_string_equal(stage_log(on), "w true 0\nw false 2\n");
    assert_float_equal(stage_part(on, "pod").spin[1], 0, 1e-3);
    assert_false(on->table->key(on->scripts, "", true, NULL));
    stage_close(on);
}

static void keys_have_amounts_and_players(void **state) {
    (void)state;
    stage *on = run(pod_world, NULL,
                    "function on_key(key, down, player) print(key, down, player, "
                    "world.key_amount(key), world.key_amount(key, 2), world.key_down(key, 1)) end",
                    1);
    assert_true(on->table->player_key(on->scripts, "w", 2, 0.25, NULL));
    assert_true(on->table->player_key(on->scripts, "w", 2, 0.5, NULL));
    stage_save_and_load(on);
    stage_step(on, 1);
    assert_true(on->table->player_key(on->scripts, "w", 1, 0.75, NULL));
    stage_step(on, 1);
    assert_string_equal(stage_log(on), "w true 2 0.5 0.5 false\nw true 1 0.75 0.5 true\n");
    stage_close(on);
    assert_stops("function on_step() world.key_down('w', -1) end", 1, "no player");
}

static void a_joint_tells_its_speed_and_torque(void **state) {
    (void)state;
    stage *on =
        run(pod_world, NULL,
            "function on_start() "
            "  world.part('pod'):set{inertia = {3, 3, 3}} "
            "  axle = world.add_constraint{type = 'hinge', b = 'pod', motor = {speed = 9, "
            "max_force = 6}} end "
            "function on_key() print(string.format('%.1f %.1f', axle:speed(), axle:torque())) end",
            60);
    stage_key(on, "w", true);
    stage_step(on, 1);
    assert_string_equal(stage_log(on), "2.0 6.0\n");
    stage_close(on);
}

static void rays_find_parts(void **state) {
    (void)state;
    stage *on = run(drop_world, "ball",
                    "local function down(options) "
                    "  local hit = world.cast_ray(0, 10, 0, 0, -2, 0, options) "
                    "  print(hit and ('%s %.2f %.2f %.0f'):format(hit.part:name(), hit.distance,"
                    "    hit.point[2], hit.normal[2])) end "
                    "down() down{reach = 5} down{layers = {'terrain'}} "
                    "down{ignore = {world.own_part()}, sensors = true}",
                    1);
    assert_string_equal(stage_log(on),
                        "ball 7.75 2.25 1\nnil\nground 10.00 0.00 1\ngate 8.75 1.25 1\n");
    stage_close(on);
}

static void events_arrive_even_across_a_save(void **state) {
    (void)state;
    static const char text[] =
        "function on_enter(sensor, part) print('enter', sensor:name(), part:name()) end "
        "function on_leave(sensor, part) print('leave', sensor:name(), part:name()) end "
        "function on_contact(a, b, contact) "
        "  print('touch', a:name(), b:name(), math.floor(contact.normal[2] + 0.5)) end";
    stage *on = stage_open(drop_world, "ball", text);
    for (int step = 0; step < 60; step++) {
        stage_step(on, 1);
        stage_save_and_load(on);
    }
    assert_string_equal(stage_log(on), "enter gate ball\nleave gate ball\ntouch ball ground -1\n");
    stage_close(on);

    on = run(drop_world, NULL, text, 60);
    assert_contains(stage_log(on), "other");
    stage_close(on);
}

static void a_break_is_heard(void **state) {
    (void)state;
    stage *on =
        run(drop_world, "other",
            "function on_start() world.add_constraint{name = 'hook', type = 'ball',"
            "  b = 'ball', break_force = 1} end "
            "function on_break(constraint) print(constraint:name(), constraint:broken()) end",
            10);
    assert_string_equal(stage_log(on), "hook true\n");
    stage_close(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_force_lasts_one_step),
        cmocka_unit_test(impulses_and_torques_turn_a_part),
        cmocka_unit_test(a_host_that_takes_only_json_is_given_json),
        cmocka_unit_test(parts_are_read_and_set),
        cmocka_unit_test(objects_come_and_go),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(a_misspelt_name_is_told_with_the_error_that_it_causes),
        cmocka_unit_test(keys_drive_a_motor),
        cmocka_unit_test(keys_have_amounts_and_players),
        cmocka_unit_test(a_joint_tells_its_speed_and_torque),
        cmocka_unit_test(rays_find_parts),
        cmocka_unit_test(events_arrive_even_across_a_save),
        cmocka_unit_test(a_break_is_heard)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
