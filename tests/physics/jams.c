/* A hard constraint that drives against a joint. Forces within a weightless machine that starts at
 * rest can give it no momentum, and once it has stalled nothing moves. */
#include "watch.h"

/* Balls of 0.2 m radius: "frame" and "post", of 15 kg each, at the origin, and "mover", of 2 kg, at
 * x = 1. A tie from the post closes a loop within one tree, or one through a servo if it is loose.
 */
static test_world *open_machine(bool is_loose) {
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "frame", SPHERE(0.2) INTANGIBLE ", 'mass': 15");
    test_add_part(world, "post", SPHERE(0.2) INTANGIBLE ", 'mass': 15");
    test_add_part(world, "mover", SPHERE(0.2) AT(1, 0, 0) ", 'mass': 2");
    if (is_loose)
        test_join(world, NULL, "hinge", "frame", "post", "'motor': {'position': 0}");
    else
        test_join(world, NULL, "attach", "frame", "post", NULL);
    return world;
}

static dvec3 angular_momentum(const test_world *world, const char *part) {
    dvec3 orbit = dvec3_cross(test_position(world, part), test_velocity(world, part));
    return dvec3_scale(dvec3_add_scaled(orbit, test_spin(world, part), 0.4 * 0.2 * 0.2),
                       test_part(world, part).mass);
}

/* The tolerances are shares of what the mover has at `speed`, in m/s, on a lever of 1 m. */
static void expect_stall(test_world *world, double speed, double seconds_to_jam) {
    WATCH(world, seconds_to_jam + 2) {
        assert_vector_near(test_momentum(world), 0, 0, 0, 0.001 * 2 * speed);
        dvec3 angular =
            dvec3_add(angular_momentum(world, "frame"), angular_momentum(world, "post"));
        angular = dvec3_add(angular, angular_momentum(world, "mover"));
        assert_vector_near(angular, 0, 0, 0, 0.01 * 2 * speed);
        assert_below(test_top_speed(world), 2 * speed);
    }
    dvec3 base = dvec3_add(test_position(world, "frame"), test_position(world, "post"));
    dvec3 moment = dvec3_add_scaled(dvec3_scale(base, 15), test_position(world, "mover"), 2);
    assert_vector_near(dvec3_scale(moment, 1.0 / 32), 2.0 / 32, 0, 0, 0.001);
    assert_below(distance_between(test_position(world, "frame"), test_position(world, "post")),
                 0.03);
    assert_near(test_span(world, "tie"), test_constraint(world, "tie").length, 0.01);
    assert_below(test_top_speed(world), 0.05 * speed);
    assert_true(test_constraint(world, "drive").flags & CAIRN_CONSTRAINT_STALLED);
}

static void a_hard_piston_stalls_against_a_slanting_rod(void **state) {
    (void)state;
    FOR_VALUES (loose, 0, 1) {
        FOR_VALUES (speed, 0.03, 0.4, 2) {
            test_case("%g m/s, loose: %g", speed, loose);
            test_world *world = open_machine(loose != 0);
            test_join(world, "drive", "piston", "frame", "mover", "'axis': [1, 0, 0], 'speed': %g",
                      speed);
            test_join(world, "tie", "rod", "post", "mover",
                      "'at_a': [0, 0.2, 0], 'at_b': [1, 0, 0.1]");
            expect_stall(world, speed, 0);
            test_close(world);
        }
    }
}

/* The crank is 0.5 m long, and its tether goes taut after a quarter of a turn. */
static void a_hard_crank_stalls_at_the_end_of_its_tether(void **state) {
    (void)state;
    FOR_VALUES (loose, 0, 1) {
        FOR_VALUES (spin, 0.7, 5) {
            test_case("%g rad/s, loose: %g", spin, loose);
            test_world *world = open_machine(loose != 0);
            test_join(world, "drive", "motor", "frame", "mover",
                      "'at': [0.5, 0, 0], 'axis': [0, 0, 1], 'speed': %g", spin);
            test_join(world, "tie", "rope", "post", "mover", "'at_a': [1.5, 0, 0], 'length': %.9g",
                      hypot(1, 0.5));
            expect_stall(world, 0.5 * spin, M_PI / 2 / spin);
            test_close(world);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_hard_piston_stalls_against_a_slanting_rod),
                                       WORLD_TEST(a_hard_crank_stalls_at_the_end_of_its_tether)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
