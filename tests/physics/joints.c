/* Each type of joint alone: its freedoms, limits and motors. */
#include "solids.h"

/* Its mass is 6 kg and each of its moments is 1. */
#define UNIT_CUBE CUBE(1) ", 'mass': 6"

static test_world *open_cube(const char *type, const char *members) {
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "cube", UNIT_CUBE);
    test_join(world, "joint", type, NULL, "cube", "%s", members);
    return world;
}

static void each_joint_leaves_only_its_own_freedoms(void **state) {
    (void)state;
    static const struct {
        const char *type, *members;
        dvec3 velocity, spin;
    } joints[] = {{"ball", "'axis': [0, 1, 0]", {0, 0, 0}, {0.4, 0.5, 0.6}},
                  {"hinge", "'axis': [0, 1, 0]", {0, 0, 0}, {0, 0.5, 0}},
                  {"slider", "'axis': [0, 0, 1]", {0, 0, 0.3}, {0, 0, 0}},
                  {"suspension", "'stiffness': 0", {0, 0.2, 0}, {0, 0, 0.6}},
                  {"rod", "'at_a': [-1000, 0, 0]", {0, 0.2, 0.3}, {0.4, 0.5, 0.6}},
                  {"rope", "'at_a': [1000, 0, 0]", {0.1, 0.2, 0.3}, {0.4, 0.5, 0.6}}};
    for (size_t i = 0; i < COUNT(joints); i++) {
        test_case("%s", joints[i].type);
        test_world *world = open_cube(joints[i].type, joints[i].members);
        test_set(world, CAIRN_PART, "cube", "'velocity': [0.1, 0.2, 0.3], 'spin': [0.4, 0.5, 0.6]");
        test_run(world, 1);
        assert_below(distance_between(test_velocity(world, "cube"), joints[i].velocity), 2e-3);
        assert_below(distance_between(test_spin(world, "cube"), joints[i].spin), 2e-3);
        test_close(world);
    }
}

static void joints_between_loose_parts_keep_momentum(void **state) {
    (void)state;
    static const char *const types[] = {"ball", "hinge", "slider", "suspension",
                                        "rod",  "rope",  "spring"};
    for (size_t i = 0; i < COUNT(types); i++) {
        test_case("%s", types[i]);
        test_world *world = test_begin(WEIGHTLESS);
        test_add_part(world, "a", UNIT_CUBE SPINNING(1, 0, 2));
        test_add_part(world, "b", UNIT_CUBE AT(2, 0, 0) MOVING(1, 1, 0));
        test_join(world, NULL, types[i], "a", "b", NULL);
        test_run(world, 3);
        dvec3 angular = dvec3_add(test_spin(world, "a"), test_spin(world, "b"));
        angular = dvec3_add_scaled(
            angular, dvec3_cross(test_position(world, "a"), test_velocity(world, "a")), 6);
        angular = dvec3_add_scaled(
            angular, dvec3_cross(test_position(world, "b"), test_velocity(world, "b")), 6);
        assert_vector_near(test_momentum(world), 6, 6, 0, 1e-3);
        assert_vector_near(angular, 1, 0, 14, 0.15);
        test_close(world);
    }
}

static void a_bar_swings_with_the_period_of_its_inertia(void **state) {
    (void)state;
    static const char *const types[] = {"ball", "hinge"};
    const double period = 2 * PI * sqrt((1 + (4 + 0.01) / 12) / GRAVITY);
    for (size_t i = 0; i < COUNT(types); i++) {
        test_world *world = test_begin(SLEEPLESS);
        test_add_part(world, "bar",
                      BOX(0.1, 2, 0.1) AT(0, -1, 0) MOVING(0.1, 0, 0) SPINNING(0, 0, 0.1));
        test_join(world, NULL, types[i], NULL, "bar", "'at': [0, 0, 0], 'axis': [0, 0, 1]");
        test_run(world, 14);
        double frequency = 2 * PI / period;
        assert_near(test_position(world, "bar").x, 0.1 / frequency * sin(14 * frequency), 1e-3);
        test_close(world);
    }
}

static void a_bar_whirls_on_its_hinge_without_slowing(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "bar",
                  BOX(1, 0.2, 0.2) AT(0.5, 0, 0) MOVING(0, 0, -10) SPINNING(0, 20, 0));
    test_join(world, NULL, "hinge", NULL, "bar", "'at': [0, 0, 0]");
    test_run(world, 3);
    assert_near(test_spin(world, "bar").y, 20, 0.6);
    test_close(world);
}

