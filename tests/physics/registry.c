/* Motions and forces that a program supplies as code. */
#include "solids.h"

#include <cairn/physics_registry.h>

static double parabola(void *context, double time) {
    return *(const double *)context * time * time;
}

static void add_parabola(test_world *world, double *factor) {
    const cairn_physics_registry *registry = test_interface(CAIRN_PHYSICS_REGISTRY);
    assert_true(registry->add_motion(world->world, "parabola", parabola, factor, &world->error));
}

static test_world *open_ram(void) {
    test_world *world = test_begin(NULL);
    test_add_part(world, "ram", CUBE(1));
    test_join(world, "drive", "piston", NULL, "ram", "'function': 'parabola'");
    return world;
}

static void a_motion_is_followed_exactly(void **state) {
    (void)state;
    test_world *world = open_ram();
    add_parabola(world, &(double){0.5});
    test_run(world, 3);
    assert_near(test_position(world, "ram").y, 4.5, 1e-6);
    assert_near(test_velocity(world, "ram").y, 3, 1e-3);
    assert_string_equal(world->host.log, "");
    test_close(world);
}

static void without_its_motion_a_constraint_holds_still_and_says_so(void **state) {
    (void)state;
    test_world *world = open_ram();
    add_parabola(world, &(double){0.5});
    test_run(world, 2);
    test_world *elsewhere = test_reopen(world, (test_options){0});
    test_run(elsewhere, 1);
    assert_near(test_position(elsewhere, "ram").y, 2, 1e-6);
    assert_contains(elsewhere->host.log, "parabola");
    test_close(elsewhere);
    test_close(world);
}

static void a_motion_that_is_not_a_number_holds_still(void **state) {
    (void)state;
    test_world *world = open_ram();
    double factor = 1;
    add_parabola(world, &factor);
    test_run(world, 1);
    factor = NAN;
    test_run(world, 1);
    assert_vector_near(test_position(world, "ram"), 0, 1, 0, 1e-6);
    test_close(world);
}

/* Pulls toward the origin, and twists about y. */
static cairn_wrench well(void *context, double time, const cairn_part_state *part,
                         const double *parameters, size_t parameter_count) {
    (void)context, (void)time;
    assert_int_equal(parameter_count, 2);
    return (cairn_wrench){.force = {(float)(-parameters[0] * part->position[0])},
                          .torque = {0, (float)parameters[1], 0}};
}

static test_world *open_well(const char *parameters) {
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "cube", CUBE(1) AT(1, 0, 0) ", 'mass': 6");
    test_add_force(world, "pull",
                   "'type': 'custom', 'part': 'cube', 'function': 'well', 'parameters': %s",
                   parameters);
    return world;
}

static void add_well(test_world *world) {
    const cairn_physics_registry *registry = test_interface(CAIRN_PHYSICS_REGISTRY);
    assert_true(registry->add_force(world->world, "well", well, NULL, &world->error));
}

static void a_force_sees_its_part_and_parameters(void **state) {
    (void)state;
    test_world *world = open_well("[6, 0.5]");
    add_well(world);
    test_run(world, 2);
    assert_near(test_position(world, "cube").x, cos(2), 0.01);
    assert_near(test_spin(world, "cube").y, 1, 1e-3);
    test_close(world);
}

static void a_missing_force_does_nothing_until_it_is_added(void **state) {
    (void)state;
    test_world *world = open_well("[6, 0]");
    test_run(world, 2);
    assert_vector_near(test_position(world, "cube"), 1, 0, 0, 0);
    assert_contains(world->host.log, "well");
    add_well(world);
    test_run(world, 1);
    assert_near(test_position(world, "cube").x, cos(1), 0.01);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_motion_is_followed_exactly),
        WORLD_TEST(without_its_motion_a_constraint_holds_still_and_says_so),
        WORLD_TEST(a_motion_that_is_not_a_number_holds_still),
        WORLD_TEST(a_force_sees_its_part_and_parameters),
        WORLD_TEST(a_missing_force_does_nothing_until_it_is_added)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
