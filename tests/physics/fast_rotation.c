/* Parts that turn far in one step, on joints and in contact. */
#include "watch.h"

static void a_tricycle_coasts_on_fast_wheels(void **state) {
    (void)state;
    static const double wheels[3][2] = {{0.9, 0}, {-0.5, 0.55}, {-0.5, -0.55}};
    FOR_VALUES (speed, 4, 16, 32) {
        test_case("%g m/s", speed);
        test_world *world = test_begin_on_ground(NULL);
        test_add_part(world, "frame",
                      BOX(1.4, 0.1, 0.8) AT(0, 0.25, 0) MOVING(%g, 0, 0) ", 'mass': 90", speed);
        for (int i = 0; i < 3; i++) {
            test_add_part(world, NUMBERED("wheel", i),
                          CYLINDER(0.2, 0.08) LYING AT(%g, 0.2, %g) MOVING(%g, 0, 0) SPINNING(0, 0, %g) ", 'mass': 3",
                                                                    wheels[i][0], wheels[i][1],
                                                                    speed, -speed / 0.2);
            test_join(world, NULL, "hinge", "frame", NUMBERED("wheel", i), "'axis': [0, 0, 1]");
        }
        WATCH(world, 3) {
            assert_near(test_position(world, "frame").y, 0.25, 0.003);
        }
        assert_vector_near(test_velocity(world, "frame"), speed, 0, 0, 0.01 * speed);
        test_close(world);
    }
}

static void a_free_rotor_of_hinged_blades_keeps_its_speed(void **state) {
    (void)state;
    FOR_VALUES (spin, 8, 25, 45) {
        test_case("%g rad/s", spin);
        test_world *world = test_begin(WEIGHTLESS);
        test_add_part(world, "hub", CYLINDER(0.15, 0.1) SPINNING(0, %g, 0) ", 'mass': 5", spin);
        for (int i = 0; i < 3; i++) {
            double angle = 2 * M_PI * i / 3, x = cos(angle), z = -sin(angle);
            test_add_part(world, NUMBERED("blade", i),
                          BOX(1.6, 0.02, 0.12)
                                  AT(%.9g, 0, %.9g) TURNED_ABOUT_Y MOVING(%.9g, 0, %.9g) SPINNING(0, %g, 0) ", 'mass': 4",
                                                                          x, z, HALF_ANGLE(angle),
                                                                          spin * z, -spin * x,
                                                                          spin);
            test_join(world, NUMBERED("root", i), "hinge", "hub", NUMBERED("blade", i),
                      "'at': [%.9g, 0, %.9g], 'axis': [%.9g, 0, %.9g]", 0.2 * x, 0.2 * z, -z, x);
        }
        WATCH(world, 3) {
            assert_below(test_span(world, "root 0"), 0.003);
        }
        assert_vector_near(test_spin(world, "hub"), 0, spin, 0, 0.01 * spin);
        test_close(world);
    }
}

/* With its axis level, m·g·l / (I·ω) is the exact rate of steady precession. */
static void a_level_top_precesses_steadily(void **state) {
    (void)state;
    FOR_VALUES (spin, 60, 150, 320) {
        test_case("%g rad/s", spin);
        double rate = GRAVITY * 0.1 / (0.15 * 0.15 / 2 * spin);
        test_world *world = test_begin(NULL);
        test_add_part(world, "top",
                      CYLINDER(0.15, 0.03) AT(0.1, 0, 0) MOVING(0, 0, %.9g) SPINNING(%g, %.9g, 0) ", 'rotation': [0, 0, -1, 1]",
                                               -0.1 * rate, spin, rate);
        test_join(world, NULL, "ball", NULL, "top", "'at': [0, 0, 0]");
        test_run(world, 2);
        dvec3 axis = test_direction(world, "top", Y_AXIS);
        assert_vector_near(axis, cos(2 * rate), 0, -sin(2 * rate), 0.03 * 2 * rate);
        assert_near(dvec3_dot(test_spin(world, "top"), axis), spin, 0.01 * spin);
        test_close(world);
    }
}

