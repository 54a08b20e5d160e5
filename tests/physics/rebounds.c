/* Bouncy hits on what is held, backed or touched by something else. */
#include "dice.h"

#define ELASTIC ", 'restitution': 1, 'friction': 0"
#define BALL SPHERE(0.1) ", 'mass': 1" ELASTIC

static void add_ball(test_world *world, int number, double x, double z, double speed) {
    test_add_part(world, NUMBERED("ball", number),
                  BALL AT(%.9g, 0.1, %.9g) MOVING(%g, 0, 0), x, z, speed);
}

static dvec3 ball_velocity(const test_world *world, int number) {
    return test_velocity(world, NUMBERED("ball", number));
}

static void a_row_hands_a_hit_to_its_last_ball(void **state) {
    (void)state;
    FOR_VALUES (gap, 0, 0.001, 0.02, 0.15) {
        FOR_VALUES (speed, 1, 3.3, 8, 30) {
            test_case("gaps of %g m, at %g m/s", gap, speed);
            test_world *world = test_begin_on_ground(NULL);
            add_ball(world, 0, -0.77, 0, speed);
            for (int i = 1; i < 5; i++)
                add_ball(world, i, (i - 1) * (0.2 + gap), 0, 0);
            test_run(world, 1.5);
            for (int i = 0; i < 5; i++)
                assert_vector_near(ball_velocity(world, i), i == 4 ? speed : 0, 0, 0, 0.01 * speed);
            test_close(world);
        }
    }
}

static void two_balls_in_send_two_out(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    for (int i = 0; i < 5; i++)
        add_ball(world, i, 0.2 * i - (i < 2), 0, i < 2 ? 2 : 0);
    test_run(world, 1);
    for (int i = 0; i < 5; i++)
        assert_vector_near(ball_velocity(world, i), i < 3 ? 0 : 2, 0, 0, 0.02);
    test_close(world);
}

static void a_cradle_keeps_swinging(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    for (int i = 0; i < 5; i++) {
        test_name ball = test_numbered("ball", i);
        test_add_part(world, ball.text, BALL AT(%g, %g, 0), i ? 0.2 * i : -0.6, i ? 0 : 0.2);
        test_join(world, NULL, "rod", NULL, ball.text, "'at_a': [%g, 1, 0]", 0.2 * i);
    }
    test_run(world, 8);
    double peaks[5] = {0};
    for (int step = 0; step < 5 * RATE / 2; step++, test_step(world, 1))
        for (int i = 0; i < 5; i++)
            peaks[i] = fmax(peaks[i], test_position(world, NUMBERED("ball", i)).y);
    for (int i = 0; i < 5; i++)
        assert_near(peaks[i], i % 4 ? 0 : 0.2, 0.03);
    test_close(world);
}

static void hits_from_both_sides_leave_the_middle_still(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    for (int i = 0; i < 3; i++)
        add_ball(world, i, i - 1, 0, 2 - 2 * i);
    test_run(world, 1);
    for (int i = 0; i < 3; i++)
        assert_vector_near(ball_velocity(world, i), 2 * i - 2, 0, 0, 0.02);
    test_close(world);
}

static void a_break_keeps_its_energy_and_its_symmetry(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    int count = 0;
    add_ball(world, count++, -1, 0, 8);
    for (int row = 0; row < 5; row++)
        for (int i = 0; i <= row; i++)
            add_ball(world, count++, row * 0.1 * sqrt(3), 0.2 * i - 0.1 * row, 0);
    test_run(world, 0.5);
    assert_near(test_counter(world, "kinetic energy"), 32, 1);
    dvec3 corner = ball_velocity(world, 11);
    assert_vector_near(ball_velocity(world, 15), corner.x, 0, -corner.z, 0.1);
    test_close(world);
}

static void a_light_ball_on_a_heavy_one_leaves_almost_three_times_as_fast(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(WEIGHTLESS);
    test_add_part(world, "heavy", SPHERE(0.2) ", 'mass': 20" ELASTIC AT(0, 1, 0) MOVING(0, -3, 0));
    test_add_part(world, "light", BALL AT(0, 1.3, 0) MOVING(0, -3, 0));
    test_run(world, 1);
    assert_vector_near(test_velocity(world, "light"), 0, 3 * (3 * 20.0 - 1) / 21, 0, 0.05);
    test_close(world);
}

