/* Springs, bungees and magnets. */
#include "solids.h"

static void a_spring_swings_two_masses_at_its_frequency(void **state) {
    (void)state;
    const double frequency = sqrt(30 / 0.75);
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "a", SPHERE(0.1) ", 'mass': 1");
    test_add_part(world, "b", POINT AT(2.4, 0, 0) ", 'mass': 3");
    test_join(world, "spring", "spring", "a", "b", "'length': 2, 'stiffness': 30");
    for (int sample = 1; sample <= 19; sample++) {
        double time = 0.25 * sample;
        test_run(world, 0.25);
        assert_near(test_span(world, "spring"), 2 + 0.4 * cos(frequency * time), 0.015);
    }
    assert_vector_near(test_momentum(world), 0, 0, 0, 1e-4);
    test_close(world);
}

static void damping_shrinks_each_swing(void **state) {
    (void)state;
    const double decay = 2.0 / (2 * 2), frequency = sqrt(40 / 2.0 - decay * decay);
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "bob", SPHERE(0.1) AT(3, 0, 0) MOVING(2, 0, 0) ", 'mass': 2");
    test_join(world, NULL, "spring", NULL, "bob",
              "'at_a': [0, 0, 0], 'stiffness': 40, 'damping': 2");
    for (int sample = 1; sample <= 13; sample++) {
        double time = 0.3 * sample;
        test_run(world, 0.3);
        assert_near(test_position(world, "bob").x,
                    3 + 2 / frequency * exp(-decay * time) * sin(frequency * time), 0.01);
    }
    test_close(world);
}

static void any_stiffness_is_stable_and_sags_by_hooke(void **state) {
    (void)state;
    static const char *const types[] = {"spring", "bungee"};
    for (size_t i = 0; i < COUNT(types); i++) {
        FOR_VALUES (stiffness, 100, 1e4, 1e6, 1e8, 1e10, 1e12, 1e14) {
            test_case("a %s of %g N/m", types[i], stiffness);
            test_world *world = test_begin(SLEEPLESS);
            test_add_part(world, "bob", CUBE(0.2) AT(0, -1.1, 0) ", 'mass': 2");
            test_join(world, "link", types[i], NULL, "bob",
                      "'at_a': [0, 0, 0], 'at_b': [0, -1, 0], 'stiffness': %g, 'damping': 20",
                      stiffness);
            test_run(world, 3);
            assert_near(test_span(world, "link"), 1 + 2 * GRAVITY / stiffness, 2e-4);
            if (stiffness <= 1e6) /* beyond, the stretch is lost in rounding */
                assert_near(test_constraint(world, "link").force, 2 * GRAVITY, 0.1);
            test_close(world);
        }
    }
}

static void an_anchor_off_centre_gives_torque(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "cube", CUBE(1) ", 'mass': 6");
    test_join(world, NULL, "spring", NULL, "cube",
              "'at_a': [0.5, 100, 0], 'at_b': [0.5, 0, 0], 'length': 0, 'stiffness': 0.03");
    test_run(world, 0.2);
    assert_near(test_velocity(world, "cube").y, 0.2 * 3 / 6, 1e-3);
    assert_near(test_spin(world, "cube").z, 0.2 * 3 * 0.5, 1e-3);
    test_close(world);
}

static void a_bungee_pulls_but_never_pushes(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "bob", POINT AT(3, 0, 0) ", 'mass': 2");
    test_join(world, "cord", "bungee", NULL, "bob",
              "'at_a': [0, 0, 0], 'length': 2.5, 'stiffness': 32");
    test_run(world, 1);
    assert_near(test_velocity(world, "bob").x, -0.5 * 4, 0.02);
    test_set(world, CAIRN_CONSTRAINT, "cord", "'damping': 100");
    test_run(world, 0.3);
    assert_near(test_velocity(world, "bob").x, -0.5 * 4, 0.02);
    assert_near(test_constraint(world, "cord").force, 0, 0);
    test_close(world);
}

static void a_magnet_holds_an_orbit(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "moon", SPHERE(0.1) AT(2, 0, 0) MOVING(0, 2, 0) ", 'mass': 3");
    test_join(world, NULL, "magnet", NULL, "moon", "'at_a': [0, 0, 0], 'strength': 24");
    test_run(world, 10);
    assert_vector_near(test_position(world, "moon"), 2 * cos(10), 2 * sin(10), 0, 0.03);
    test_close(world);
}

static void magnets_that_meet_rest_against_each_other(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "a", CUBE(0.2));
    test_add_part(world, "b", CUBE(0.2) AT(1, 0, 0));
    test_join(world, "pull", "magnet", "a", "b", "'strength': 4");
    test_run(world, 4);
    assert_near(test_span(world, "pull"), 0.2, 2e-3);
    assert_below(test_top_speed(world), 0.01);
    test_set(world, CAIRN_CONSTRAINT, "pull", "'strength': -4");
    test_run(world, 1);
    assert_above(test_span(world, "pull"), 2);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_spring_swings_two_masses_at_its_frequency),
                                       WORLD_TEST(damping_shrinks_each_swing),
                                       WORLD_TEST(any_stiffness_is_stable_and_sags_by_hooke),
                                       WORLD_TEST(an_anchor_off_centre_gives_torque),
                                       WORLD_TEST(a_bungee_pulls_but_never_pushes),
                                       WORLD_TEST(a_magnet_holds_an_orbit),
                                       WORLD_TEST(magnets_that_meet_rest_against_each_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
