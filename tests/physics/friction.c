/* Sliding, sticking and rolling. A slope is a level floor under tilted gravity. */
#include "solids.h"

static test_world *open_slope(double angle) {
    return test_begin_on_ground(SLEEPLESS ", 'gravity': [%.9g, %.9g, 0]", GRAVITY * sin(angle),
                                -GRAVITY * cos(angle));
}

static void a_slide_stops_as_far_away_in_every_direction(void **state) {
    (void)state;
    const double speed = 6, friction = sqrt(0.6 * 0.15);
    FOR_VALUES (heading, 0, 0.7, 1.4, 2.1, 2.8, 3.5, 4.2, 4.9, 5.6) {
        test_case("heading %g", heading);
        test_world *world = test_begin_on_ground(NULL);
        test_add_part(world, "tray",
                      BOX(0.8, 0.1, 0.5) AT(0, 0.05, 0) MOVING(%g, 0, %g) ", 'friction': 0.15",
                                                               speed * cos(heading),
                                                               speed * sin(heading));
        test_run(world, 2.5);
        double distance = speed * speed / (2 * friction * GRAVITY);
        assert_vector_near(test_position(world, "tray"), distance * cos(heading), 0.05,
                           distance * sin(heading), 0.03);
        test_close(world);
    }
}

static void nothing_creeps_below_the_angle_of_friction(void **state) {
    (void)state;
    for (solid kind = SOLID_CYLINDER; kind < SOLID_COUNT; kind++) {
        test_case("%s", solid_names[kind]);
        test_world *world = open_slope(0.95 * atan(0.6));
        test_add_part(world, "block", "%s" AT(0, 0.25, 0), SOLID(kind, 0.5));
        test_run(world, 1);
        dvec3 settled = test_position(world, "block");
        test_run(world, 20);
        assert_below(distance_between(test_position(world, "block"), settled), 2e-4);
        test_close(world);
    }
}

static void above_that_angle_a_block_speeds_up(void **state) {
    (void)state;
    const double angle = 1.1 * atan(0.6);
    test_world *world = open_slope(angle);
    test_add_part(world, "block", BOX(1, 0.3, 1) AT(0, 0.15, 0));
    test_run(world, 4);
    assert_near(test_velocity(world, "block").x, 4 * GRAVITY * (sin(angle) - 0.6 * cos(angle)),
                0.03);
    test_close(world);
}

/* `inertia` is the moment about the axis of rolling, over mass times radius squared. */
static void check_rolling(const char *shape, double inertia) {
    const double angle = 0.2, radius = 0.3;
    test_world *world = open_slope(angle);
    test_add_part(world, "roller", "%s" LYING AT(0, 0.3, 0), shape);
    test_run(world, 4);
    double speed = 4 * GRAVITY * sin(angle) / (1 + inertia);
    assert_vector_near(test_velocity(world, "roller"), speed, 0, 0, 0.02);
    assert_vector_near(test_spin(world, "roller"), 0, 0, -speed / radius, 0.1);
    assert_near(test_position(world, "roller").y, radius, 1e-3);
    test_close(world);
}

static void round_shapes_roll_as_their_inertia_says(void **state) {
    (void)state;
    check_rolling(SPHERE(0.3), 0.4);
    check_rolling(CYLINDER(0.3, 0.5), 0.5);
    check_rolling(CAPSULE(0.3, 0.4), (0.4 + 0.5) / 2); /* its caps weigh as much as its middle */
}

static void backspin_turns_a_ball_round(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "ball", SPHERE(0.2) AT(0, 0.2, 0) MOVING(2, 0, 0) SPINNING(0, 0, 60));
    test_run(world, 2);
    assert_near(test_velocity(world, "ball").x, (5 * 2 - 2 * 0.2 * 60) / 7, 0.02);
    test_close(world);
}

static void friction_stops_a_twist(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "disc", CYLINDER(0.5, 0.1) AT(0, 0.05, 0) SPINNING(0, 20, 0));
    test_run(world, 0.5);
    /* Between the torques of a load spread evenly and of one on the rim. */
    double on_rim = 2 * 0.6 * GRAVITY / 0.5, lost = 20 - test_spin(world, "disc").y;
    assert_above(lost, 0.5 * on_rim * 2 / 3 * 0.98);
    assert_below(lost, 0.5 * on_rim * 1.02);
    test_run(world, 2);
    assert_true(test_is_asleep(world, "disc"));
    test_close(world);
}

static void rolling_resistance_slows_and_holds_a_ball(void **state) {
    (void)state;
    const double radius = 0.5, lever = 0.02, slowing = lever / radius * GRAVITY / 1.4;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "ball",
                  SPHERE(0.5) AT(0, 0.5, 0) MOVING(2, 0, 0) SPINNING(0, 0, -4) ", 'rolling_resistance': %g", lever);
    test_run(world, 3);
    assert_near(test_velocity(world, "ball").x, 2 - 3 * slowing, 0.02);
    test_run(world, 6);
    assert_true(test_is_asleep(world, "ball"));
    test_close(world);

    world = open_slope(0.8 * lever / radius);
    test_add_part(world, "ball", SPHERE(0.5) AT(0, 0.5, 0) ", 'rolling_resistance': %g", lever);
    test_run(world, 10);
    assert_near(test_position(world, "ball").x, 0, 2e-3);
    test_close(world);
}

static void a_change_of_friction_reaches_a_sleeping_contact(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground("'gravity': [2, -9, 0]");
    test_add_part(world, "block", CUBE(1) AT(0, 0.5, 0));
    test_run(world, 2);
    assert_true(test_is_asleep(world, "block"));
    test_set(world, CAIRN_PART, "ground", "'friction': 0");
    test_run(world, 1);
    assert_near(test_velocity(world, "block").x, 2, 0.02);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_slide_stops_as_far_away_in_every_direction),
                                       WORLD_TEST(nothing_creeps_below_the_angle_of_friction),
                                       WORLD_TEST(above_that_angle_a_block_speeds_up),
                                       WORLD_TEST(round_shapes_roll_as_their_inertia_says),
                                       WORLD_TEST(backspin_turns_a_ball_round),
                                       WORLD_TEST(friction_stops_a_twist),
                                       WORLD_TEST(rolling_resistance_slows_and_holds_a_ball),
                                       WORLD_TEST(a_change_of_friction_reaches_a_sleeping_contact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
