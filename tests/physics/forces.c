/* Drag, wind, wings, thrust and water. */
#include "solids.h"

static void drag_sets_a_terminal_speed_however_strong(void **state) {
    (void)state;
    FOR_VALUES (grip, 1, 100, 1e4, 1e6) {
        test_case("%g", grip);
        test_world *world = test_begin(SLEEPLESS);
        test_add_part(world, "linear", SPHERE(0.1) ", 'mass': 0.1");
        test_add_part(world, "quadratic", POINT AT(1, 0, 0) ", 'mass': 0.1");
        test_add_force(world, NULL, "'type': 'drag', 'part': 'linear', 'linear': %g", grip);
        test_add_force(world, NULL, "'type': 'drag', 'part': 'quadratic', 'quadratic': %g", grip);
        test_run(world, 2);
        assert_near(test_velocity(world, "linear").y * grip, -0.1 * GRAVITY, 2e-3);
        assert_near(test_velocity(world, "quadratic").y * sqrt(grip), -sqrt(0.1 * GRAVITY), 2e-3);
        test_close(world);
    }
}

static void drag_brings_a_part_to_the_speed_of_the_wind(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS ", 'wind': [6, 0, -8]");
    test_add_part(world, "leaf", CUBE(0.1) ", 'mass': 2");
    test_add_force(world, NULL, "'type': 'drag', 'part': 'leaf', 'quadratic': 0.1");
    test_run(world, 3);
    double share = 1 - 1 / (1 + 0.05 * 10 * 3);
    assert_vector_near(test_velocity(world, "leaf"), 6 * share, 0, -8 * share, 0.01);
    test_close(world);
}

static void a_light_parachute_slows_a_heavy_load(void **state) {
    (void)state;
    for (int lines = 1; lines <= 4; lines += 3) {
        test_case("%d lines", lines);
        test_world *world = test_begin(NULL);
        test_add_part(world, "canopy", BOX(3, 0.02, 3) AT(0, 5, 0) ", 'mass': 0.5");
        test_add_part(world, "load", SPHERE(0.3) ", 'mass': 80");
        for (int i = 0; i < lines; i++)
            test_join(world, NULL, "rope", "canopy", "load", "'at_a': [%g, 5, %g]",
                      (lines > 1) * cos(i * PI / 2), sin(i * PI / 2));
        test_add_force(world, NULL, "'type': 'drag', 'part': 'canopy', 'quadratic': 30");
        test_run(world, 5);
        assert_near(test_velocity(world, "load").y, -sqrt(80.5 * GRAVITY / 30), 0.01);
        test_close(world);
    }
}

static void thrust_turns_with_its_part_and_follows_its_throttle(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "rocket", CUBE(1) LYING ", 'mass': 6");
    test_add_force(world, "engine", "'type': 'thrust', 'part': 'rocket', 'force': [0, 12, 0]");
    test_run(world, 1);
    assert_vector_near(test_velocity(world, "rocket"), 0, 0, 2, 1e-4);
    test_set(world, CAIRN_FORCE, "engine", "'throttle': -0.5, 'at': [0.25, 0, 0]");
    test_run(world, 1);
    assert_vector_near(test_spin(world, "rocket"), 0, 1.5, 0, 1e-3);
    test_remove(world, CAIRN_FORCE, "engine");
    test_run(world, 1);
    assert_vector_near(test_spin(world, "rocket"), 0, 1.5, 0, 1e-3);
    test_close(world);
}

/* The force on a wing, too heavy to gain speed, that flies along x at 10 m/s. */
static dvec3 wing_force(const char *part, const char *aero) {
    test_world *world = test_begin(WEIGHTLESS ", " SLEEPLESS ", 'wind': [-10, 0, 0]");
    test_add_part(world, "wing", CUBE(1) ", 'mass': 1e6%s", part);
    test_add_force(world, NULL,
                   "'type': 'aero', 'part': 'wing', 'tensor': [-1, 0, 0, 3, 0, 0, 0, 0, -7]%s",
                   aero);
    test_run(world, 1);
    dvec3 force = test_momentum(world);
    test_close(world);
    return force;
}

#define FLAP ", 'tensor_high': [-2, 0, 0, 7, 0, 0, 0, 0, -7], 'control': "

static void a_tensor_is_by_rows_in_its_parts_axes_and_blends(void **state) {
    (void)state;
    assert_vector_near(wing_force("", ""), -10, 30, 0, 0.01);
    assert_vector_near(wing_force(LYING, ""), -10, 0, 30, 0.01);
    assert_vector_near(wing_force("", FLAP "0.5"), -15, 50, 0, 0.01);
    assert_vector_near(wing_force("", FLAP "-1"), -10, 30, 0, 0.01);
    assert_vector_near(wing_force("", ", 'fluid': 'water'"), 0, 0, 0, 0);
}

static void a_vane_turns_to_the_wind(void **state) {
    (void)state;
    test_world *world = test_begin("'wind': [3, 0, 4]");
    test_add_part(world, "vane", BOX(2, 0.1, 0.1) ", 'mass': 1");
    test_join(world, NULL, "hinge", NULL, "vane", NULL);
    test_add_force(
        world, NULL,
        "'type': 'aero', 'part': 'vane', 'at': [1, 0, 0], 'tensor': [0, 0, 0, 0, 0, 0, 0, 0, -5]");
    test_run(world, 4);
    assert_vector_near(test_direction(world, "vane", X_AXIS), 0.6, 0, 0.8, 0.01);
    test_close(world);
}

