/* Sweeps over a count, a mass ratio or a restitution, in which the right answer has no cliff. */
#include "watch.h"

/* Runs a fall of `drop` and its landing, and fails if the part then rises or sinks from `rest`. */
static void expect_dead_landing(test_world *world, const char *part, double drop, double rest) {
    double lowest = INFINITY;
    WATCH(world, sqrt(2 * drop / GRAVITY) + 0.6) {
        lowest = fmin(lowest, test_position(world, part).y);
        assert_below(test_position(world, part).y, fmax(lowest, rest) + 0.01);
    }
    assert_above(lowest, rest - 0.02);
    assert_near(test_position(world, part).y, rest, 0.01);
}

/* Small cubes, in rows from one edge of a 3 m plate whose top is at 0.06. They leave its middle. */
static void add_pebbles(test_world *world, int count) {
    for (int i = 0; i < count; i++) {
        int row = i / 22;
        test_add_part(world, NULL,
                      CUBE(0.06) AT(%g, 0.09, %g) ", 'mass': 0.02", -1.365 + 0.13 * (i % 22),
                                    -1.4 + 0.13 * row);
    }
}

static test_world *open_plate(double mass, int pebbles) {
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "plate", BOX(3, 0.06, 3) AT(0, 0.03, 0) ", 'mass': %g", mass);
    add_pebbles(world, pebbles);
    return world;
}

static void a_light_hub_spins_up_any_number_of_flapping_arms(void **state) {
    (void)state;
    FOR_VALUES (count, 3, 20, 32, 36, 70, 120) {
        test_case("%g arms", count);
        test_world *world = test_begin(WEIGHTLESS);
        test_add_part(world, "hub", CYLINDER(0.4, 0.1) INTANGIBLE ", 'mass': 0.25");
        double inertia = 0.25 * 0.4 * 0.4 / 2;
        for (int i = 0; i < count; i++) {
            double angle = 2 * M_PI * i / count, x = cos(angle), z = -sin(angle), mass = 4 + i % 5;
            test_add_part(
                world, NUMBERED("arm", i),
                BOX(1.2, 0.05, 0.05)
                        AT(%.9g, 0, %.9g) MOVING(0, %g, 0) TURNED_ABOUT_Y INTANGIBLE ", 'mass': %g",
                                                 x, z, 0.01 * (i % 3 - 1), HALF_ANGLE(angle), mass);
            test_join(world, NUMBERED("root", i), "hinge", "hub", NUMBERED("arm", i),
                      "'at': [%.9g, 0, %.9g], 'axis': [%.9g, 0, %.9g]", 0.4 * x, 0.4 * z, -z, x);
            inertia += mass * (1 + (1.2 * 1.2 + 0.05 * 0.05) / 12);
        }
        test_join(world, NULL, "hinge", NULL, "hub", "'motor': {'speed': 100, 'max_force': %g}",
                  3 * inertia);
        test_run(world, 1);
        assert_near(test_spin(world, "hub").y, 3, 0.03);
        for (int i = 0; i < count; i++)
            assert_below(test_span(world, NUMBERED("root", i)), 0.002);
        test_close(world);
    }
}

static void a_dropped_pile_of_any_height_lands_dead(void **state) {
    (void)state;
    FOR_VALUES (count, 2, 7, 11, 15, 30) {
        test_case("%g slabs", count);
        test_world *world = test_begin_on_ground(NULL);
        for (int i = 0; i < count; i++)
            test_add_part(world, i == count - 1 ? "top" : NULL,
                          BOX(0.7, 0.25, 0.6) AT(0, %g, 0), 1.2 + 0.25 * (i + 0.5));
        expect_dead_landing(world, "top", 1.2, 0.25 * (count - 0.5));
        test_close(world);
    }
}

static void a_load_lands_dead_on_a_plate_with_any_number_of_pebbles(void **state) {
    (void)state;
    FOR_VALUES (count, 0, 8, 14, 45, 130) {
        test_case("%g pebbles", count);
        test_world *world = open_plate(4, (int)count);
        test_add_part(world, "load", CUBE(0.6) AT(0, 1.76, 0) ", 'mass': 700");
        expect_dead_landing(world, "load", 1.4, 0.36);
        test_close(world);
    }
}

