/* Kinematic parts that follow a target pose. */
#include "test_mechanics.h"

#include <stdlib.h>
#include <string.h>

#define KINEMATIC ", 'motion': 'kinematic'"

static void aim(test_world *world, const char *part, dvec3 at, double yaw) {
    test_set(world, CAIRN_PART, part,
             "'target_position': [%.17g, %.17g, %.17g], 'target_rotation': [0, %.9g, 0, %.9g]",
             at.x, at.y, at.z, sin(yaw / 2), cos(yaw / 2));
}

static void it_arrives_in_one_step_and_then_sleeps(void **state) {
    (void)state;
    FOR_VALUES (yaw, 0.3, -3, 4) {
        test_case("a turn of %g rad", yaw);
        test_world *world = test_begin(NULL);
        test_add_part(world, "hand", CUBE(1) KINEMATIC AT(1e6, 0, 0));
        test_run(world, 1);
        aim(world, "hand", (dvec3){1e6 + 0.1, 0.2, -0.3}, yaw);
        test_step(world, 1);
        assert_vector_near(test_position(world, "hand"), 1e6 + 0.1, 0.2, -0.3, 0);
        assert_vector_near(test_direction(world, "hand", X_AXIS), cos(yaw), 0, -sin(yaw), 1e-6);
        assert_vector_near(test_velocity(world, "hand"), 0.1 * RATE, 0.2 * RATE, -0.3 * RATE, 1e-5);
        assert_vector_near(test_spin(world, "hand"), 0, remainder(yaw, 2 * PI) * RATE, 0, 1e-4);
        test_step(world, 1);
        assert_vector_near(test_position(world, "hand"), 1e6 + 0.1, 0.2, -0.3, 0);
        assert_true(test_is_asleep(world, "hand"));
        test_close(world);
    }
}

static void it_carries_its_load_and_stops_it(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "tray", BOX(4, 0.2, 4) KINEMATIC AT(0, -0.1, 0));
    test_add_part(world, "cup", BOX(0.5, 0.2, 0.5) AT(1, 0.1, 0));
    test_run(world, 2);
    assert_true(test_is_asleep(world, "cup"));
    for (int step = 1; step <= 3 * RATE; step++) {
        double share = (1 - cos(PI * step / (3 * RATE))) / 2;
        aim(world, "tray", (dvec3){2 * share, share - 0.1, 0}, share * PI / 2);
        test_step(world, 1);
    }
    test_run(world, 2);
    assert_vector_near(test_position(world, "cup"), 2, 1.1, -1, 0.02);
    assert_true(test_is_asleep(world, "cup"));
    test_close(world);
}

static void it_wakes_what_hangs_from_it(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "hook", CUBE(0.2) KINEMATIC);
    test_add_part(world, "load", CUBE(0.2) AT(0, -3, 0));
    test_join(world, NULL, "rod", "hook", "load", NULL);
    test_run(world, 2);
    assert_true(test_is_asleep(world, "load"));
    aim(world, "hook", (dvec3){0, 0.02, 0}, 0);
    test_run(world, 1);
    assert_near(test_position(world, "load").y, -2.98, 2e-3);
    test_close(world);
}

static void it_strikes_what_is_in_its_way(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "bat", BOX(0.1, 1, 1) KINEMATIC);
    test_add_part(world, "ball", SPHERE(0.1) AT(1, 0, 0));
    test_run(world, 2);
    aim(world, "bat", (dvec3){2, 0, 0}, 0);
    test_step(world, 1);
    assert_above(test_position(world, "ball").x, 2.1);
    test_close(world);
}

static void either_target_leaves_the_other_motion_alone(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "top",
                  CUBE(1) KINEMATIC SPINNING(0, 1, 0) ", 'centre_of_mass': [1, 0, 0], 'target_position': [0, 5, 0]");
    test_add_part(world, "cart",
                  CUBE(1) KINEMATIC MOVING(1, 0, 0) ", 'target_rotation': [0, 1, 0, 1]");
    test_run(world, 1);
    assert_vector_near(test_position(world, "top"), 0, 5, 0, 1e-6);
    assert_vector_near(test_direction(world, "top", X_AXIS), cos(1), 0, -sin(1), 1e-5);
    assert_vector_near(test_position(world, "cart"), 1, 0, 0, 1e-5);
    assert_vector_near(test_direction(world, "cart", X_AXIS), 0, 0, -1, 1e-6);
    test_close(world);
}

static void what_is_tied_to_it_comes_along(void **state) {
    (void)state;
    FOR_VALUES (speed, 0, 2) {
        test_world *world = test_begin(NULL);
        test_add_part(world, "blade", CUBE(1) KINEMATIC AT(2, 0, 0));
        test_add_part(world, "grip", CUBE(1) KINEMATIC LYING);
        test_join(world, NULL, "piston", "grip", "blade", "'axis': [1, 0, 0], 'speed': %g", speed);
        test_set(world, CAIRN_PART, "grip",
                 "'target_position': [0, 3, 0], 'target_rotation': [0, 0, 1, 1]");
        test_run(world, 0.5);
        assert_vector_near(test_position(world, "grip"), 0, 3, 0, 1e-5);
        assert_vector_near(test_position(world, "blade"), 0, 5 + speed / 2, 0, 1e-5);
        test_close(world);
    }
}

static void a_target_is_saved_and_can_be_undone(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "tray", BOX(4, 0.2, 4) KINEMATIC AT(0, -0.1, 0));
    test_add_part(world, "cup", CUBE(0.2) AT(0, 0.1, 0));
    test_run(world, 2);
    aim(world, "tray", (dvec3){0, -0.09, 0}, 0.01);
    for (int step = 0; step < 3; step++) {
        test_world *copy = test_reopen(world, world->options);
        test_step(world, 1);
        test_step(copy, 1);
        assert_int_equal(test_hash(copy), test_hash(world));
        test_close(copy);
    }
    char *undo =
        strdup(test_apply(world, "{'op': 'set', 'part': 'tray', 'values': {'motion': 'dynamic'}}"));
    assert_null(strstr(test_inspect(world, CAIRN_PART, "tray"), "target"));
    assert_contains(
        test_apply_refused(
            world, "{'op': 'set', 'part': 'tray', 'values': {'target_position': [0, 0, 0]}}"),
        "target_position: only a part whose 'motion' is 'kinematic'");
    test_apply(world, "%s", undo);
    assert_contains(test_inspect(world, CAIRN_PART, "tray"), "'target_position': [0, -0.09, 0]");
    free(undo);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(it_arrives_in_one_step_and_then_sleeps),
                                       WORLD_TEST(it_carries_its_load_and_stops_it),
                                       WORLD_TEST(it_wakes_what_hangs_from_it),
                                       WORLD_TEST(it_strikes_what_is_in_its_way),
                                       WORLD_TEST(either_target_leaves_the_other_motion_alone),
                                       WORLD_TEST(what_is_tied_to_it_comes_along),
                                       WORLD_TEST(a_target_is_saved_and_can_be_undone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
