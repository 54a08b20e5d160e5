/* A rope over two fixed points. */
#include "test_mechanics.h"

static test_world *begin_atwood(double mass_a, double mass_b, double ratio) {
    test_case("%g kg against %g kg, at %g to 1", mass_a, mass_b, ratio);
    test_world *world = test_begin(NULL);
    test_add_part(world, "a", CUBE(0.5) AT(-1, 0, 0) ", 'mass': %g", mass_a);
    test_add_part(world, "b", CUBE(0.5) AT(1, 0, 0) ", 'mass': %g", mass_b);
    test_join(world, "rope", "pulley", "a", "b",
              "'over_a': [-1, 30, 0], 'over_b': [1, 30, 0], 'ratio': %g", ratio);
    return world;
}

static void atwoods_machine_falls_as_it_should(void **state) {
    (void)state;
    FOR_VALUES (mass, 0.5, 3, 1e5) {
        FOR_VALUES (ratio, 1, 2) {
            test_world *world = begin_atwood(1, mass, ratio);
            assert_near(test_constraint(world, "rope").length, 30 + 30 * ratio, 0);
            double tension = GRAVITY * (1 + ratio) / (1 + ratio * ratio / mass);
            test_run(world, 1);
            assert_vector_near(test_velocity(world, "a"), 0, tension - GRAVITY, 0, 0.01);
            assert_vector_near(test_velocity(world, "b"), 0, ratio * tension / mass - GRAVITY, 0,
                               0.01);
            assert_near(test_constraint(world, "rope").force, ratio * tension, 0.005 * tension);
            assert_near(test_constraint_detail(world, "rope").speed, GRAVITY - tension, 0.01);
            test_close(world);
        }
    }
}

static void a_balanced_pulley_sleeps_and_wakes_whole(void **state) {
    (void)state;
    test_world *world = begin_atwood(1, 3, 3);
    test_run(world, 2);
    assert_true(test_is_asleep(world, "b"));
    test_apply(world, "{'op': 'impulse', 'part': 'a', 'impulse': [0, -4, 0]}");
    test_run(world, 1);
    assert_near(test_velocity(world, "a").y, -3, 0.01);
    assert_near(test_velocity(world, "b").y, 1, 0.01);
    test_close(world);
}

static void its_rope_only_pulls(void **state) {
    (void)state;
    test_world *world = begin_atwood(1, 1, 1);
    test_set(world, CAIRN_PART, "a", "'velocity': [0, 10, 0]");
    test_run(world, 0.5);
    assert_near(test_velocity(world, "a").y, 10 - GRAVITY / 2, 1e-3);
    assert_near(test_velocity(world, "b").y, -GRAVITY / 2, 1e-3);
    test_run(world, 1);
    assert_near(test_position(world, "a").y + test_position(world, "b").y, 0, 2e-3);
    assert_near(test_velocity(world, "a").y, 5, 0.02);
    test_close(world);
}

static void an_end_that_is_drawn_up_stops_at_its_point(void **state) {
    (void)state;
    FOR_VALUES (mass, 3, 1e4) {
        FOR_VALUES (drift, 0, 0.3) {
            test_world *world = begin_atwood(1, mass, 1);
            test_set(world, CAIRN_PART, "a", "'velocity': [0, 0, %g]", drift);
            test_set(world, CAIRN_CONSTRAINT, "rope", "'over_a': [-1, 2, 0], 'length': null");
            test_run_without_gain(world, 4, 1.001);
            assert_vector_near(test_position(world, "a"), -1, 2, 0, 0.011);
            assert_vector_near(test_position(world, "b"), 1, -1.99, 0, 2e-3);
            assert_int_equal(test_status(world).failed_steps, 0);
            test_close(world);
        }
    }
}

static void a_winch_lifts_a_load_from_the_world(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "load", CUBE(0.5) AT(0, 0, 5) ", 'mass': 100");
    test_join(
        world, "rope", "pulley", NULL, "load",
        "'at_a': [3, 0, 0], 'over_a': [3, 4, 0], 'over_b': [0, 4, 5], 'ratio': 4, 'winch': -2");
    test_run(world, 2);
    assert_vector_near(test_position(world, "load"), 0, 1, 5, 0.01);
    assert_near(test_constraint(world, "rope").length, 16, 1e-3);
    test_close(world);
}

static void a_swinging_load_gains_no_energy(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "bob", CUBE(0.2) AT(2, 10, 0) MOVING(0, 0, 2) ", 'mass': 1");
    test_add_part(world, "weight", CUBE(0.2) AT(-3, 5, 0) ", 'mass': 1.2");
    test_join(world, NULL, "pulley", "bob", "weight",
              "'at_a': [1.9, 10.1, 0], 'over_a': [0, 11, 0], 'over_b': [-3, 11, 0]");
    test_run_without_gain(world, 3, 1.001);
    test_close(world);
}

static void both_ends_can_hold_one_body(void **state) {
    (void)state;
    test_world *world = test_begin(SLEEPLESS);
    test_add_part(world, "a", CUBE(0.5) AT(-1, 0, 0) ", 'mass': 1");
    test_add_part(world, "b", CUBE(0.5) AT(1, 0, 0) ", 'mass': 1");
    test_join(world, NULL, "attach", "a", "b", NULL);
    test_join(world, "rope", "pulley", "a", "b", "'over_a': [-1, 3, 0], 'over_b': [1, 3, 0]");
    test_run(world, 1);
    assert_vector_near(test_position(world, "b"), 1, 0, 0, 1e-3);
    assert_near(test_constraint(world, "rope").force, GRAVITY, 0.01);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(atwoods_machine_falls_as_it_should),
                                       WORLD_TEST(a_balanced_pulley_sleeps_and_wakes_whole),
                                       WORLD_TEST(its_rope_only_pulls),
                                       WORLD_TEST(an_end_that_is_drawn_up_stops_at_its_point),
                                       WORLD_TEST(a_winch_lifts_a_load_from_the_world),
                                       WORLD_TEST(a_swinging_load_gains_no_energy),
                                       WORLD_TEST(both_ends_can_hold_one_body)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
