/* Hard constraints move exactly as prescribed, and keep their tree's momentum. */
#include "solids.h"

static void an_arm_follows_its_formulas_under_any_load(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "turret", CUBE(0.5));
    test_add_part(world, "ram", CUBE(0.5) AT(1, 0, 0));
    test_add_part(world, "tip", SPHERE(0.2) AT(2, 0, 0));
    test_add_part(world, "load", CUBE(1) AT(2, -3, 0) ", 'mass': 1e6");
    test_join(world, "slew", "motor", NULL, "turret", "'speed': 0.9");
    test_join(world, "reach", "piston", "turret", "ram",
              "'axis': [1, 0, 0], 'amplitude': 0.4, 'period': 3");
    test_join(world, NULL, "fixed", "ram", "tip", NULL);
    test_join(world, "cable", "rod", "tip", "load", NULL);
    for (int sample = 1; sample <= 17; sample++) {
        double time = 0.5 * sample;
        test_run(world, 0.5);
        double reach = 2 + 0.4 * sin(2 * PI * time / 3);
        assert_near(test_coordinate(world, "slew"), 0.9 * time, 1e-6);
        assert_vector_near(test_position(world, "tip"), reach * cos(0.9 * time), 0,
                           -reach * sin(0.9 * time), 1e-5);
        assert_near(test_span(world, "cable"), 3, 0.005);
    }
    test_close(world);
}

static void a_curve_is_followed_then_held_or_repeated(void **state) {
    (void)state;
    for (int repeat = 0; repeat < 2; repeat++) {
        test_world *world = test_begin(NULL);
        test_add_part(world, "ram", CUBE(1));
        test_join(world, NULL, "piston", NULL, "ram",
                  "'curve': [[0, 0], [1, 2], [2, 0.5], [3, 0]], 'repeat': %s",
                  repeat ? "true" : "false");
        test_run(world, 1.5);
        assert_near(test_position(world, "ram").y, 1.25, 1e-6);
        assert_near(test_velocity(world, "ram").y, -1.5, 1e-4);
        test_run(world, 2);
        assert_near(test_position(world, "ram").y, repeat, 1e-6);
        test_close(world);
    }
}

static void a_change_keeps_the_coordinate_continuous(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "wheel", CYLINDER(1, 0.2));
    test_run(world, 0.25);
    test_join(world, "drive", "motor", NULL, "wheel", "'speed': 5");
    test_run(world, 2);
    assert_near(test_coordinate(world, "drive"), 10, 1e-6);
    test_set(world, CAIRN_CONSTRAINT, "drive", "'speed': -1");
    test_run(world, 3);
    assert_near(test_coordinate(world, "drive"), 7, 1e-6);
    assert_vector_near(test_direction(world, "wheel", X_AXIS), cos(7), 0, -sin(7), 1e-5);
    test_remove(world, CAIRN_CONSTRAINT, "drive");
    test_run(world, 1);
    assert_vector_near(test_spin(world, "wheel"), 0, -1, 0, 1e-4);
    test_close(world);
}

/* About the origin, of balls of radius 0.5. */
static dvec3 angular_momentum(const test_world *world, int count) {
    dvec3 sum = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        test_name ball = test_numbered("ball", i);
        dvec3 orbit = dvec3_cross(test_position(world, ball.text), test_velocity(world, ball.text));
        sum = dvec3_add_scaled(sum, dvec3_add_scaled(orbit, test_spin(world, ball.text), 0.1),
                               test_part(world, ball.text).mass);
    }
    return sum;
}

static void a_free_tree_keeps_both_momenta(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    for (int i = 0; i < 4; i++)
        test_add_part(world, NUMBERED("ball", i),
                      SPHERE(0.5) AT(%d, %d, 0) ", 'mass': %d", i, i % 2, 1 + 2 * i);
    test_join(world, NULL, "motor", "ball 0", "ball 1",
              "'at': [0, 0, 0], 'axis': [0, 1, 1], 'speed': 8");
    test_join(world, NULL, "piston", "ball 1", "ball 2",
              "'axis': [1, 0, 0], 'amplitude': 0.5, 'period': 2");
    test_join(world, NULL, "motor", "ball 1", "ball 3",
              "'at': [2, 0, 0], 'amplitude': 1, 'period': 3");
    test_apply(world, "{'op': 'impulse', 'part': 'ball 0', 'impulse': [0, 3, 1]}");
    test_step(world, 1);
    /* The balls' own angular momenta are about 80 kg m²/s. */
    dvec3 linear = test_momentum(world), angular = angular_momentum(world, 4);
    for (int second = 0; second < 10; second++) {
        test_run(world, 1);
        assert_below(distance_between(test_momentum(world), linear), 1e-3);
        assert_below(distance_between(angular_momentum(world, 4), angular), 0.1);
    }
    test_close(world);
}

