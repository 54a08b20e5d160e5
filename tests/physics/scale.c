/* The same promises from a centimetre to a hundred metres, and far from the origin. */
#include "solids.h"

/* m: ten thousand kilometres. */
#define FAR 1e7

static void every_shape_lands_and_rests_at_every_size(void **state) {
    (void)state;
    FOR_VALUES (size, 0.01, 0.1, 1, 10, 100) {
        for (solid kind = 0; kind < SOLID_COUNT; kind++) {
            test_case("a %s of %g m", solid_names[kind], size);
            test_world *world = test_begin_on_ground(NULL);
            test_add_part(world, "base",
                          BOX(%g, %g, %g) AT(0, %g, 0), 3 * size, size, 3 * size, size / 2);
            test_add_part(world, "it",
                          "%s, 'rolling_resistance': %g" AT(0, %g, 0), SOLID(kind, size),
                                                            0.02 * size, 1.55 * size);
            test_run(world, 4);
            assert_vector_near(test_position(world, "it"), 0, 1.5 * size, 0,
                               fmin(0.05 * size, 0.02));
            assert_true(test_is_asleep(world, "it"));
            test_close(world);
        }
    }
}

static void ten_dice_stand_on_each_other(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    for (int i = 0; i < 10; i++)
        test_add_part(world, NUMBERED("die", i), CUBE(0.01) AT(0, %g, 0), 0.005 + 0.01 * i);
    test_run(world, 4);
    assert_vector_near(test_position(world, "die 9"), 0, 0.095, 0, 1e-3);
    test_close(world);
}

static void a_die_rests_on_a_building(void **state) {
    (void)state;
    for (solid kind = SOLID_CYLINDER; kind <= SOLID_HULL; kind++) {
        test_case("%s", solid_names[kind]);
        test_world *world = test_begin_on_ground(SLEEPLESS);
        test_add_part(world, "building", "%s" AT(0, 50, 0), SOLID(kind, 100));
        test_add_part(world, "die", CUBE(0.01) AT(20, 100.02, 10));
        test_run(world, 4);
        dvec3 from_centre =
            dvec3_sub(test_position(world, "die"), test_position(world, "building"));
        assert_vector_near(from_centre, 20, 50.005, 10, 1e-3);
        test_close(world);
    }
}

/* A ball rolls into a stack while a motor swings a chain. Places are exact in binary. */
static test_world *open_playground(double far) {
    test_world *world = test_begin(NULL);
    test_add_part(world, NULL,
                  BOX(30, 1, 30) TERRAIN AT(%.17g, %.17g, %.17g), far, far - 0.5, -far);
    static const struct {
        const char *name, *members;
        double x, y;
    } parts[] = {{"ball", SPHERE(0.25) MOVING(4, 0, 0), -3, 0.25},
                  {"lower", CUBE(0.5), 0, 0.25},
                   {"upper", CYLINDER(0.25, 0.125), 0, 0.5625},
                    {"crank", BOX(1, 0.125, 0.125), 5, 4},
                     {"link", CAPSULE(0.0625, 0.5), 5.5, 3.5},
                      {"bob", SPHERE(0.25), 5.5, 2}};
    for (size_t i = 0; i < COUNT(parts); i++)
        test_add_part(world, parts[i].name,
                      "%s" AT(%.17g, %.17g, %.17g), parts[i].members, far + parts[i].x,
                              far + parts[i].y, -far);
    test_join(world, NULL, "motor", NULL, "crank", "'speed': 1");
    test_join(world, NULL, "ball", "crank", "link", "'at': [%.17g, %.17g, %.17g]", far + 5.5,
              far + 4, -far);
    test_join(world, NULL, "rope", "link", "bob", NULL);
    test_add_force(world, NULL, "'type': 'water', 'level': %.17g, 'density': 200, 'drag': 1",
                   far + 0.125);
    return world;
}

static void far_out_things_go_as_at_the_origin(void **state) {
    (void)state;
    static const char *const names[] = {"ball", "lower", "upper", "link", "bob"};
    test_world *near = open_playground(0), *far = open_playground(FAR);
    test_run(near, 2);
    test_run(far, 2);
    for (size_t i = 0; i < COUNT(names); i++) {
        test_case("%s", names[i]);
        assert_vector_near(dvec3_sub(test_position(far, names[i]), test_position(near, names[i])),
                           FAR, FAR, -FAR, 2e-3);
    }
    assert_above(test_position(near, "lower").x, 0.02);
    test_close(near);
    test_close(far);
}

static void far_out_a_crawl_is_not_lost(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS ", " SLEEPLESS);
    test_add_part(world, "snail", CUBE(0.01) AT(1e7, 0, 0) MOVING(1e-4, 0, 0));
    test_run(world, 10);
    assert_near(test_position(world, "snail").x - FAR, 1e-3, 1e-6);
    test_close(world);
}

static void the_fastest_part_harms_no_other(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "bystander", CUBE(1) AT(0, 0.5, 9));
    test_add_part(world, "meteor", CUBE(1) AT(0, 3, 0) MOVING(5e8, -5e8, 0) SPINNING(1e8, 1e8, 0));
    test_run(world, 1);
    assert_below(test_top_speed(world), 2e9);
    assert_vector_near(test_position(world, "bystander"), 0, 0.5, 9, 2e-3);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(every_shape_lands_and_rests_at_every_size),
                                       WORLD_TEST(ten_dice_stand_on_each_other),
                                       WORLD_TEST(a_die_rests_on_a_building),
                                       WORLD_TEST(far_out_things_go_as_at_the_origin),
                                       WORLD_TEST(far_out_a_crawl_is_not_lost),
                                       WORLD_TEST(the_fastest_part_harms_no_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