/* A puck at 0.2 m needs ω²·r / g of friction, and has 0.8. */
static void a_puck_rides_a_turntable_while_its_friction_suffices(void **state) {
    (void)state;
    FOR_VALUES (share, 0.3, 0.85, 1.2) {
        test_case("%g of its friction", share);
        double spin = sqrt(share * 0.8 * GRAVITY / 0.2);
        test_world *world = test_begin(NULL);
        test_add_part(world, "table",
                      CYLINDER(0.6, 0.04) AT(0, -0.02, 0) SPINNING(0, %.9g, 0) ", 'motion': 'kinematic', 'friction': 0.8", spin);
        test_add_part(world, "puck",
                      BOX(0.06, 0.02, 0.06) AT(0.2, 0.01, 0) MOVING(0, 0, %.9g) SPINNING(0, %.9g, 0) ", 'friction': 0.8", -0.2 * spin, spin);
        test_run(world, 4);
        double slip = distance_between(test_position(world, "puck"),
                                       test_direction(world, "table", (dvec3){0.2, 0.01, 0}));
        if (share < 1)
            assert_below(slip, 0.005);
        else
            assert_above(slip, 0.4);
        test_close(world);
    }
}

static void a_brick_goes_round_with_the_wall_of_a_drum(void **state) {
    (void)state;
    enum { STAVES = 10 };
    FOR_VALUES (spin, 12, 35, 60) {
        test_case("%g rad/s", spin);
        test_world *world = test_begin(NULL);
        for (int i = 0; i < STAVES; i++) {
            double angle = 2 * M_PI * i / STAVES;
            test_add_part(world, NUMBERED("stave", i),
                          BOX(0.03, 0.22, 0.3) AT(%.9g, %.9g, 0) TURNED_ABOUT_Z, 0.335 * cos(angle),
                                                  0.335 * sin(angle), HALF_ANGLE(angle));
            if (i)
                test_join(world, NULL, "attach", "stave 0", NUMBERED("stave", i), NULL);
        }
        test_join(world, NULL, "motor", NULL, "stave 0",
                  "'at': [0, 0, 0], 'axis': [0, 0, 1], 'speed': %g", spin);
        test_add_part(world, "brick",
                      BOX(0.04, 0.1, 0.08)
                              AT(0.3, 0, 0) MOVING(0, %g, 0) SPINNING(0, 0, %g), 0.3 * spin, spin);
        WATCH(world, 2) {
            assert_below(distance_between(test_position(world, "brick"),
                                          test_direction(world, "stave 0", (dvec3){0.3, 0, 0})),
                         0.003 * 0.3 * spin * 2); /* of its path */
        }
        test_close(world);
    }
}

#define MODULE 0.02          /* m of pitch diameter for each tooth */
#define PRESSURE_ANGLE 0.349 /* rad: 20 degrees */

static double involute(double angle) {
    return tan(angle) - angle;
}

/* A spur gear about z, with a tooth at the angle `phase`. Its teeth are thinned by a tenth. */
static void add_spur_gear(test_world *world, const char *name, int teeth, double x, double phase) {
    double pitch = MODULE * teeth / 2, base = pitch * cos(PRESSURE_ANGLE);
    byte_buffer points = {0};
    for (int i = 0; i < 24; i++) {
        int level = i / 4;
        double radius = pitch + MODULE * (0.45 * level - 1.25);
        double half = 0.9 * M_PI / (2 * teeth) + involute(PRESSURE_ANGLE) -
                      involute(acos(fmin(1, base / radius)));
        test_append(&points, "%s[%.9g, %.9g, %g]", i ? ", " : "", radius * cos(half),
                    radius * sin(i & 1 ? half : -half), i & 2 ? 0.04 : -0.04);
    }
    test_add_part(world, name, CYLINDER(%g, 0.08) LYING AT(%g, 0, 0), pitch - 1.25 * MODULE, x);
    for (int i = 0; i < teeth; i++) {
        test_add_part(world, NUMBERED(name, i),
                      "'shape': {'type': 'hull', 'points': [%s]}" AT(%g, 0, 0) TURNED_ABOUT_Z ", 'friction': 0.05", buffer_text(&points), x,
                          HALF_ANGLE(phase + 2 * M_PI * i / teeth));
        test_join(world, NULL, "attach", name, NUMBERED(name, i), NULL);
    }
    buffer_release(&points);
}

