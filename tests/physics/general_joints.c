/* The joint with six axes. */
#include "test_mechanics.h"

static const char *const axis_names[] = {"linear_x",  "linear_y",  "linear_z",
                                         "angular_x", "angular_y", "angular_z"};
static const dvec3 directions[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* Of 2 kg and 2 kg·m², so that every axis answers alike. */
#define BLOCK CUBE(1) ", 'mass': 2, 'inertia': [2, 2, 2]"

static test_world *begin_with_axis(int axis, const char *members) {
    test_case("%s: %s", axis_names[axis], members);
    test_world *world = test_begin(WEIGHTLESS ", " SLEEPLESS);
    test_add_part(world, "block", BLOCK);
    test_join(world, "joint", "general", NULL, "block", "'%s': {%s}", axis_names[axis], members);
    return world;
}

static void push_every_way(test_world *world, double strength, double seconds) {
    for (int step = 0; step < (int)(seconds * RATE); step++) {
        test_apply(world,
                   "{'op': 'push', 'part': 'block', 'force': [%g, %g, %g], 'torque': [%g, %g, %g]}",
                   strength, strength, strength, strength, strength, strength);
        test_step(world, 1);
    }
}

static void a_free_axis_moves_and_the_rest_hold(void **state) {
    (void)state;
    for (int axis = 0; axis < 6; axis++) {
        test_world *world = begin_with_axis(axis, "");
        push_every_way(world, 8, 2);
        dvec3 way = dvec3_scale(directions[axis % 3], 8);
        assert_vector_near(axis < 3 ? test_velocity(world, "block") : test_spin(world, "block"),
                           way.x, way.y, way.z, 0.01);
        assert_vector_near(axis < 3 ? test_spin(world, "block") : test_velocity(world, "block"), 0,
                           0, 0, 1e-3);
        assert_near(test_coordinate(world, "joint"), 8, 0.05);
        assert_near(test_constraint_detail(world, "joint").speed, 8, 0.01);
        assert_near(test_constraint(world, "joint").force, 8 * sqrt(axis < 3 ? 2 : 3), 0.05);
        test_close(world);
    }
}

static void a_limit_stops_it_at_either_end(void **state) {
    (void)state;
    for (int axis = 0; axis < 6; axis++) {
        test_world *world = begin_with_axis(axis, "'limits': [-0.5, 4]");
        push_every_way(world, 20, 1.5);
        assert_near(test_coordinate(world, "joint"), 4, 2e-3);
        push_every_way(world, -20, 1.5);
        assert_near(test_coordinate(world, "joint"), -0.5, 2e-3);
        test_close(world);
    }
}

static void a_spring_swings_about_its_position(void **state) {
    (void)state;
    for (int axis = 0; axis < 6; axis++) {
        test_world *world = begin_with_axis(axis, "'spring': {'stiffness': 8, 'position': 0.5}");
        test_run(world, 2);
        assert_near(test_coordinate(world, "joint"), 0.5 - 0.5 * cos(2 * 2), 5e-3);
        test_close(world);

        world = begin_with_axis(axis, "'spring': {'stiffness': 0, 'damping': 2, 'speed': 3}");
        test_run(world, 1);
        assert_near(test_constraint_detail(world, "joint").speed, 3 - 3 * exp(-1), 0.01);
        test_close(world);

        world =
            begin_with_axis(axis, "'spring': {'stiffness': 1e6, 'position': 100, 'max_force': 3}");
        test_run(world, 1);
        assert_near(test_constraint_detail(world, "joint").speed, 1.5, 0.01);
        test_close(world);
    }
}

static void a_motor_drives_within_its_force(void **state) {
    (void)state;
    for (int axis = 0; axis < 6; axis++) {
        test_world *world = begin_with_axis(axis, "'motor': {'speed': -3, 'max_force': 4}");
        test_run(world, 1);
        assert_near(test_constraint_detail(world, "joint").speed, -2, 0.01);
        test_run(world, 1);
        assert_near(test_constraint_detail(world, "joint").speed, -3, 1e-3);
        test_set(world, CAIRN_CONSTRAINT, "joint",
                 "'%s': {'motor': {'speed': 0, 'position': 5, 'max_force': 40}}", axis_names[axis]);
        test_run(world, 3);
        assert_near(test_coordinate(world, "joint"), 5, 1e-3);
        test_close(world);
    }
}

static void its_axes_are_turned_by_its_orientation(void **state) {
    (void)state;
    /* A slope of 30°, along its own z. */
    test_world *world = test_begin(NULL);
    test_add_part(world, "block", BLOCK);
    test_join(world, NULL, "general", NULL, "block",
              "'orientation': [%.9f, 0, 0, %.9f], 'linear_z': {}", sin(PI / 12), cos(PI / 12));
    test_run(world, 1);
    assert_vector_near(test_velocity(world, "block"), 0, -GRAVITY / 4, GRAVITY / 2 * cos(PI / 6),
                       1e-3);
    test_close(world);
}

static void servos_reach_a_swing_and_a_twist(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "block", BLOCK);
    test_join(world, NULL, "general", NULL, "block",
              "'angular_x': {'motor': {'position': %.9f, 'max_force': 50}}, "
              "'angular_y': {'motor': {'position': 1.2, 'max_force': 50}}, 'angular_z': {'motor': "
              "{'position': 1.6, 'max_force': 50}}",
              PI / 2);
    test_run(world, 4);
    /* The swing is 2 rad about (0, 0.6, 0.8), and the twist first takes y to z. */
    double sine = sin(2), versine = 1 - cos(2);
    assert_vector_near(test_direction(world, "block", X_AXIS), cos(2), 0.8 * sine, -0.6 * sine,
                       2e-3);
    assert_vector_near(test_direction(world, "block", Y_AXIS), 0.6 * sine, 0.48 * versine,
                       cos(2) + 0.64 * versine, 2e-3);
    test_close(world);
}