static void two_particles_on_a_piston_tumble_calmly(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "a", POINT MOVING(0.7, 1, -1.2) ", 'mass': 3");
    test_add_part(world, "b", POINT AT(0.1, 0.2, 1) MOVING(0.3, -3, -0.3) ", 'mass': 8");
    test_join(world, NULL, "piston", "a", "b", "'amplitude': 0.2");
    for (int step = 0; step < 5 * RATE; step++) {
        test_step(world, 1);
        assert_below(test_top_speed(world), 10);
    }
    assert_vector_near(test_momentum(world), 4.5, -21, -6, 1e-3);
    test_close(world);
}

static void a_reaction_wheel_turns_its_craft(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "craft", SPHERE(1) ", 'mass': 10");
    test_add_part(world, "wheel", CYLINDER(0.5, 0.1) ", 'mass': 8");
    test_join(world, NULL, "motor", "craft", "wheel", "'curve': [[0, 0], [0.5, 0], [2.5, 5]]");
    test_run(world, 3);
    /* Their moments are 4 and 1. */
    assert_vector_near(test_direction(world, "craft", X_AXIS), cos(1), 0, sin(1), 1e-3);
    assert_vector_near(test_spin(world, "craft"), 0, 0, 0, 1e-4);
    test_close(world);
}

static void a_gyroscope_precesses_on_its_pivot(void **state) {
    (void)state;
    FOR_VALUES (speed, 60, 180) {
        test_case("%g rad/s", speed);
        test_world *world = test_begin(NULL);
        test_add_part(world, "frame", CUBE(0.2) AT(0, 0, 0.5) ", 'mass': 0.5");
        test_add_part(world, "rotor", CYLINDER(0.5, 0.1) LYING AT(0, 0, 0.5) ", 'mass': 5");
        test_join(world, NULL, "motor", "frame", "rotor", "'axis': [0, 0, 1], 'speed': %g", speed);
        test_join(world, NULL, "ball", NULL, "frame", "'at': [0, 0, 0]");
        test_set(world, CAIRN_PART, "frame", "'spin': [0, 0, 0], 'velocity': [0, 0, 0]");
        test_run(world, 3);
        double angle = 3 * 5.5 * GRAVITY * 0.5 / (0.625 * speed);
        assert_vector_near(test_position(world, "frame"), 0.5 * sin(angle), 0, 0.5 * cos(angle),
                           0.05);
        test_close(world);
    }
}

static void a_cart_on_motors_drives_at_the_speed_of_its_rims(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "cart", BOX(2, 0.2, 1) AT(0, 0.4, 0));
    for (int i = 0; i < 4; i++) {
        test_add_part(world, NUMBERED("wheel", i),
                      CYLINDER(0.4, 0.2) LYING AT(%d, 0.4, %g), i < 2 ? 1 : -1, i % 2 ? 0.6 : -0.6);
        test_join(world, NULL, "motor", "cart", NUMBERED("wheel", i),
                  "'axis': [0, 0, 1], 'speed': -5");
    }
    test_run(world, 3);
    assert_vector_near(test_velocity(world, "cart"), 2, 0, 0, 0.02);
    assert_near(test_position(world, "cart").y, 0.4, 2e-3);
    test_close(world);
}

static void a_loop_is_refused_by_name_and_changes_nothing(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "left", CUBE(1));
    test_add_part(world, "right", CUBE(1) AT(2, 0, 0));
    test_join(world, "post", "fixed", NULL, "left", NULL);
    test_join(world, "ram", "piston", "left", "right", "'speed': 1");
    const char *message = test_apply_refused(
        world, "{'op': 'add', 'constraint': {'name': 'strut', 'type': 'motor', 'b': 'right'}}");
    static const char *const words[] = {"loop", "post", "ram", "strut"};
    for (size_t i = 0; i < COUNT(words); i++)
        assert_contains(message, words[i]);
    test_run(world, 1);
    assert_vector_near(test_position(world, "right"), 2, 1, 0, 1e-6);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(an_arm_follows_its_formulas_under_any_load),
                                       WORLD_TEST(a_curve_is_followed_then_held_or_repeated),
                                       WORLD_TEST(a_change_keeps_the_coordinate_continuous),
                                       WORLD_TEST(a_free_tree_keeps_both_momenta),
                                       WORLD_TEST(two_particles_on_a_piston_tumble_calmly),
                                       WORLD_TEST(a_reaction_wheel_turns_its_craft),
                                       WORLD_TEST(a_gyroscope_precesses_on_its_pivot),
                                       WORLD_TEST(a_cart_on_motors_drives_at_the_speed_of_its_rims),
                                       WORLD_TEST(a_loop_is_refused_by_name_and_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