static void meshing_teeth_keep_their_ratio_at_speed(void **state) {
    (void)state;
    FOR_VALUES (spin, 4, 28) {
        test_case("%g rad/s", spin);
        test_world *world = test_begin(NULL);
        add_spur_gear(world, "pinion", 18, 0, 0);
        add_spur_gear(world, "wheel", 30, MODULE * (18 + 30) / 2, M_PI + M_PI / 30);
        test_join(world, "in", "hinge", NULL, "pinion",
                  "'axis': [0, 0, 1], 'motor': {'speed': %g, 'max_force': 60}", spin);
        test_join(world, "out", "hinge", NULL, "wheel",
                  "'axis': [0, 0, 1], 'motor': {'speed': 0, 'max_force': 12}");
        test_run(world, 0.5);
        double halfway = test_coordinate(world, "in");
        WATCH(world, 0.5) {
            assert_near(test_coordinate(world, "out"), -0.6 * test_coordinate(world, "in"), 0.02);
        }
        assert_near(test_coordinate(world, "in") - halfway, 0.5 * spin, 0.01 * spin);
        test_close(world);
    }
}

/* A ring of 1.5 m radius about z that faces inward, with the middle of a facet at its bottom. */
static void add_loop(test_world *world, int facets) {
    byte_buffer vertices = {0}, triangles = {0};
    for (int i = 0; i < facets; i++) {
        double angle = 2 * M_PI * (i - 0.5) / facets, radius = 1.5 / cos(M_PI / facets);
        double x = radius * sin(angle), y = -radius * cos(angle);
        int here = 2 * i, next = 2 * ((i + 1) % facets);
        test_append(&vertices, "%s[%.9g, %.9g, -1], [%.9g, %.9g, 1]", i ? ", " : "", x, y, x, y);
        test_append(&triangles, "%s[%d, %d, %d], [%d, %d, %d]", i ? ", " : "", here, here + 1, next,
                    next, here + 1, next + 1);
    }
    test_add_part(world, NULL,
                  "'shape': {'type': 'mesh', 'vertices': [%s], 'triangles': [%s]}" TERRAIN,
                  buffer_text(&vertices), buffer_text(&triangles));
    buffer_release(&vertices);
    buffer_release(&triangles);
}

/* Each corner keeps the cosine of its angle, which over a distance s is exp(-s·corner / 2r). */
static void a_ball_slides_round_a_loop_and_loses_only_at_its_corners(void **state) {
    (void)state;
    enum { FACETS = 500 };
    FOR_VALUES (speed, 6, 30) {
        test_case("%g m/s", speed);
        test_world *world = test_begin(WEIGHTLESS);
        add_loop(world, FACETS);
        test_add_part(world, "ball",
                      SPHERE(0.1) AT(0, -1.4, 0.3) MOVING(%g, 0, 0) ", 'friction': 0", speed);
        test_run(world, 0.1); /* the curve is learnt from the first step, which goes in */
        WATCH(world, 9 / speed - 0.1) {
            dvec3 at = test_position(world, "ball");
            assert_near(hypot(at.x, at.y), 1.4, 0.007);
        }
        double kept = exp(-9 * (2 * M_PI / FACETS) / (2 * 1.4));
        assert_near(test_top_speed(world), kept * speed, 0.08 * speed);
        test_close(world);
    }
}