static void with_one_axis_locked_it_passes_a_steady_spin_round_a_bend(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "input", BLOCK AT(-1, 0, 0));
    test_add_part(world, "output", BLOCK AT(0.8, 0.6, 0));
    test_join(world, NULL, "hinge", NULL, "input", "'axis': [1, 0, 0], 'motor': {'speed': 4}");
    test_join(world, "bearing", "hinge", NULL, "output", "'axis': [0.8, 0.6, 0]");
    /* Its frames lie along the two shafts, so they are bent from the start. */
    test_join(world, NULL, "general", "input", "output",
              "'frame_a': {'position': [1, 0, 0]}, "
              "'frame_b': {'position': [-0.8, -0.6, 0], 'rotation': [0, 0, 1, 3]}, 'angular_y': "
              "{}, 'angular_z': {}");
    test_run(world, 0.5);
    for (int step = 0; step < 2 * RATE; step++) {
        test_step(world, 1);
        assert_near(test_constraint_detail(world, "bearing").speed, 4, 0.02);
    }
    test_close(world);
}

static void a_free_pair_keeps_its_momentum_and_gains_no_energy(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "a", BOX(1, 0.4, 0.6) MOVING(0, 1, 0) SPINNING(3, 1, -2) ", 'mass': 3");
    test_add_part(world, "b",
                  BOX(0.5, 1, 0.3) AT(1.5, 0, 0) MOVING(1, 0, 2) SPINNING(-2, 4, 1) ", 'mass': 1");
    test_join(
        world, NULL, "general", "a", "b",
        "'at': [0.7, 0, 0], 'linear_x': {'limits': [-0.2, 0.2]}, 'linear_y': {'limits': [0, 0.1]}, "
        "'angular_x': {}, 'angular_y': {'limits': [-1, 0.5]}, 'angular_z': {'limits': [-0.3, 1]}");
    test_run_without_gain(world, 5, 1.001);
    assert_vector_near(test_momentum(world), 1, 3, 2, 2e-3);
    test_close(world);
}

static void a_chain_of_them_holds_a_heavy_load_and_sleeps(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    for (int i = 0; i < 8; i++) {
        test_add_part(world, NUMBERED("link", i),
                      CUBE(0.4) AT(%g, 0, 0) ", 'mass': %d", 0.5 * i, i < 7 ? 1 : 1000);
        test_join(world, NULL, "general", i ? NUMBERED("link", i - 1) : NULL, NUMBERED("link", i),
                  "'angular_y': {}");
    }
    test_run(world, 2);
    assert_vector_near(test_position(world, "link 7"), 3.5, 0, 0, 2e-3);
    assert_true(test_is_asleep(world, "link 7"));
    test_close(world);
}

static void it_resumes_bit_for_bit(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "block", BLOCK MOVING(1, 0, 1) SPINNING(9, 1, 2));
    test_join(world, NULL, "general", NULL, "block",
              "'linear_y': {'spring': {'stiffness': 90}, 'motor': {'max_force': 1}}, "
              "'angular_x': {}, 'angular_y': {'limits': [0, 0.1]}, 'angular_z': {'motor': "
              "{'position': 1, 'max_force': 5}}");
    test_run(world, 1);
    test_world *copy = test_reopen(world, (test_options){2, CAIRN_SIMD_SCALAR});
    test_run(world, 1);
    test_run(copy, 1);
    assert_int_equal(test_hash(copy), test_hash(world));
    test_close(copy);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_free_axis_moves_and_the_rest_hold),
        WORLD_TEST(a_limit_stops_it_at_either_end),
        WORLD_TEST(a_spring_swings_about_its_position),
        WORLD_TEST(a_motor_drives_within_its_force),
        WORLD_TEST(its_axes_are_turned_by_its_orientation),
        WORLD_TEST(servos_reach_a_swing_and_a_twist),
        WORLD_TEST(with_one_axis_locked_it_passes_a_steady_spin_round_a_bend),
        WORLD_TEST(a_free_pair_keeps_its_momentum_and_gains_no_energy),
        WORLD_TEST(a_chain_of_them_holds_a_heavy_load_and_sleeps),
        WORLD_TEST(it_resumes_bit_for_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