static void two_large_wings_share_a_light_load_evenly(void **state) {
    (void)state;
    test_world *world = test_begin(SLEEPLESS);
    test_add_part(world, "spar", BOX(0.2, 0.02, 2) ", 'mass': 0.1");
    for (int side = -1; side <= 1; side += 2)
        test_add_force(world, NULL,
                       "'type': 'aero', 'part': 'spar', 'at': [0, 0, %d], 'tensor': [0, 0, 0, 0, "
                       "-50, 0, 0, 0, 0]",
                       side);
    test_run(world, 5);
    assert_vector_near(test_velocity(world, "spar"), 0, -0.1 * GRAVITY / 100, 0, 1e-5);
    assert_vector_near(test_direction(world, "spar", Y_AXIS), 0, 1, 0, 1e-5);
    test_close(world);
}

static void under_water_every_shape_displaces_its_volume(void **state) {
    (void)state;
    for (solid kind = 0; kind < SOLID_COUNT; kind++) {
        test_case("%s", solid_names[kind]);
        test_world *world = test_begin(NULL);
        test_add_force(world, NULL, "'type': 'water', 'level': 50, 'density': 800, 'drag': 4");
        test_add_part(world, "it", "%s, 'mass': 100", SOLID(kind, 0.7));
        test_run(world, 3);
        double lift = GRAVITY * (800 * solid_volume(kind) * pow(0.7, 3) / 100 - 1);
        assert_vector_near(test_velocity(world, "it"), 0, lift / 4, 0, 2e-3);
        test_close(world);
    }
}

static void at_half_the_density_a_shape_floats_by_its_middle(void **state) {
    (void)state;
    for (solid kind = 0; kind < SOLID_WEDGE; kind++) {
        FOR_VALUES (size, 0.01, 1) {
            test_case("a %s of %g m", solid_names[kind], size);
            test_world *world = test_begin(NULL);
            test_add_force(world, NULL, "'type': 'water', 'level': 2, 'drag': 5");
            test_add_part(world, "it",
                          "%s, 'density': 500, 'rotation': [1, 2, 3, 4]" AT(0, %g, 0), SOLID(kind, size), 2 + size);
            test_run(world, 10);
            assert_near(test_position(world, "it").y, 2, 0.01 * size);
            test_close(world);
        }
    }
}

static void foam_that_bobs_faster_than_a_step_comes_to_rest(void **state) {
    (void)state;
    static const char *const shapes[] = {SPHERE(0.005), CUBE(0.01), BOX(0.5, 0.002, 0.5)};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        FOR_VALUES (density, 1, 20) {
            test_case("%s at %g kg/m³", shapes[i], density);
            test_world *world = test_begin(NULL);
            test_add_force(world, NULL, "'type': 'water', 'level': 0");
            test_add_part(world, "foam",
                          "%s, 'density': %g, 'rotation': [1, 2, 3, 30]" AT(0, 0.1, 0), shapes[i],
                                                                            density);
            test_run(world, 10);
            assert_near(test_position(world, "foam").y, 0, 0.01);
            assert_near(test_velocity(world, "foam").y, 0, 0.05);
            test_close(world);
        }
    }
}

/* How upright a pontoon ends, from a slight heel, with a weight at this height. */
static double uprightness_with_weight_at(double height) {
    test_world *world = test_begin(NULL);
    test_add_force(world, NULL, "'type': 'water', 'level': 0, 'drag': 3");
    test_add_part(world, "pontoon", BOX(6, 1, 2) ", 'mass': 3000");
    test_add_part(world, "weight", POINT AT(0, %g, 0) ", 'mass': 3000", height);
    test_join(world, NULL, "attach", "pontoon", "weight", NULL);
    test_apply(world,
               "{'op': 'impulse', 'part': 'pontoon', 'impulse': [0, 300, 0], 'at': [0, 0, 1]}");
    test_run(world, 25);
    double uprightness = test_direction(world, "pontoon", Y_AXIS).y;
    test_close(world);
    return uprightness;
}

static void a_boat_capsizes_only_with_its_centre_above_the_metacentre(void **state) {
    (void)state;
    const double metacentre = -0.25 + 2 * 2 / (12 * 0.5);
    assert_near(uprightness_with_weight_at(2 * 0.8 * metacentre), 1, 1e-3);
    assert_below(uprightness_with_weight_at(2 * 1.6 * metacentre), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(drag_sets_a_terminal_speed_however_strong),
        WORLD_TEST(drag_brings_a_part_to_the_speed_of_the_wind),
        WORLD_TEST(a_light_parachute_slows_a_heavy_load),
        WORLD_TEST(thrust_turns_with_its_part_and_follows_its_throttle),
        WORLD_TEST(a_tensor_is_by_rows_in_its_parts_axes_and_blends),
        WORLD_TEST(a_vane_turns_to_the_wind),
        WORLD_TEST(two_large_wings_share_a_light_load_evenly),
        WORLD_TEST(under_water_every_shape_displaces_its_volume),
        WORLD_TEST(at_half_the_density_a_shape_floats_by_its_middle),
        WORLD_TEST(foam_that_bobs_faster_than_a_step_comes_to_rest),
        WORLD_TEST(a_boat_capsizes_only_with_its_centre_above_the_metacentre)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