/* The ground backs the plate, so the ball comes back to its restitution squared. */
static void a_bounce_off_a_plate_ignores_any_number_of_pebbles(void **state) {
    (void)state;
    FOR_VALUES (count, 0, 30, 90, 100, 130) {
        test_case("%g pebbles", count);
        test_world *world = open_plate(2, (int)count);
        test_add_part(world, "ball", SPHERE(0.12) AT(0, 1.68, 0) ", 'mass': 3, 'restitution': 0.7");
        test_run(world, 0.5);
        assert_near(test_next_peak(world, "ball") - 0.18, 0.49 * 1.5, 0.05);
        test_close(world);
    }
}

/* Ball 0 has struck a row of touching balls at 2 m/s, on a floor of ice. */
static test_world *strike_row(int count, double restitution) {
    test_world *world = test_begin_on_ground(NULL);
    for (int i = 0; i < count; i++)
        test_add_part(world, NUMBERED("ball", i),
                      SPHERE(0.125) AT(%g, 0.125, 0) MOVING(%d, 0, 0) ", 'mass': 2, 'friction': 0, 'restitution': %g",
                          i ? 0.25 * i : -0.11, i ? 0 : 2, restitution);
    test_run(world, 0.3);
    return world;
}

static void an_elastic_row_of_any_length_hands_a_hit_to_its_last_ball(void **state) {
    (void)state;
    FOR_VALUES (count, 2, 9, 45, 55, 100) {
        test_case("%g balls", count);
        test_world *world = strike_row((int)count, 1);
        for (int i = 0; i < count; i++)
            assert_near(test_velocity(world, NUMBERED("ball", i)).x, i == count - 1 ? 2 : 0, 0.04);
        test_close(world);
    }
}

/* Between the two ends, the answer depends on the model of impact. In any sound one, a fortieth of
 * the range of restitution changes a speed by less than a tenth of the striker's. */
static void a_struck_row_follows_its_restitution_smoothly(void **state) {
    (void)state;
    enum { BALLS = 4, STAGES = 40 };
    double before[BALLS] = {0.5, 0.5, 0.5, 0.5};
    for (int stage = 0; stage <= STAGES; stage++) {
        test_case("restitution %d/%d", stage, STAGES);
        test_world *world = strike_row(BALLS, (double)stage / STAGES);
        double squares = 0;
        for (int i = 0; i < BALLS; i++) {
            double speed = test_velocity(world, NUMBERED("ball", i)).x;
            assert_near(speed, before[i], stage ? 0.2 : 0.01);
            before[i] = speed;
            squares += speed * speed;
        }
        assert_below(squares, 4 * 1.005);
        assert_near(test_momentum(world).x, 4, 0.004);
        test_close(world);
    }
    assert_near(before[BALLS - 1], 2, 0.04);
}

static void a_wagon_on_any_number_of_wheels_lands_dead(void **state) {
    (void)state;
    FOR_VALUES (axles, 2, 3, 7, 25) {
        test_case("%g axles", axles);
        test_world *world = test_begin_on_ground(NULL);
        test_add_part(world, "bed",
                      BOX(%g, 0.2, 1) AT(0, 1.25, 0) ", 'mass': %g", 0.7 * axles, 180 * axles);
        for (int i = 0; i < 2 * axles; i++) {
            int axle = i / 2;
            test_add_part(world, NUMBERED("wheel", i),
                          CYLINDER(0.25, 0.1) LYING AT(%g, 1.15, %g) ", 'mass': 6",
                                                       0.7 * (axle - (axles - 1) / 2),
                                                       i % 2 ? 0.6 : -0.6);
            test_join(world, NULL, "hinge", "bed", NUMBERED("wheel", i), "'axis': [0, 0, 1]");
        }
        expect_dead_landing(world, "bed", 0.9, 0.35);
        test_close(world);
    }
}

