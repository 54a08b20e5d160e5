/* What is stacked stays stacked, with sleep off so that it has to. */
#include "solids.h"

static void check_still(test_world *world, const char *top, double height, double tolerance) {
    test_run(world, 5);
    dvec3 settled = test_position(world, top);
    assert_near(settled.y, height, tolerance);
    test_run(world, 5);
    assert_below(distance_between(test_position(world, top), settled), tolerance / 3);
    test_close(world);
}

static void columns_of_every_flat_shape_stand(void **state) {
    (void)state;
    enum { HEIGHT = 8 };
    for (solid kind = SOLID_CYLINDER; kind <= SOLID_HULL; kind++) {
        test_case("%s", solid_names[kind]);
        test_world *world = test_begin_on_ground(SLEEPLESS);
        for (int i = 0; i < HEIGHT; i++)
            test_add_part(world, NUMBERED("block", i),
                          "%s, 'rotation': [0, %g, 0, 1]" AT(%g, %g, 0), SOLID(kind, 0.8), 0.3 * i,
                                                             0.03 * (i % 3), 0.4 + 0.8 * i);
        check_still(world, NUMBERED("block", HEIGHT - 1), 0.8 * HEIGHT - 0.4, 0.02);
    }
}

static void a_tower_of_twenty_five_stands(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(SLEEPLESS);
    for (int i = 0; i < 25; i++)
        test_add_part(world, NUMBERED("block", i),
                      CUBE(0.5) AT(%g, %g, 0), 0.005 * (i % 2), 0.25 + 0.5 * i);
    test_run(world, 20);
    assert_vector_near(test_position(world, "block 24"), 0, 12.25, 0, 0.1);
    test_close(world);
}

static void a_pyramid_stands(void **state) {
    (void)state;
    enum { BASE = 12 };
    test_world *world = test_begin_on_ground(SLEEPLESS);
    for (int row = 0; row < BASE; row++)
        for (int i = row; i < BASE; i++)
            test_add_part(world, row == BASE - 1 ? "top" : NULL,
                          CUBE(1) AT(%g, %g, 0), 1.05 * (i - row / 2.0), 0.5 + row);
    check_still(world, "top", BASE - 0.5, 0.03);
}

static void a_cabin_of_crossed_logs_stands(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(SLEEPLESS);
    for (int i = 0; i < 8; i++) {
        int level = i / 2, side = i % 2 ? 1 : -1;
        test_add_part(world, NUMBERED("log", i),
                      "%s, 'rotation': [%d, 0, %d, 1], 'rolling_resistance': 0.005" AT(%d, %g, %d),
                          level % 2           ? CAPSULE(0.15, 3)
                                              : CYLINDER(0.15, 3), level % 2, 1 - level % 2,
                                                         level % 2 * side, 0.15 + 0.3 * level,
                                                         (1 - level % 2) * side);
    }
    check_still(world, "log 7", 1.05, 0.01);
}

static void an_overhang_falls_only_past_its_centre(void **state) {
    (void)state;
    for (int past = 0; past < 2; past++) {
        test_world *world = test_begin_on_ground(NULL);
        test_add_part(world, "base", CUBE(1) AT(0, 0.5, 0));
        test_add_part(world, "plank", BOX(2, 0.1, 0.5) AT(%g, 1.05, 0), past ? 0.52 : 0.48);
        test_run(world, 4);
        assert_int_equal(test_position(world, "plank").y < 1, past);
        test_close(world);
    }
}

static void light_parts_bear_a_thousand_times_their_mass(void **state) {
    (void)state;
    for (solid kind = SOLID_CYLINDER; kind <= SOLID_HULL; kind++) {
        for (int light = 1; light <= 3; light += 2) {
            test_case("on %d of the %s", light, solid_names[kind]);
            test_world *world = test_begin_on_ground(SLEEPLESS);
            for (int i = 0; i < light; i++)
                test_add_part(world, NULL, "%s, 'mass': 2" AT(0, %g, 0), SOLID(kind, 1), 0.5 + i);
            test_add_part(world, "load", CUBE(1) ", 'mass': 2000" AT(0.05, %g, 0), 0.5 + light);
            check_still(world, "load", 0.5 + light, 0.03);
        }
    }
}

static void a_heavy_box_lands_on_a_light_one(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "light", CUBE(1) AT(0, 0.5, 0) ", 'mass': 1");
    test_add_part(world, "heavy", CUBE(1) AT(0.1, 1.8, 0) ", 'mass': 1000");
    test_run(world, 3);
    assert_vector_near(test_position(world, "heavy"), 0.1, 1.5, 0, 0.03);
    test_close(world);
}

static void particles_rest_on_parts_and_terrain(void **state) {
    (void)state;
    for (floor_kind floor = 0; floor < FLOOR_COUNT; floor++) {
        test_case("%s", floor_names[floor]);
        test_world *world = test_begin(NULL);
        add_floor(world, floor, 4, 1);
        test_add_part(world, "table", CYLINDER(0.4, 1) AT(1, 0.5, 1));
        test_add_part(world, "low", POINT AT(0, 3, 0));
        test_add_part(world, "high", POINT AT(1.1, 3, 1));
        test_run(world, 2);
        assert_vector_near(test_position(world, "low"), 0, 0, 0, 2e-3);
        assert_vector_near(test_position(world, "high"), 1.1, 1, 1, 2e-3);
        test_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(columns_of_every_flat_shape_stand),
                                       WORLD_TEST(a_tower_of_twenty_five_stands),
                                       WORLD_TEST(a_pyramid_stands),
                                       WORLD_TEST(a_cabin_of_crossed_logs_stands),
                                       WORLD_TEST(an_overhang_falls_only_past_its_centre),
                                       WORLD_TEST(light_parts_bear_a_thousand_times_their_mass),
                                       WORLD_TEST(a_heavy_box_lands_on_a_light_one),
                                       WORLD_TEST(particles_rest_on_parts_and_terrain)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
