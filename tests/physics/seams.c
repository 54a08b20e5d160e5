/* A floor of many pieces is as smooth as one plane, and real edges still count. */
#include "solids.h"

/* Launches "it" across the floor, and checks that it keeps its height and its velocity. */
static void check_crossing(floor_kind floor, double cell_size, const char *members,
                           dvec3 velocity) {
    test_world *world = test_begin(NULL);
    add_floor(world, floor, (int)(10 / cell_size), cell_size);
    test_add_part(world, "it",
                  "%s" AT(-4, 0.3, -1.1) MOVING(%g, 0, %g), members, velocity.x, velocity.z);
    test_step(world, 6);
    while (test_position(world, "it").x < 4) {
        test_step(world, 1);
        assert_vector_near(test_velocity(world, "it"), velocity.x, 0, velocity.z, 0.02);
    }
    test_close(world);
}

static void every_shape_slides_over_seams(void **state) {
    (void)state;
    byte_buffer members = {0};
    for (floor_kind floor = 0; floor < FLOOR_COUNT; floor++) {
        for (solid kind = 0; kind < SOLID_COUNT; kind++) {
            test_case("a %s on %s", solid_names[kind], floor_names[floor]);
            buffer_clear(&members);
            test_append(&members, "%s, 'friction': 0%s",
                        SOLID(kind, kind == SOLID_CAPSULE ? 1.2 : 0.6),
                        kind == SOLID_CAPSULE ? LYING : "");
            check_crossing(floor, 1, buffer_text(&members), (dvec3){3, 0, 1});
            check_crossing(floor, 0.5, buffer_text(&members), (dvec3){25, 0, 4});
        }
    }
    buffer_release(&members);
}

static void round_shapes_roll_over_seams(void **state) {
    (void)state;
    static const char *const rollers[] = {SPHERE(0.3) SPINNING(0, 0, -20),
        CYLINDER(0.3, 0.7) LYING SPINNING(0, 0, -20), CAPSULE(0.3, 0.7) LYING SPINNING(0, 0, -20)};
    for (floor_kind floor = 0; floor < FLOOR_COUNT; floor++) {
        for (size_t i = 0; i < COUNT(rollers); i++) {
            test_case("%s on %s", rollers[i], floor_names[floor]);
            check_crossing(floor, 1, rollers[i], (dvec3){6, 0, 0});
        }
    }
}

static void a_ball_rolls_from_one_mesh_to_the_next(void **state) {
    (void)state;
    FOR_VALUES (speed, 1, 1.7, 3, 5, 8, 14, 24) {
        test_case("%g m/s", speed);
        test_world *world = test_begin(NULL);
        for (int i = 0; i < 8; i++)
            test_add_part(world, NULL,
                          "'shape': {'type': 'heightfield', 'columns': 2, 'rows': 2, 'spacing': "
                          "[1, 4], 'heights': [0, 0, 0, 0]}" TERRAIN AT(%d, 0, -1), i);
        test_add_part(world, "ball",
                      SPHERE(0.3)
                          AT(0.2, 0.3, 0) MOVING(%g, 0, 0) SPINNING(0, 0, %g), speed, -speed / 0.3);
        test_run(world, 7 / speed);
        assert_vector_near(test_velocity(world, "ball"), speed, 0, 0, 0.01);
        test_close(world);
    }
}

static void a_real_step_stops_a_box(void **state) {
    (void)state;
    for (floor_kind floor = 0; floor < FLOOR_COUNT; floor++) {
        test_case("%s", floor_names[floor]);
        test_world *world = test_begin(NULL);
        add_floor(world, floor, 8, 1);
        test_add_part(world, NULL, BOX(2, 1, 4) TERRAIN AT(2, -0.49, 0));
        test_add_part(world, "box",
                      BOX(1, 0.2, 1) AT(-1, 0.1, 0) MOVING(1, 0, 0) ", 'friction': 0");
        test_run(world, 2.5);
        assert_below(test_position(world, "box").x, 0.51);
        test_close(world);
    }
}

static void what_clears_the_crest_of_a_mesh_flies_on(void **state) {
    (void)state;
    for (solid kind = 0; kind < SOLID_COUNT; kind++) {
        FOR_VALUES (start, -4, -3.98, -3.96, -3.94, -3.92, -3.9, -3.88, -3.86) {
            test_case("a %s from %g", solid_names[kind], start);
            test_world *world = test_begin(WEIGHTLESS);
            test_add_part(world, NULL,
                          "'shape': {'type': 'mesh', 'vertices': [[0, 0, -2], [0, 0, 2], [0, -3, "
                          "0], [1, -3, 0]], 'triangles': [[0, 2, 1], [0, 1, 3]]}" TERRAIN);
            test_add_part(world, "it", "%s" AT(%g, 0.53, 0) MOVING(9, 0, 0), SOLID(kind, 1), start);
            test_run(world, 0.6);
            assert_vector_near(test_velocity(world, "it"), 9, 0, 0, 1e-3);
            test_close(world);
        }
    }
}

static void a_ball_falls_off_the_rim_of_a_floor(void **state) {
    (void)state;
    for (floor_kind floor = 0; floor < FLOOR_COUNT; floor++) {
        test_case("%s", floor_names[floor]);
        test_world *world = test_begin(NULL);
        add_floor(world, floor, 2, 1);
        test_add_part(world, "ball", SPHERE(0.5) AT(1.3, 0.6, 0.2) ", 'friction': 0");
        test_run(world, 1.5);
        assert_below(test_position(world, "ball").y, -1);
        assert_above(test_velocity(world, "ball").x, 1); /* the rim has thrown it outward */
        test_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(every_shape_slides_over_seams),
                                       WORLD_TEST(round_shapes_roll_over_seams),
                                       WORLD_TEST(a_ball_rolls_from_one_mesh_to_the_next),
                                       WORLD_TEST(a_real_step_stops_a_box),
                                       WORLD_TEST(what_clears_the_crest_of_a_mesh_flies_on),
                                       WORLD_TEST(a_ball_falls_off_the_rim_of_a_floor)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
