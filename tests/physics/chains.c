/* Chains, bridges and cloth, under loads a thousand times their links. */
#include "solids.h"

#include <string.h>

enum { LINKS = 12 };

/* Half-metre links of 1 kg hang from the origin. The last is the load, and it is swinging. */
static test_world *open_chain(const char *type, const char *shape) {
    bool spans = !strcmp(type, "rod") || !strcmp(type, "rope");
    test_world *world = test_begin(NULL);
    for (int i = 0; i < LINKS; i++) {
        bool is_load = i == LINKS - 1;
        test_name link = test_numbered("link", i), above = test_numbered("link", i - 1);
        test_add_part(
            world, link.text,
            "%s, 'mass': %d" AT(0, %g, 0) MOVING(%d, 0, 0),
                                                 is_load ? SPHERE(0.2) : shape, is_load ? 1000 : 1,
                                                                  -0.5 * (i + 1), is_load ? 4 : 0);
        if (spans)
            test_join(world, NULL, type, i ? above.text : NULL, link.text, "'at_a': [0, %g, 0]",
                      -0.5 * i);
        else
            test_join(world, NULL, type, i ? above.text : NULL, link.text,
                      "'at': [0, %g, 0], 'axis': [0, 0, 1]", i ? -0.25 - 0.5 * i : 0);
    }
    return world;
}

static void a_loaded_chain_swings_without_stretching(void **state) {
    (void)state;
    static const char *const chains[][2] = {
        {"ball", CAPSULE(0.05, 0.3)},
         {"hinge", BOX(0.1, 0.4, 0.1)}, {"rod", SPHERE(0.05)}, {"rod", POINT}, {"rope", POINT}};
    const double length = 0.5 * LINKS, rise = 4 * 4 / (2 * GRAVITY);
    for (size_t i = 0; i < COUNT(chains); i++) {
        test_case("%s, %s", chains[i][0], chains[i][1]);
        test_world *world = open_chain(chains[i][0], chains[i][1]);
        double late_peak = -length;
        for (int step = 0; step < 5 * RATE; step++) {
            test_step(world, 1);
            dvec3 load = test_position(world, NUMBERED("link", LINKS - 1));
            assert_below(dvec3_length(load), 1.005 * length);
            late_peak = step > 3 * RATE ? fmax(late_peak, load.y) : late_peak;
        }
        assert_near(late_peak + length, rise, 0.1 * rise);
        test_close(world);
    }
}

/* Lets go a level row of 1 kg particles with a load on its end, and gives its greatest stretch. */
static double stretch_of_row(const char *type, const char *members, double spacing, double load) {
    test_case("%s of %g m under %g kg", type, spacing, load);
    test_world *world = test_begin(NULL);
    for (int i = 0; i < LINKS; i++) {
        test_add_part(world, NUMBERED("link", i),
                      POINT AT(%g, 0, 0) ", 'mass': %g", spacing * (i + 1),
                               i == LINKS - 1 ? load : 1);
        test_join(world, NULL, type, i ? NUMBERED("link", i - 1) : NULL, NUMBERED("link", i),
                  "'at_a': [%g, 0, 0]%s", spacing * i, members);
    }
    double furthest = 0;
    for (int step = 0; step < 3 * RATE; step++) {
        test_step(world, 1);
        furthest = fmax(furthest, dvec3_length(test_position(world, NUMBERED("link", LINKS - 1))));
    }
    test_close(world);
    return furthest / (spacing * LINKS) - 1;
}

static void no_load_or_length_of_link_falls_between_the_solvers(void **state) {
    (void)state;
    FOR_VALUES (load, 1.6, 8, 40, 200, 1000) {
        assert_below(stretch_of_row("rod", "", 0.5, load), 0.012);
        assert_below(stretch_of_row("rope", "", 0.05, load), 0.012);
    }
}

static void stiff_springs_in_a_row_hold_like_rods(void **state) {
    (void)state;
    assert_below(stretch_of_row("spring", ", 'stiffness': 1e9", 0.3, 1000), 0.01);
}

static void a_cable_of_particles_bears_a_load_at_its_middle(void **state) {
    (void)state;
    enum { SPANS = 10 };
    test_world *world = test_begin(SLEEPLESS);
    for (int i = 0; i <= SPANS; i++) {
        test_add_part(world, NUMBERED("knot", i),
                      POINT AT(%g, %g, 0) ", 'mass': %d, 'motion': '%s', 'linear_damping': 1",
                               0.8 * i, 0.6 * fabs(i - SPANS / 2.0), i == SPANS / 2 ? 1000 : 1,
                               i % SPANS ? "dynamic" : "static");
        if (i)
            test_join(world, NUMBERED("span", i), "rope", NUMBERED("knot", i - 1),
                      NUMBERED("knot", i), NULL);
    }
    test_run(world, 4);
    assert_vector_near(test_position(world, "knot 5"), 4, 0, 0, 0.01);
    assert_near(test_constraint(world, "span 5").force, 1000 * GRAVITY / (2 * 0.6), 100);
    test_close(world);
}

static void a_cloth_hangs_from_its_edge_and_drapes_a_ball(void **state) {
    (void)state;
    enum { SIDE = 10 };
    test_world *world = test_begin(NULL);
    test_add_part(world, "ball", SPHERE(0.5) TERRAIN AT(0.9, -0.6, 0.6));
    for (int i = 0; i < SIDE * SIDE; i++) {
        test_add_part(world, NUMBERED("knot", i),
                      POINT AT(%g, 0, %g) ", 'mass': 0.05, 'linear_damping': 2, 'motion': '%s'",
                               0.2 * (i % SIDE), 0.02 * (i - i % SIDE),
                               i < SIDE ? "static" : "dynamic");
        if (i % SIDE && i > SIDE)
            test_join(world, NULL, "rope", NUMBERED("knot", i - 1), NUMBERED("knot", i), NULL);
        if (i >= SIDE)
            test_join(world, NUMBERED("warp", i), "rod", NUMBERED("knot", i - SIDE),
                      NUMBERED("knot", i), NULL);
    }
    test_run(world, 4);
    for (int i = SIDE; i < SIDE * SIDE; i++) {
        assert_near(test_span(world, NUMBERED("warp", i)), 0.2, 2e-3);
        assert_above(distance_between(test_position(world, NUMBERED("knot", i)),
                                      test_position(world, "ball")),
                     0.495);
    }
    assert_below(test_position(world, "knot 95").y, -0.8);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_loaded_chain_swings_without_stretching),
        WORLD_TEST(no_load_or_length_of_link_falls_between_the_solvers),
        WORLD_TEST(stiff_springs_in_a_row_hold_like_rods),
        WORLD_TEST(a_cable_of_particles_bears_a_load_at_its_middle),
        WORLD_TEST(a_cloth_hangs_from_its_edge_and_drapes_a_ball)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
