/* Islands sleep whole, and whatever could move them wakes them. */
#include "solids.h"

/* Two boxes on a shelf, and a third on the ground far away, all asleep. */
static test_world *open_sleepers(void) {
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "shelf", BOX(3, 0.2, 3) TERRAIN AT(0, 1.9, 0));
    test_add_part(world, "lower", CUBE(1) AT(0, 2.5, 0) ", 'mass': 10");
    test_add_part(world, "upper", CUBE(0.6) AT(0, 3.3, 0) ", 'mass': 5");
    test_add_part(world, "far", CUBE(1) AT(20, 0.5, 0));
    test_run(world, 1.5);
    assert_int_equal(test_status(world).awake_bodies, 0);
    return world;
}

static void what_sleeps_keeps_every_bit(void **state) {
    (void)state;
    test_world *world = open_sleepers();
    uint64_t hash = test_hash(world);
    test_run(world, 2);
    assert_int_equal(test_hash(world), hash);
    assert_near(test_top_speed(world), 0, 0);
    test_close(world);
}

static void each_cause_wakes_its_own_island(void **state) {
    (void)state;
    static const char *const causes[] = {
        "'op': 'impulse', 'part': 'lower', 'impulse': [80, 0, 0]",
        "'op': 'push', 'part': 'lower', 'force': [4000, 0, 0]",
        "'op': 'set', 'part': 'lower', 'values': {'velocity': [4, 0, 0]}",
        "'op': 'set', 'part': 'lower', 'values': {'layer': 'noncolliding'}",
        "'op': 'set', 'part': 'lower', 'values': {" CUBE(0.5) "}", "'op': 'set', 'part': 'shelf', 'values': {'position': [9, 1.9, 0]}",
            "'op': 'set', 'part': 'shelf', 'values': {'sensor': true}",
            "'op': 'set', 'part': 'shelf', 'values': {'surface_velocity': [1, 0, 0]}",
            "'op': 'remove', 'part': 'shelf'", "'op': 'remove', 'part': 'lower'",
            "'op': 'add', 'part': {" SPHERE(0.3) AT(-1.5, 3.3, 0) MOVING(12, 0, 0) "}",
                "'op': 'add', 'part': {" CUBE(1) TERRAIN AT(0.5, 3.6, 0) "}",
                    "'op': 'add', 'constraint': {'type': 'no_collide', 'a': 'lower', 'b': 'upper'}",
                    "'op': 'add', 'constraint': {'type': 'piston', 'b': 'lower', 'speed': 1}",
                    "'op': 'add', 'constraint': {'type': 'rope', 'b': 'upper', 'at_a': [0, 9, 0], "
                    "'winch': -1}",
                    "'op': 'add', 'force': {'type': 'thrust', 'part': 'upper', 'force': [0, 99, "
                    "0]}"};
    for (size_t i = 0; i < COUNT(causes); i++) {
        test_case("%s", causes[i]);
        test_world *world = open_sleepers();
        dvec3 before = test_position(world, "upper");
        test_apply(world, "{%s}", causes[i]);
        test_run(world, 0.4);
        assert_above(distance_between(test_position(world, "upper"), before), 0.1);
        assert_true(test_is_asleep(world, "far"));
        test_close(world);
    }
}

static void changes_to_the_whole_world_wake_it(void **state) {
    (void)state;
    static const char *const causes[] = {
        "'op': 'set', 'settings': {'gravity': [0, 5, 0]}",
        "'op': 'set', 'layer': 'free', 'collides': ['free']",
        "'op': 'add', 'force': {'type': 'water', 'level': 9, 'density': 50}"};
    for (size_t i = 0; i < COUNT(causes); i++) {
        test_case("%s", causes[i]);
        test_world *world = open_sleepers();
        test_apply(world, "{%s}", causes[i]);
        test_run(world, 0.4);
        assert_above(fabs(test_position(world, "upper").y - 3.3), 0.1);
        test_close(world);
    }
}

static void wind_wakes_what_has_drag(void **state) {
    (void)state;
    test_world *world = open_sleepers();
    test_add_force(world, NULL, "'type': 'drag', 'part': 'upper', 'linear': 10");
    test_run(world, 1.5);
    assert_true(test_is_asleep(world, "upper"));
    test_apply(world, "{'op': 'set', 'settings': {'wind': [10, 0, 0]}}");
    test_run(world, 0.5);
    assert_above(test_position(world, "upper").x, 0.3);
    test_close(world);
}

static void with_sleep_off_nothing_sleeps(void **state) {
    (void)state;
    test_world *world = open_sleepers();
    test_apply(world, "{'op': 'set', 'settings': {" SLEEPLESS "}}");
    test_run(world, 2);
    assert_int_equal(test_status(world).awake_bodies, 3);
    test_close(world);
}

static void jointed_parts_sleep_and_wake_together(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    for (int i = 0; i < 4; i++) {
        test_add_part(world, NUMBERED("link", i), BOX(0.1, 0.8, 0.1) AT(0, %g, 0), -0.5 - i);
        test_join(world, NULL, "ball", i ? NUMBERED("link", i - 1) : NULL, NUMBERED("link", i),
                  "'at': [0, %d, 0]", -i);
    }
    test_run(world, 2);
    assert_int_equal(test_status(world).awake_bodies, 0);
    test_set(world, CAIRN_PART, "link 3", "'velocity': [1, 0, 0]");
    test_step(world, 1);
    assert_int_equal(test_status(world).awake_bodies, 4);
    test_close(world);
}

static void slow_motion_is_not_rest(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "drifter", CUBE(1) MOVING(0.001, 0, 0));
    test_add_part(world, "dial", CUBE(1) AT(0, 5, 0));
    test_join(world, "clock", "hinge", NULL, "dial", "'motor': {'speed': 0.001}");
    test_run(world, 10);
    assert_near(test_position(world, "drifter").x, 0.01, 1e-5);
    assert_near(test_coordinate(world, "clock"), 0.01, 1e-4);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(what_sleeps_keeps_every_bit),
                                       WORLD_TEST(each_cause_wakes_its_own_island),
                                       WORLD_TEST(changes_to_the_whole_world_wake_it),
                                       WORLD_TEST(wind_wakes_what_has_drag),
                                       WORLD_TEST(with_sleep_off_nothing_sleeps),
                                       WORLD_TEST(jointed_parts_sleep_and_wake_together),
                                       WORLD_TEST(slow_motion_is_not_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