static void limits_hold_a_motor_even_past_a_full_turn(void **state) {
    (void)state;
    static const char *const types[] = {"hinge", "slider"};
    for (size_t i = 0; i < COUNT(types); i++) {
        test_case("%s", types[i]);
        test_world *world =
            open_cube(types[i], "'limits': [-8, 14], 'motor': {'speed': 10, 'max_force': 200}");
        test_run(world, 3);
        assert_near(test_coordinate(world, "joint"), 14, 0.005);
        test_set(world, CAIRN_CONSTRAINT, "joint", "'motor': {'speed': -10}");
        test_run(world, 4);
        assert_near(test_coordinate(world, "joint"), -8, 0.005);
        test_close(world);
    }
}

static void motors_keep_to_their_force(void **state) {
    (void)state;
    test_world *world = open_cube("hinge", "'motor': {'speed': -5, 'max_force': 3}");
    test_run(world, 1);
    assert_near(test_spin(world, "cube").y, -3, 0.01);
    test_run(world, 1);
    assert_near(test_spin(world, "cube").y, -5, 1e-3);
    test_close(world);

    world = open_cube("slider", "'motor': {'speed': 0, 'max_force': 30}");
    test_apply(world, "{'op': 'set', 'settings': {'gravity': [0, -8, 0]}}");
    test_run(world, 1);
    assert_near(test_velocity(world, "cube").y, -3, 0.01);
    test_set(world, CAIRN_CONSTRAINT, "joint", "'motor': {'max_force': 90}");
    test_run(world, 1);
    assert_near(test_velocity(world, "cube").y, 0, 1e-3);
    test_close(world);
}

static void a_servo_goes_to_its_position_at_its_speed(void **state) {
    (void)state;
    static const char *const types[] = {"hinge", "slider"};
    for (size_t i = 0; i < COUNT(types); i++) {
        test_case("%s", types[i]);
        test_world *world =
            open_cube(types[i], "'motor': {'position': 7, 'speed': 2, 'max_force': 1000}");
        test_run(world, 2);
        assert_near(test_coordinate(world, "joint"), 4, 0.03);
        test_run(world, 4);
        assert_near(test_coordinate(world, "joint"), 7, 1e-3);
        assert_true(test_is_asleep(world, "cube"));
        test_set(world, CAIRN_CONSTRAINT, "joint", "'motor': {'position': 6}");
        test_run(world, 2);
        assert_near(test_coordinate(world, "joint"), 6, 1e-3);
        test_close(world);
    }
}

static void a_cone_limits_the_swing_every_way(void **state) {
    (void)state;
    FOR_VALUES (heading, 0, 1.3, 2.6, 3.9, 5.2) {
        test_case("heading %g", heading);
        test_world *world =
            test_begin("'gravity': [%g, 0, %g]", 9 * cos(heading), 9 * sin(heading));
        test_add_part(world, "arm", CAPSULE(0.1, 1) AT(0, 0.6, 0));
        test_join(world, NULL, "ball", NULL, "arm", "'at': [0, 0, 0], 'cone': 0.8");
        test_run(world, 2);
        assert_vector_near(test_direction(world, "arm", Y_AXIS), sin(0.8) * cos(heading), cos(0.8),
                           sin(0.8) * sin(heading), 0.01);
        test_close(world);
    }
}

static void a_twist_stops_at_each_limit(void **state) {
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        test_world *world = open_cube("ball", "'twist': [-0.3, 1.2]");
        test_set(world, CAIRN_PART, "cube", "'spin': [0, %d, 0]", 2 * way);
        test_run(world, 2);
        double stop = way < 0 ? -0.3 : 1.2;
        assert_vector_near(test_direction(world, "cube", X_AXIS), cos(stop), 0, -sin(stop), 0.01);
        test_close(world);
    }
}

static void a_rod_pushes_and_reports_its_load(void **state) {
    (void)state;
    test_world *world = test_begin(SLEEPLESS);
    test_add_part(world, "knot", POINT AT(0, 3, 0) ", 'mass': 12");
    test_join(world, "left", "rod", NULL, "knot", "'at_a': [-4, 0, 0]");
    test_join(world, "right", "rod", NULL, "knot", "'at_a': [4, 0, 0]");
    test_run(world, 1);
    assert_vector_near(test_position(world, "knot"), 0, 3, 0, 1e-3);
    assert_near(test_constraint(world, "left").force, 10 * GRAVITY, 0.1);
    test_close(world);
}