/* For each kilogram of a disc of 0.25 m radius and 2 cm thickness. */
static double disc_energy(const test_world *world) {
    dvec3 velocity = test_velocity(world, "disc"), spin = test_spin(world, "disc");
    double axial = dvec3_dot(spin, test_direction(world, "disc", Y_AXIS));
    double about_axis = 0.25 * 0.25 / 2, across = about_axis / 2 + 0.02 * 0.02 / 12;
    return GRAVITY * test_position(world, "disc").y +
           (dvec3_dot(velocity, velocity) + across * dvec3_dot(spin, spin) +
            (about_axis - across) * axial * axial) /
               2;
}

static void a_leaning_disc_rolls_on_with_the_energy_that_it_had(void **state) {
    (void)state;
    const double lean = 0.08;
    FOR_VALUES (speed, 3, 8, 15) {
        test_case("%g m/s", speed);
        test_world *world = test_begin_on_ground(NULL);
        test_add_part(world, "disc",
                      CYLINDER(0.25, 0.02) AT(0, %.9g, 0) MOVING(%g, 0, 0) SPINNING(0, %.9g, %.9g) ", 'rotation': [%.9g, 0, 0, %.9g]",
                          0.25 * cos(lean) + 0.01 * sin(lean), speed, speed / 0.25 * sin(lean),
                          -speed / 0.25 * cos(lean), HALF_ANGLE(M_PI / 2 + lean));
        double at_first = disc_energy(world);
        WATCH(world, 12) {
            assert_below(disc_energy(world), 1.005 * at_first);
        }
        assert_above(disc_energy(world), 0.95 * at_first);
        test_close(world);
    }
}

static void a_brake_or_a_servo_holds_its_place_on_a_rotor(void **state) {
    (void)state;
    static const char *const holds[] = {"'speed': 0, 'max_force': 1e5", "'position': 0"};
    for (size_t i = 0; i < COUNT(holds); i++) {
        FOR_VALUES (spin, 0.5, 1, 2, 4, 10, 40, 150) {
            test_case("%s at %g rad/s", holds[i], spin);
            test_world *world = test_begin(WEIGHTLESS);
            test_add_part(world, "rotor",
                          CYLINDER(0.5, 0.1) SPINNING(0, %g, 0) ", 'mass': 50", spin);
            test_add_part(world, "weight",
                          CUBE(0.1) AT(0.4, 0.2, 0) MOVING(0, 0, %g) SPINNING(0, %g, 0) ", 'mass': 1", -0.4 * spin, spin);
            test_join(world, NULL, "hinge", NULL, "rotor", "'axis': [0, 1, 0]");
            test_join(world, "rail", "slider", "rotor", "weight",
                      "'axis': [1, 0, 0], 'motor': {%s}", holds[i]);
            test_run(world, 2);
            assert_near(test_coordinate(world, "rail"), 0, 2e-3);
            assert_near(test_spin(world, "rotor").y, spin, 0.01 * spin);
            test_close(world);
        }
    }
}