/* The load is nudged, so that the chain is not in perfect balance. */
static void a_light_chain_of_any_length_carries_its_load(void **state) {
    (void)state;
    FOR_VALUES (count, 4, 30, 62, 68, 200) {
        test_case("%g links", count);
        test_world *world = test_begin(NULL);
        for (int i = 0; i <= count; i++) {
            if (i < count)
                test_add_part(world, NUMBERED("link", i),
                              BOX(0.04, 0.15, 0.04) AT(0, %g, 0) INTANGIBLE ", 'mass': 0.2",
                                                       -0.15 * (i + 0.5));
            else
                test_add_part(world, NUMBERED("link", i),
                              SPHERE(0.3)
                                  AT(0, %g, 0) MOVING(0.05, 0, 0) ", 'mass': 600", -0.15 * i - 0.3);
            test_join(world, NUMBERED("pin", i), "ball", i ? NUMBERED("link", i - 1) : NULL,
                      NUMBERED("link", i), "'at': [0, %g, 0]", -0.15 * i);
        }
        double length = 0.15 * count + 0.3, weight = (600 + 0.2 * count) * GRAVITY;
        WATCH(world, 1) {
            assert_near(test_position(world, NUMBERED("link", (int)count)).y, -length,
                        0.002 * length);
        }
        assert_near(test_constraint(world, "pin 0").force, weight, 0.02 * weight);
        test_close(world);
    }
}

static void a_pan_on_three_rods_carries_a_load_at_any_mass_ratio(void **state) {
    (void)state;
    FOR_VALUES (ratio, 1, 30, 2e3, 3e4, 1e5) {
        test_case("%g to 1", ratio);
        test_world *world = test_begin(NULL);
        test_add_part(world, "pan", CYLINDER(0.9, 0.06) AT(0, -0.03, 0) ", 'mass': 0.4");
        test_add_part(world, "load", CUBE(0.5) AT(0, 0.25, 0) ", 'mass': %g", 0.4 * ratio);
        for (int i = 0; i < 3; i++) {
            double x = 0.8 * cos(2 * M_PI * i / 3), z = 0.8 * sin(2 * M_PI * i / 3);
            test_join(world, NUMBERED("rod", i), "rod", NULL, "pan",
                      "'at_a': [%.9g, 1.5, %.9g], 'at_b': [%.9g, 0, %.9g]", x, z, x, z);
        }
        WATCH(world, 2) {
            assert_near(test_position(world, "load").y, 0.25, 0.005);
        }
        double share = 0.4 * (ratio + 1) * GRAVITY / 3;
        for (int i = 0; i < 3; i++)
            assert_near(test_constraint(world, NUMBERED("rod", i)).force, share, 0.02 * share);
        test_close(world);
    }
}

static void a_hub_on_any_number_of_springs_never_shakes_loose(void **state) {
    (void)state;
    FOR_VALUES (count, 2, 16, 32, 70, 400) {
        FOR_VALUES (stiffness, 600, 3000, 7000, 12000, 30000) {
            test_case("%g springs of %g N/m", count, stiffness);
            test_world *world = test_begin(SLEEPLESS);
            test_add_part(world, "hub", SPHERE(0.1) MOVING(0, -1, 0) ", 'mass': 1");
            for (int i = 0; i < count; i++)
                test_join(
                    world, NULL, "spring", NULL, "hub",
                    "'at_a': [0.001, %d, 0], 'at_b': [0, 0, 0], 'stiffness': %g, 'damping': 0",
                    i % 2 ? 5 : -5, stiffness);
            double sag = GRAVITY / (count * stiffness);
            double swing = sqrt(sag * sag + 1 / (count * stiffness));
            WATCH(world, 1) {
                assert_near(test_position(world, "hub").y, -sag, 1.05 * swing);
            }
            test_close(world);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_light_hub_spins_up_any_number_of_flapping_arms),
        WORLD_TEST(a_dropped_pile_of_any_height_lands_dead),
        WORLD_TEST(a_load_lands_dead_on_a_plate_with_any_number_of_pebbles),
        WORLD_TEST(a_bounce_off_a_plate_ignores_any_number_of_pebbles),
        WORLD_TEST(an_elastic_row_of_any_length_hands_a_hit_to_its_last_ball),
        WORLD_TEST(a_struck_row_follows_its_restitution_smoothly),
        WORLD_TEST(a_wagon_on_any_number_of_wheels_lands_dead),
        WORLD_TEST(a_light_chain_of_any_length_carries_its_load),
        WORLD_TEST(a_pan_on_three_rods_carries_a_load_at_any_mass_ratio),
        WORLD_TEST(a_hub_on_any_number_of_springs_never_shakes_loose)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