static void two_balls_leave_the_floor_together(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(WEIGHTLESS);
    for (int i = 0; i < 2; i++)
        test_add_part(world, NUMBERED("ball", i), BALL AT(0, %g, 0) MOVING(0, -3, 0), 1 + 0.2 * i);
    test_run(world, 0.5);
    for (int i = 0; i < 2; i++)
        assert_vector_near(ball_velocity(world, i), 0, 3, 0, 0.05);
    test_close(world);
}

static void friction_acts_through_the_whole_of_a_bounce(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(WEIGHTLESS);
    test_add_part(world, "ball",
                  SPHERE(0.1)
                      AT(0, 0.5, 0) MOVING(10, -5, 0) ", 'restitution': 0.8, 'friction': 0.1");
    test_run(world, 0.25);
    assert_vector_near(test_velocity(world, "ball"), 10 - sqrt(0.1 * 0.6) * (5 + 4), 4, 0, 0.02);
    test_close(world);
}

static void no_tumbling_box_gains_energy(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 24; seed++) {
        test_case("seed %d", (int)seed);
        dice dice = {seed};
        dvec3 size = dvec3_add(roll_vector(&dice, 0.45), (dvec3){0.55, 0.55, 0.55});
        dvec3 axis = roll_vector(&dice, 1);
        test_world *world = test_begin_on_ground(NULL);
        test_add_part(
            world, "box",
            BOX(%g, %g, %g) AT(0, 2, 0) MOVING(3, 0, 0) ", 'rotation': [%g, %g, %g, 1], 'restitution': 1, 'friction': %g",
                            size.x, size.y, size.z, axis.x, axis.y, axis.z,
                            0.3 * (double)(seed % 3));
        test_run_without_gain(world, 10, 1.05);
        test_close(world);
    }
}

static void a_plate_on_the_floor_is_as_good_as_the_floor(void **state) {
    (void)state;
    FOR_VALUES (mass, 0.1, 1, 10) {
        FOR_VALUES (drop, 1.91, 1.94, 1.97, 2) {
            test_case("a plate of %g kg, from %g m", mass, drop);
            test_world *world = test_begin_on_ground(NULL);
            test_add_part(world, "plate", BOX(1, 0.1, 1) AT(0, 0.05, 0) ", 'mass': %g", mass);
            test_add_part(world, "ball",
                          SPHERE(0.1) AT(0, %g, 0) ", 'mass': 1, 'restitution': 0.8", drop + 0.2);
            assert_near(test_next_peak(world, "ball") - 0.2, 0.64 * drop, 0.05 * drop);
            assert_near(test_position(world, "plate").y, 0.05, 0.002);
            test_close(world);
        }
    }
}

static void a_hinge_takes_its_share_of_a_hit(void **state) {
    (void)state;
    const double inertia = 6 * (2 * 2 + 0.1 * 0.1) / 12 + 6;
    FOR_VALUES (lever, 0.4, 1, 1.9) {
        test_case("%g m from the hinge", lever);
        test_world *world = test_begin(WEIGHTLESS);
        test_add_part(world, "door", BOX(0.1, 1, 2) AT(0, 0, 1) ", 'mass': 6");
        test_join(world, NULL, "hinge", NULL, "door", "'at': [0, 0, 0], 'axis': [0, 1, 0]");
        test_add_part(world, "ball", BALL AT(-0.5, 0, %g) MOVING(3, 0, 0), lever);
        test_run(world, 0.2);
        double impulse = 2 * 3 / (1 + lever * lever / inertia);
        assert_near(test_velocity(world, "ball").x, 3 - impulse, 0.05);
        assert_near(test_spin(world, "door").y, impulse * lever / inertia, 0.03);
        test_close(world);
    }
}