static void a_rope_bounces_by_its_restitution(void **state) {
    (void)state;
    FOR_VALUES (restitution, 0, 0.25, 0.5, 0.75, 1) {
        test_world *world = test_begin(WEIGHTLESS);
        test_add_part(world, "a", SPHERE(0.1) ", 'mass': 1");
        test_add_part(world, "b", SPHERE(0.1) AT(1, 0, 0) MOVING(4, 0, 0) ", 'mass': 3");
        test_join(world, NULL, "rope", "a", "b", "'length': 2.1, 'restitution': %g", restitution);
        test_run(world, 0.5);
        assert_near(test_velocity(world, "a").x, 3 * (1 + restitution), 0.02);
        assert_vector_near(test_momentum(world), 12, 0, 0, 1e-3);
        test_close(world);
    }
}

static void a_fall_on_a_rope_rebounds_to_the_square_of_its_restitution(void **state) {
    (void)state;
    FOR_VALUES (drop, 1, 1.45, 1.9, 2.35, 2.8) {
        test_world *world = test_begin(NULL);
        test_add_part(world, "bob", SPHERE(0.1) AT(0, %g, 0), drop);
        test_join(world, NULL, "rope", NULL, "bob",
                  "'at_a': [0, 4, 0], 'length': 4, 'restitution': 0.8");
        test_run(world, 1.8 * sqrt(2 * drop / GRAVITY));
        assert_near(test_position(world, "bob").y, 0.64 * drop, 0.03 * drop);
        test_close(world);
    }
}

static void a_winch_hoists_and_lowers(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "load", CUBE(1) AT(0, -6, 0));
    test_join(world, "cable", "rope", NULL, "load", "'at_a': [0, 0, 0], 'winch': -0.5");
    test_run(world, 4);
    assert_near(test_position(world, "load").y, -4, 0.01);
    assert_near(test_velocity(world, "load").y, 0.5, 0.01);
    assert_near(test_constraint(world, "cable").force, 1000 * GRAVITY, 50);
    test_set(world, CAIRN_CONSTRAINT, "cable", "'winch': 1");
    test_run(world, 3);
    assert_near(test_position(world, "load").y, -7, 0.01);
    assert_near(test_constraint(world, "cable").length, 7, 1e-3);
    test_close(world);
}

static void a_joint_that_makes_no_sense_is_refused_by_name(void **state) {
    (void)state;
    static const char *const faults[] = {"'b': 'nobody'", "'a': 'cube', 'b': 'cube'",
                                         "'b': 'cube', 'axis': [0, 0, 0]"};
    test_world *world = open_cube("ball", "'cone': 1");
    for (size_t i = 0; i < COUNT(faults); i++) {
        assert_contains(test_apply_refused(
                            world,
                            "{'op': 'add', 'constraint': {'name': 'culprit', 'type': 'hinge', %s}}",
                            faults[i]),
                        "culprit");
        assert_int_equal(test_status(world).constraint_count, 1);
    }
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(each_joint_leaves_only_its_own_freedoms),
        WORLD_TEST(joints_between_loose_parts_keep_momentum),
        WORLD_TEST(a_bar_swings_with_the_period_of_its_inertia),
        WORLD_TEST(a_bar_whirls_on_its_hinge_without_slowing),
        WORLD_TEST(limits_hold_a_motor_even_past_a_full_turn),
        WORLD_TEST(motors_keep_to_their_force),
        WORLD_TEST(a_servo_goes_to_its_position_at_its_speed),
        WORLD_TEST(a_cone_limits_the_swing_every_way),
        WORLD_TEST(a_twist_stops_at_each_limit),
        WORLD_TEST(a_rod_pushes_and_reports_its_load),
        WORLD_TEST(a_rope_bounces_by_its_restitution),
        WORLD_TEST(a_fall_on_a_rope_rebounds_to_the_square_of_its_restitution),
        WORLD_TEST(a_winch_hoists_and_lowers),
        WORLD_TEST(a_joint_that_makes_no_sense_is_refused_by_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
