/* A part's gravity scale and axis locks. */
#include "test_mechanics.h"

#define LOCKS(keys) ", 'locks': {" keys "}"
#define UPRIGHT "'angular_x': true, 'angular_y': true, 'angular_z': true"
#define PINNED "'linear_x': true, 'linear_y': true, 'linear_z': true"
#define PLANAR "'linear_z': true, 'angular_x': true, 'angular_y': true"

static void a_part_falls_by_its_own_gravity(void **state) {
    (void)state;
    FOR_VALUES (scale, -1, 0, 0.5, 3) {
        test_world *world = test_begin(NULL);
        test_add_part(world, "ball", SPHERE(0.5) ", 'gravity_scale': %g", scale);
        test_run(world, 1);
        assert_vector_near(test_velocity(world, "ball"), 0, -scale * GRAVITY, 0,
                           1e-4 * fabs(scale));
        test_close(world);
    }
}

static void weights_add_up_in_a_compound_and_on_a_joint(void **state) {
    (void)state;
    /* A weight of 2 g at x = 1 and a lift of g at x = -1. */
    test_world *world = test_begin(SLEEPLESS);
    test_add_part(world, "stone", SPHERE(0.1) AT(1, 0, 0) ", 'mass': 1, 'gravity_scale': 2");
    test_add_part(world, "balloon", SPHERE(0.1) AT(-1, 0, 0) ", 'mass': 1, 'gravity_scale': -1");
    test_join(world, NULL, "attach", "stone", "balloon", NULL);
    test_join(world, "mount", "general", NULL, "stone", "'at': [0, 0, 0]");
    test_run(world, 0.5);
    assert_near(test_constraint(world, "mount").force, GRAVITY, 0.01);
    assert_near(test_constraint_detail(world, "mount").torque, 3 * GRAVITY, 0.03);
    test_close(world);
}

static void a_heavy_scale_rests_and_sleeps(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "ball",
                  SPHERE(0.5) AT(0, 1, 0) ", 'gravity_scale': 10, 'restitution': 0.5");
    test_add_part(world, "ghost",
                  SPHERE(0.5) AT(5, 5, 0) ", 'gravity_scale': 0, 'linear_damping': 2");
    test_run(world, 3);
    assert_near(test_position(world, "ball").y, 0.5, 5e-3);
    assert_true(test_is_asleep(world, "ball"));
    assert_vector_near(test_position(world, "ghost"), 5, 5, 0, 0);
    test_close(world);
}

static void a_lock_takes_whatever_is_along_it(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "puck",
                  CUBE(1) MOVING(1, 1, 0) SPINNING(1, 1, 1) ", 'mass': 2" LOCKS(
                      "'linear_y': true, 'angular_x': true, 'angular_z': true"));
    test_apply(world, "{'op': 'impulse', 'part': 'puck', 'impulse': [0, 4, 4]}");
    assert_vector_near(test_velocity(world, "puck"), 1, 0, 2, 0);
    test_run(world, 1);
    test_set(world, CAIRN_PART, "puck", "'velocity': [0, 5, 0]");
    test_apply(world,
               "{'op': 'push', 'part': 'puck', 'force': [0, 1e4, 0], 'torque': [1e4, 0, 0]}");
    test_run(world, 1);
    assert_vector_near(test_position(world, "puck"), 1, 0, 2, 1e-5);
    assert_vector_near(test_direction(world, "puck", X_AXIS), cos(2), 0, -sin(2), 1e-4);
    test_close(world);
}

static void a_tilted_body_turns_by_its_moment_about_the_free_axis(void **state) {
    (void)state;
    /* Moments of 1 and 3, turned 45° about x, make 2 about z. */
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "vane",
                  CUBE(1) ", 'inertia': [2.5, 1, 3], 'rotation': [%.9f, 0, 0, %.9f]" LOCKS(PLANAR),
                       sin(PI / 8), cos(PI / 8));
    test_apply(world, "{'op': 'push', 'part': 'vane', 'torque': [0, 0, %d]}", 4 * RATE);
    test_step(world, 1);
    test_apply(world, "{'op': 'impulse', 'part': 'vane', 'impulse': [0, 6, 0], 'at': [1, 0, 0]}");
    test_run(world, 5);
    assert_vector_near(test_spin(world, "vane"), 0, 0, 5, 1e-3);
    assert_near(test_direction(world, "vane", X_AXIS).z, 0, 1e-5);
    test_close(world);
}