/* The rod is light, so its tension would shake it far faster than the crank turns. */
static void an_engine_coasts_on_its_flywheel(void **state) {
    (void)state;
    FOR_VALUES (spin, 20, 90, 130, 200, 300) {
        test_case("%g rad/s", spin);
        test_world *world = test_begin(WEIGHTLESS);
        test_add_part(world, "flywheel",
                      CYLINDER(0.2, 0.05) LYING SPINNING(0, 0, %g) INTANGIBLE ", 'mass': 10", spin);
        test_add_part(world, "rod",
                      BOX(0.3, 0.02, 0.02) AT(0.25, 0, 0) MOVING(0, %g, 0) SPINNING(0, 0, %g) ", 'mass': 0.1", 0.05 * spin, -spin / 3);
        test_add_part(world, "piston", CUBE(0.05) AT(0.4, 0, 0) ", 'mass': 2");
        test_join(world, NULL, "hinge", NULL, "flywheel", "'axis': [0, 0, 1]");
        test_join(world, NULL, "hinge", "flywheel", "rod", "'at': [0.1, 0, 0], 'axis': [0, 0, 1]");
        test_join(world, NULL, "hinge", "rod", "piston", "'axis': [0, 0, 1]");
        test_join(world, NULL, "slider", NULL, "piston", "'axis': [1, 0, 0]");
        double at_first = test_counter(world, "total energy");
        test_run(world, 2);
        assert_near(test_counter(world, "total energy"), at_first, 0.04 * at_first);
        test_close(world);
    }
}

static void a_heavy_ball_whirls_on_a_light_chain_of_any_length(void **state) {
    (void)state;
    const double spin = 20;
    FOR_VALUES (count, 3, 10, 30) {
        test_case("%g links", count);
        test_world *world = test_begin(WEIGHTLESS);
        double length = 2 / count;
        for (int i = 0; i < count; i++) {
            double x = (i + 0.5) * length;
            test_add_part(world, NUMBERED("link", i),
                          BOX(%.9g, 0.02, 0.02) AT(%.9g, 0, 0) MOVING(0, 0, %.9g) SPINNING(0, %g, 0) INTANGIBLE ", 'mass': %g", length, x,
                                                   -spin * x, spin, 0.2 / count);
            test_join(world, NULL, "ball", i ? NUMBERED("link", i - 1) : NULL, NUMBERED("link", i),
                      "'at': [%.9g, 0, 0]", i * length);
        }
        test_add_part(world, "ball",
                      SPHERE(0.1) AT(2, 0, 0) MOVING(0, 0, %g) ", 'mass': 10", -2 * spin);
        test_join(world, NULL, "ball", NUMBERED("link", (int)count - 1), "ball", NULL);
        test_run(world, 1);
        assert_near(dvec3_length(test_position(world, "ball")), 2, 1e-3);
        assert_near(dvec3_length(test_velocity(world, "ball")), 2 * spin, 0.2);
        test_close(world);
    }
}

static void a_hinge_counts_the_turns_of_a_fast_flywheel(void **state) {
    (void)state;
    FOR_VALUES (spin, 100, 290, 500, 800, 1500, 3000) {
        test_case("%g rad/s", spin);
        test_world *world = test_begin(WEIGHTLESS);
        test_add_part(world, "wheel", CYLINDER(0.2, 0.05) SPINNING(0, %g, 0), spin);
        test_join(world, "axle", "hinge", NULL, "wheel", NULL);
        test_run(world, 1);
        assert_near(test_coordinate(world, "axle"), spin, 0.005 * spin);
        test_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_tricycle_coasts_on_fast_wheels),
        WORLD_TEST(a_free_rotor_of_hinged_blades_keeps_its_speed),
        WORLD_TEST(a_level_top_precesses_steadily),
        WORLD_TEST(a_puck_rides_a_turntable_while_its_friction_suffices),
        WORLD_TEST(a_brick_goes_round_with_the_wall_of_a_drum),
        WORLD_TEST(meshing_teeth_keep_their_ratio_at_speed),
        WORLD_TEST(a_ball_slides_round_a_loop_and_loses_only_at_its_corners),
        WORLD_TEST(a_leaning_disc_rolls_on_with_the_energy_that_it_had),
        WORLD_TEST(a_brake_or_a_servo_holds_its_place_on_a_rotor),
        WORLD_TEST(an_engine_coasts_on_its_flywheel),
        WORLD_TEST(a_heavy_ball_whirls_on_a_light_chain_of_any_length),
        WORLD_TEST(a_hinge_counts_the_turns_of_a_fast_flywheel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
