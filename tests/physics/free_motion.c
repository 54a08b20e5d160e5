/* Bodies that touch nothing. */
#include "solids.h"

static void a_throw_follows_a_parabola_at_any_rate(void **state) {
    (void)state;
    for (int rate = 30; rate <= 480; rate *= 4) {
        test_case("%d steps a second", rate);
        test_world *world = test_begin("'rate': %d", rate);
        test_add_part(world, "stone", CUBE(0.2) MOVING(3, 12, 0));
        test_run(world, 2);
        assert_vector_near(test_velocity(world, "stone"), 3, 12 - 2 * GRAVITY, 0, 2e-3);
        assert_vector_near(test_position(world, "stone"), 6, 24 - 2 * GRAVITY, 0, 3.0 / rate);
        test_close(world);
    }
}

static void mass_follows_volume_and_density(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    for (solid kind = 0; kind < SOLID_COUNT; kind++) {
        test_add_part(world, solid_names[kind], "%s, 'density': 250", SOLID(kind, 2));
        assert_near(test_part(world, solid_names[kind]).mass, 2000 * solid_volume(kind), 0.02);
    }
    test_close(world);
}

static void an_impulse_gives_momentum_and_spin(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "drum", CYLINDER(0.5, 2) ", 'mass': 8" AT(1, 1, 1));
    test_apply(world, "{'op': 'impulse', 'part': 'drum', 'impulse': [0, 0, 4], 'at': [1.5, 1, 1]}");
    test_step(world, 1);
    assert_vector_near(test_velocity(world, "drum"), 0, 0, 0.5, 1e-6);
    assert_vector_near(test_spin(world, "drum"), 0, -2, 0, 1e-5);
    test_close(world);
}

static void a_push_lasts_one_step(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "cube", CUBE(1) ", 'mass': 6");
    test_apply(world,
               "{'op': 'push', 'part': 'cube', 'force': [360, 0, 0], 'torque': [0, 120, 0]}");
    test_step(world, 5);
    assert_vector_near(test_velocity(world, "cube"), 1, 0, 0, 1e-5);
    assert_vector_near(test_spin(world, "cube"), 0, 2, 0, 1e-5);
    test_close(world);
}

static void damping_is_exponential(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "ball",
                  SPHERE(1) MOVING(4, 0, 0) SPINNING(0, 4, 0) ", 'linear_damping': 0.5, 'angular_damping': 1");
    test_run(world, 2);
    assert_near(test_velocity(world, "ball").x, 4 * exp(-1), 0.005);
    assert_near(test_spin(world, "ball").y, 4 * exp(-2), 0.005);
    test_close(world);
}

/* Of the 1 by 2 by 3 m, 12 kg box "brick". */
static dvec3 angular_momentum(const test_world *world) {
    const dvec3 axes[3] = {X_AXIS, Y_AXIS, Z_AXIS};
    const double moments[3] = {13, 10, 5};
    dvec3 sum = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        dvec3 axis = test_direction(world, "brick", axes[i]);
        sum = dvec3_add_scaled(sum, axis, moments[i] * dvec3_dot(axis, test_spin(world, "brick")));
    }
    return sum;
}

static test_world *open_brick(dvec3 spin) {
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "brick",
                  BOX(1, 2, 3) ", 'mass': 12" SPINNING(%g, %g, %g), spin.x, spin.y, spin.z);
    return world;
}

static void a_tumble_keeps_its_momentum_and_energy(void **state) {
    (void)state;
    FOR_VALUES (rate, 0.5, 2, 8, 32) {
        test_case("%g rad/s", rate);
        test_world *world = open_brick(dvec3_scale((dvec3){0.5, 0.7, -0.5}, rate));
        dvec3 before = angular_momentum(world);
        double energy = dvec3_dot(before, test_spin(world, "brick"));
        test_run(world, 30);
        dvec3 after = angular_momentum(world);
        assert_below(distance_between(after, before), 0.005 * dvec3_length(before));
        assert_near(dvec3_dot(after, test_spin(world, "brick")), energy, 0.01 * energy);
        test_close(world);
    }
}

static void only_the_middle_axis_flips(void **state) {
    (void)state;
    const dvec3 axes[3] = {X_AXIS, Y_AXIS, Z_AXIS};
    for (int i = 0; i < 3; i++) {
        test_world *world = open_brick(dvec3_add_scaled((dvec3){0.02, 0.02, 0.02}, axes[i], 6));
        double least = 1;
        for (int step = 0; step < 8 * RATE; step++) {
            test_step(world, 1);
            least = fmin(least, dvec3_dot(test_direction(world, "brick", axes[i]), axes[i]));
        }
        assert_near(least, i == 1 ? -1 : 1, 0.01);
        test_close(world);
    }
}

static void a_wedge_turns_about_its_centre_of_mass(void **state) {
    (void)state;
    const dvec3 centre = {0, -0.5, -0.5};
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "wedge", "%s" SPINNING(2, 1, 0), SOLID(SOLID_WEDGE, 3));
    test_run(world, 1);
    assert_vector_near(
        dvec3_add(test_position(world, "wedge"), test_direction(world, "wedge", centre)), 0, -0.5,
        -0.5, 1e-5);
    assert_above(dvec3_length(test_position(world, "wedge")), 0.5);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_throw_follows_a_parabola_at_any_rate),
                                       WORLD_TEST(mass_follows_volume_and_density),
                                       WORLD_TEST(an_impulse_gives_momentum_and_spin),
                                       WORLD_TEST(a_push_lasts_one_step),
                                       WORLD_TEST(damping_is_exponential),
                                       WORLD_TEST(a_tumble_keeps_its_momentum_and_energy),
                                       WORLD_TEST(only_the_middle_axis_flips),
                                       WORLD_TEST(a_wedge_turns_about_its_centre_of_mass)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
