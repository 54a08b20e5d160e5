/* Hits, with and without restitution. */
#include "solids.h"

static void every_shape_rebounds_to_the_square_of_its_restitution(void **state) {
    (void)state;
    for (solid kind = 0; kind < SOLID_WEDGE; kind++) {
        FOR_VALUES (drop, 1.5, 2.6, 3.7, 4.8) {
            test_case("%s from %g m", solid_names[kind], drop);
            test_world *world = test_begin_on_ground(NULL);
            test_add_part(world, "it",
                          "%s, 'restitution': 0.7" AT(0, %g, 0), SOLID(kind, 0.4), drop + 0.2);
            assert_near(test_next_peak(world, "it") - 0.2, 0.49 * drop, 0.03 * drop);
            assert_below(dvec3_length(test_spin(world, "it")), 0.1);
            test_close(world);
        }
    }
}

static void a_pair_takes_the_larger_restitution(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(WEIGHTLESS);
    test_set(world, CAIRN_PART, "ground", "'restitution': 0.75");
    test_add_part(world, "ball", SPHERE(0.1) AT(0, 1, 0) MOVING(0, -4, 0) ", 'restitution': 0.25");
    test_run(world, 0.5);
    assert_vector_near(test_velocity(world, "ball"), 0, 3, 0, 0.01);
    test_close(world);
}

/* The heights put the hit at every moment of a step. */
static void a_level_landing_goes_nowhere(void **state) {
    (void)state;
    for (solid kind = 0; kind < SOLID_WEDGE; kind++) {
        FOR_VALUES (restitution, 0, 0.7) {
            for (int i = 0; i < 10; i++) {
                test_case("%s with restitution %g, drop %d", solid_names[kind], restitution, i);
                test_world *world = test_begin_on_ground(NULL);
                test_add_part(world, "it",
                              "%s, 'restitution': %g" AT(0, %g, 0), SOLID(kind, 0.4), restitution,
                                                         1.7 + 0.01 * i);
                test_run(world, 0.9);
                dvec3 end = test_position(world, "it");
                assert_vector_near(end, 0, end.y, 0, 0.002);
                test_close(world);
            }
        }
    }
}

static void a_dropped_pile_lands_in_one_piece(void **state) {
    (void)state;
    for (int count = 2; count <= 6; count++) {
        for (int drop = 0; drop < 12; drop++) {
            test_case("%d boxes, drop %d", count, drop);
            test_world *world = test_begin_on_ground(NULL);
            for (int i = 0; i < count; i++)
                test_add_part(world, NUMBERED("box", i),
                              CUBE(0.5) AT(0, %g, 0), 2 + 0.009 * drop + 0.5 * i);
            test_run(world, 2);
            assert_vector_near(test_position(world, NUMBERED("box", count - 1)), 0,
                               0.5 * count - 0.25, 0, 0.05);
            test_close(world);
        }
    }
}

static void a_perfect_ball_neither_gains_nor_loses(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "ball", SPHERE(0.1) AT(0, 1.4, 0) ", 'restitution': 1");
    for (int bounce = 0; bounce < 20; bounce++)
        assert_near(test_next_peak(world, "ball"), 1.4, 0.05);
    test_close(world);
}

static void bounces_fade_at_low_speed(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "ball", SPHERE(0.1) AT(0, 0.6, 0) ", 'restitution': 0.8");
    test_run(world, 5);
    assert_true(test_is_asleep(world, "ball"));
    assert_near(test_position(world, "ball").y, 0.1, 1e-3);
    test_close(world);
}

static void head_on_hits_follow_newton(void **state) {
    (void)state;
    static const double masses[] = {0.002, 1, 2, 2000};
    for (size_t i = 0; i < COUNT(masses); i++) {
        FOR_VALUES (restitution, 0, 0.5, 1) {
            test_case("2 kg on %g kg, restitution %g", masses[i], restitution);
            test_world *world = test_begin(WEIGHTLESS);
            test_add_part(world, "cue",
                          SPHERE(0.3) AT(-2, 0, 0) MOVING(5, 0, 0) ", 'mass': 2, 'restitution': %g",
                                                          restitution);
            test_add_part(world, "target", CUBE(0.5) ", 'mass': %g", masses[i]);
            test_run(world, 1);
            double shared = 5 * 2 / (2 + masses[i]);
            assert_vector_near(test_velocity(world, "target"), shared * (1 + restitution), 0, 0,
                               0.03);
            assert_vector_near(test_momentum(world), 10, 0, 0, 1e-3);
            test_close(world);
        }
    }
}

static void a_hit_off_centre_spins_a_bar(void **state) {
    (void)state;
    const double inertia = 3 * (2 * 2 + 0.1 * 0.1) / 12, lever = 0.8;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "bar", BOX(0.1, 2, 0.1) ", 'mass': 3, 'friction': 0");
    test_add_part(world, "ball",
                  SPHERE(0.05) AT(-1, 0.8, 0) MOVING(3, 0, 0) ", 'mass': 1, 'restitution': 1");
    test_run(world, 0.5);
    double impulse = 2 * 3 / (1 + 1.0 / 3 + lever * lever / inertia);
    assert_near(test_velocity(world, "bar").x, impulse / 3, 0.02);
    assert_near(test_spin(world, "bar").z, -impulse * lever / inertia, 0.05);
    test_close(world);
}

static void parts_that_start_in_each_other_ease_apart(void **state) {
    (void)state;
    for (solid a = 0; a < SOLID_COUNT; a++) {
        for (solid b = a; b < SOLID_COUNT; b++) {
            test_case("%s in %s", solid_names[a], solid_names[b]);
            test_world *world = test_begin(WEIGHTLESS);
            test_add_part(world, "a", "%s, 'restitution': 1", SOLID(a, 1));
            test_add_part(world, "b", "%s" AT(0.1, 0.05, 0), SOLID(b, 1));
            test_run(world, 2);
            assert_below(test_top_speed(world), 0.12);
            assert_above(distance_between(test_position(world, "a"), test_position(world, "b")),
                         0.24);
            test_close(world);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_shape_rebounds_to_the_square_of_its_restitution),
        WORLD_TEST(a_pair_takes_the_larger_restitution),
        WORLD_TEST(a_level_landing_goes_nowhere),
        WORLD_TEST(a_dropped_pile_lands_in_one_piece),
        WORLD_TEST(a_perfect_ball_neither_gains_nor_loses),
        WORLD_TEST(bounces_fade_at_low_speed),
        WORLD_TEST(head_on_hits_follow_newton),
        WORLD_TEST(a_hit_off_centre_spins_a_bar),
        WORLD_TEST(parts_that_start_in_each_other_ease_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
