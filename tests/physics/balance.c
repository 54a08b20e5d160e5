/* What is slow sleeps only if its forces balance. Slopes are made by tilting gravity toward -x. */
#include "watch.h"

#define TILTED "'gravity': [%.9g, %.9g, 0]"
#define TILT(angle) -GRAVITY *sin(angle), -GRAVITY *cos(angle)

/* A solid ball rolls with 5/7 of gravity's pull, so it is back at its start at its first speed. */
static void a_ball_turns_round_on_a_gentle_slope(void **state) {
    (void)state;
    FOR_VALUES (slope, 0.002, 0.006, 0.02) {
        test_case("%g rad", slope);
        double speed = 3 * 5.0 / 7 * GRAVITY * sin(slope);
        test_world *world = test_begin_on_ground(TILTED, TILT(slope));
        test_add_part(world, "ball",
                      SPHERE(0.3) AT(0, 0.3, 0) MOVING(%.9g, 0, 0) SPINNING(0, 0, %.9g), speed,
                                                                            -speed / 0.3);
        test_run(world, 6);
        assert_near(test_velocity(world, "ball").x, -speed, 0.02 * speed);
        assert_near(test_position(world, "ball").x, 0, 0.06 * speed);
        test_close(world);
    }
}

/* It is a pendulum let go at a right angle, whose half period is 2·K(1/√2) over its frequency. */
static void a_gate_on_a_leaning_post_swings_right_across(void **state) {
    (void)state;
    const double elliptic_k = 1.8540747, width = 1.2, thickness = 0.05;
    FOR_VALUES (lean, 0.001, 0.004, 0.03) {
        test_case("%g rad", lean);
        test_world *world = test_begin(TILTED, TILT(lean));
        test_add_part(world, "gate", BOX(%g, 1, %g) AT(0, 0, %g), thickness, width, width / 2);
        test_join(world, "post", "hinge", NULL, "gate", "'at': [0, 0, 0]");
        double inertia = width * width / 3 + thickness * thickness / 12;
        test_run(world, 2 * elliptic_k / sqrt(GRAVITY * sin(lean) * width / 2 / inertia));
        assert_near(test_coordinate(world, "post"), -M_PI, 0.03);
        test_close(world);
    }
}

static void what_friction_or_a_stop_holds_on_a_slope_does_sleep(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(TILTED, TILT(0.2));
    test_add_part(world, "crate", CUBE(0.5) AT(3, 0.25, 0));
    test_add_part(world, "gate", BOX(0.05, 1, 1.2) AT(0, 1, 0.6));
    test_join(world, NULL, "hinge", NULL, "gate", "'at': [0, 1, 0], 'limits': [0, 1]");
    test_run(world, 2);
    assert_true(test_is_asleep(world, "crate"));
    assert_true(test_is_asleep(world, "gate"));
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_ball_turns_round_on_a_gentle_slope),
        WORLD_TEST(a_gate_on_a_leaning_post_swings_right_across),
        WORLD_TEST(what_friction_or_a_stop_holds_on_a_slope_does_sleep)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
