/* Kinematic parts and conveyors. */
#include "solids.h"

#define KINEMATIC ", 'motion': 'kinematic'"

static void a_lift_carries_every_shape(void **state) {
    (void)state;
    for (solid kind = 0; kind < SOLID_COUNT; kind++) {
        for (int climb = -2; climb <= 2; climb += 4) {
            test_case("a %s at %d m/s", solid_names[kind], climb);
            test_world *world = test_begin(NULL);
            test_add_part(world, "deck",
                          BOX(4, 0.2, 4) KINEMATIC AT(0, -0.1, 0) MOVING(0, %d, 3), climb);
            test_add_part(world, "rider",
                          "%s, 'rolling_resistance': 0.01" AT(0, 0.5, 0) MOVING(0, %d, 3), SOLID(kind, 1), climb);
            test_run(world, 5);
            assert_vector_near(test_position(world, "deck"), 0, 5 * climb - 0.1, 15, 1e-4);
            assert_vector_near(test_position(world, "rider"), 0, 5 * climb + 0.5, 15, 0.005);
            test_close(world);
        }
    }
}

static void a_turntable_carries_a_box_round(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "table", CYLINDER(3, 0.2) KINEMATIC AT(0, -0.1, 0) SPINNING(0, 0.5, 0));
    test_add_part(world, "box", CUBE(0.5) AT(2, 0.25, 0) MOVING(0, 0, -1) SPINNING(0, 0.5, 0));
    test_run(world, 10);
    assert_vector_near(test_position(world, "box"), 2 * cos(5), 0.25, -2 * sin(5), 0.03);
    assert_vector_near(test_direction(world, "box", X_AXIS), cos(5), 0, -sin(5), 0.01);
    test_close(world);
}

static void a_pusher_wakes_and_moves_any_mass(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "pusher", CUBE(1) KINEMATIC AT(-4, 0.5, 0) MOVING(1, 0, 0));
    test_add_part(world, "safe", CUBE(1) AT(0, 0.5, 0) ", 'mass': 1e6");
    test_run(world, 2);
    assert_true(test_is_asleep(world, "safe"));
    test_run(world, 3);
    assert_vector_near(test_position(world, "pusher"), 1, 0.5, 0, 1e-5);
    assert_vector_near(test_position(world, "safe"), 2, 0.5, 0, 0.01);
    test_close(world);
}

static void a_platform_that_starts_wakes_its_load(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "deck", BOX(4, 0.2, 4) KINEMATIC AT(0, -0.1, 0));
    test_add_part(world, "box", CUBE(1) AT(0, 0.5, 0));
    test_run(world, 2);
    assert_true(test_is_asleep(world, "box"));
    test_set(world, CAIRN_PART, "deck", "'velocity': [0, -0.01, 0]");
    test_run(world, 10);
    assert_near(test_position(world, "box").y, 0.4, 2e-3);
    test_close(world);
}

static void a_mesh_can_be_a_platform(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    add_floor(world, FLOOR_MESH, 4, 1);
    test_set(world, CAIRN_PART, "floor", "'velocity': [1, 1, 0]" KINEMATIC);
    test_add_part(world, "box", CUBE(1) AT(0, 0.5, 0) MOVING(1, 1, 0));
    test_run(world, 4);
    assert_vector_near(test_position(world, "box"), 4, 4.5, 0, 0.005);
    test_close(world);
}

static void a_conveyor_runs_in_its_own_axes(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "belt",
                  BOX(30, 1, 3) TERRAIN AT(0, -0.5, 0) ", 'rotation': [0, 1, 0, 1], 'surface_velocity': [3, 0, 0]");
    test_add_part(world, "parcel", BOX(1, 0.4, 1) AT(0, 0.2, 0));
    test_run(world, 0.25);
    assert_vector_near(test_velocity(world, "parcel"), 0, 0, -0.25 * 0.6 * GRAVITY, 0.03);
    test_run(world, 2);
    assert_vector_near(test_velocity(world, "parcel"), 0, 0, -3, 0.005);
    test_close(world);
}

static void a_loose_conveyor_drives_itself(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "track", BOX(2, 0.4, 1) AT(0, 0.2, 0) ", 'surface_velocity': [-1, 0, 0]");
    test_run(world, 2);
    assert_vector_near(test_velocity(world, "track"), 1, 0, 0, 0.005);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_lift_carries_every_shape),
                                       WORLD_TEST(a_turntable_carries_a_box_round),
                                       WORLD_TEST(a_pusher_wakes_and_moves_any_mass),
                                       WORLD_TEST(a_platform_that_starts_wakes_its_load),
                                       WORLD_TEST(a_mesh_can_be_a_platform),
                                       WORLD_TEST(a_conveyor_runs_in_its_own_axes),
                                       WORLD_TEST(a_loose_conveyor_drives_itself)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