static void a_hit_across_a_slider_comes_straight_back(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "pad", CUBE(0.4) ", 'mass': 1");
    test_join(world, NULL, "slider", NULL, "pad", "'axis': [0, 1, 0]");
    test_add_part(world, "ball", BALL AT(-1, 0, 0) MOVING(3, 0, 0));
    test_run(world, 0.5);
    assert_vector_near(test_velocity(world, "ball"), -3, 0, 0, 0.05);
    test_close(world);
}

static void feet_that_land_together_leave_together(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "seat", BOX(1, 0.1, 1) AT(0, 2.25, 0));
    for (int i = 0; i < 4; i++) {
        test_name foot = test_numbered("foot", i);
        test_add_part(world, foot.text,
                      SPHERE(0.1) AT(%g, 2.1, %g) ", 'restitution': 0.8", i % 2 ? 0.4 : -0.4,
                                     i / 2 ? 0.4 : -0.4);
        test_join(world, NULL, "attach", "seat", foot.text, NULL);
    }
    assert_near(test_next_peak(world, "seat") - 0.25, 0.64 * 2, 0.04);
    assert_below(dvec3_length(test_spin(world, "seat")), 0.02);
    test_close(world);
}

/* Sizes, masses and restitutions all differ, and many touch as they start. */
static void add_crowd(test_world *world, dice *dice, int count) {
    double x = 0;
    for (int i = 0; i < count; i++) {
        double radius = roll_between(dice, 0.1, 0.3);
        double mass = pow(10, roll_between(dice, -1, 1));
        x += radius + (roll_between(dice, 0, 1) < 0.6 ? 0 : roll_between(dice, 0, 0.2));
        test_add_part(world, NUMBERED("ball", i),
                      SPHERE(%.9g) AT(%.9g, 0, 0) MOVING(%g, 0, 0) ", 'mass': %.9g, 'restitution': %g, 'friction': 0", radius, x,
                          i % 3 ? 0 : roll_between(dice, -20, 20), mass,
                          fmax(0, fmin(roll_between(dice, -0.3, 2), 1)));
        x += radius;
    }
}

static void no_crowd_of_hits_gains_energy(void **state) {
    (void)state;
    enum { BALLS = 7, SEEDS = 200 };
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        test_case("seed %d", (int)seed);
        dice dice = {seed};
        test_world *world = test_begin(WEIGHTLESS);
        add_crowd(world, &dice, BALLS);
        test_run_without_gain(world, 0.5, 1.02);
        test_close(world);
    }
}

static void a_joint_that_is_opening_adds_no_energy_to_a_hit(void **state) {
    (void)state;
    FOR_VALUES (mass, 0.1, 10, 1000) {
        test_case("a load of %g kg", mass);
        test_world *world = test_begin_on_ground(WEIGHTLESS);
        test_add_part(world, "foot",
                      SPHERE(0.1)
                          AT(0, 0.1, 0) MOVING(0, -5, 0) ", 'mass': 0.01, 'restitution': 0.5");
        test_add_part(world, "load", SPHERE(0.1) AT(0, 1.1, 0) ", 'mass': %g", mass);
        test_join(world, NULL, "rod", "foot", "load", NULL);
        test_run_without_gain(world, 0.2, 1);
        test_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_row_hands_a_hit_to_its_last_ball),
        WORLD_TEST(two_balls_in_send_two_out),
        WORLD_TEST(a_cradle_keeps_swinging),
        WORLD_TEST(hits_from_both_sides_leave_the_middle_still),
        WORLD_TEST(a_break_keeps_its_energy_and_its_symmetry),
        WORLD_TEST(a_light_ball_on_a_heavy_one_leaves_almost_three_times_as_fast),
        WORLD_TEST(two_balls_leave_the_floor_together),
        WORLD_TEST(friction_acts_through_the_whole_of_a_bounce),
        WORLD_TEST(no_tumbling_box_gains_energy),
        WORLD_TEST(a_plate_on_the_floor_is_as_good_as_the_floor),
        WORLD_TEST(a_hinge_takes_its_share_of_a_hit),
        WORLD_TEST(a_hit_across_a_slider_comes_straight_back),
        WORLD_TEST(feet_that_land_together_leave_together),
        WORLD_TEST(no_crowd_of_hits_gains_energy),
        WORLD_TEST(a_joint_that_is_opening_adds_no_energy_to_a_hit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