static void a_bead_on_a_rail_takes_a_glancing_hit(void **state) {
    (void)state;
    /* The normal is at 45°, so the bead answers as twice its mass: the impulse is 2 v cos 45°
     * over 1.5. */
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(
        world, "bead",
        SPHERE(0.5) ", 'mass': 1, 'friction': 0, 'restitution': 1" LOCKS("'linear_y': true"));
    test_add_part(world, "ball",
                  SPHERE(0.5) AT(-2, %.9f, 0) MOVING(3, 0, 0) ", 'mass': 1", sqrt(0.5));
    test_run(world, 1);
    assert_vector_near(test_velocity(world, "bead"), 2, 0, 0, 0.08);
    assert_vector_near(test_velocity(world, "ball"), 1, 2, 0, 0.08);
    test_close(world);
}

static void a_light_locked_part_bears_any_load(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "shelf",
                  BOX(4, 0.2, 4) AT(0, -0.1, 0) ", 'mass': 0.1" LOCKS(PINNED ", " UPRIGHT));
    test_add_part(world, "safe", CUBE(1) AT(1, 0.5, 0) ", 'mass': 1000");
    test_add_part(world, "lamp", CUBE(1) AT(-1, -2, 0) ", 'mass': 1000");
    test_join(world, NULL, "rope", "shelf", "lamp", "'at_a': [-1, 0, 0]");
    test_run(world, 3);
    assert_vector_near(test_position(world, "shelf"), 0, -0.1, 0, 0);
    assert_vector_near(test_position(world, "safe"), 1, 0.5, 0, 5e-3);
    assert_vector_near(test_position(world, "lamp"), -1, -2, 0, 5e-3);
    assert_true(test_is_asleep(world, "safe"));
    test_close(world);
}

static void an_upright_part_slides_and_does_not_tip(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "walker", CAPSULE(0.3, 1.2) AT(0, 0.9, 0) MOVING(6, 0, 0) LOCKS(UPRIGHT));
    test_run(world, 2);
    assert_vector_near(test_position(world, "walker"), 36 / (2 * 0.6 * GRAVITY), 0.9, 0, 0.03);
    assert_vector_near(test_direction(world, "walker", Y_AXIS), 0, 1, 0, 0);
    test_close(world);
}

static void a_flat_heap_stays_in_its_plane(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground("'gravity': [0, -9.81, 3]");
    for (int i = 0; i < 24; i++)
        test_add_part(world, NUMBERED("ball", i),
                      SPHERE(0.5) AT(%g, %g, %g) LOCKS(PLANAR), i % 4 * 1.1 + 0.1 * i,
                                     0.6 + 0.3 * i, i % 3 * 0.2);
    test_run(world, 3);
    for (int i = 0; i < 24; i++) {
        assert_near(test_position(world, NUMBERED("ball", i)).z, i % 3 * 0.2, 0);
        assert_above(test_position(world, NUMBERED("ball", i)).y, 0.49);
    }
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_part_falls_by_its_own_gravity),
        WORLD_TEST(weights_add_up_in_a_compound_and_on_a_joint),
        WORLD_TEST(a_heavy_scale_rests_and_sleeps),
        WORLD_TEST(a_lock_takes_whatever_is_along_it),
        WORLD_TEST(a_tilted_body_turns_by_its_moment_about_the_free_axis),
        WORLD_TEST(a_bead_on_a_rail_takes_a_glancing_hit),
        WORLD_TEST(a_light_locked_part_bears_any_load),
        WORLD_TEST(an_upright_part_slides_and_does_not_tip),
        WORLD_TEST(a_flat_heap_stays_in_its_plane)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
