/* Nothing that is only jointed together gains energy, whatever its proportions. */
#include "dice.h"

enum { MOST_LINKS = 8 };

#define VECTOR "[%g, %g, %g]"
#define XYZ(v) (v).x, (v).y, (v).z

static void add_link(test_world *world, dice *dice, int number, dvec3 at, double speed) {
    dvec3 size = dvec3_add(roll_vector(dice, 0.25), (dvec3){0.35, 0.35, 0.35});
    dvec3 axis = roll_vector(dice, 1), velocity = roll_vector(dice, speed),
          spin = roll_vector(dice, speed);
    double mass = pow(10, roll_between(dice, 0, 1.4));
    test_add_part(world, NUMBERED("link", number),
                  "'shape': {'type': 'box', 'size': " VECTOR "}, 'position': " VECTOR
                  ", 'rotation': [%g, %g, %g, 0.5], 'velocity': " VECTOR ", 'spin': " VECTOR
                  ", 'mass': %g, 'group': 1",
                  XYZ(size), XYZ(at), XYZ(axis), XYZ(velocity), XYZ(spin), mass);
}

/* Each link is joined to an earlier one, which with `is_star` is always the first. */
static test_world *open_tree(dice *dice, const char *type, double speed, bool is_star) {
    test_world *world = test_begin(WEIGHTLESS ", " SLEEPLESS);
    dvec3 places[MOST_LINKS] = {0};
    add_link(world, dice, 0, places[0], speed);
    for (int i = 1, count = 2 + roll_below(dice, MOST_LINKS - 1); i < count; i++) {
        int parent = is_star ? 0 : roll_below(dice, i);
        dvec3 half_way = roll_vector(dice, 0.35), at = dvec3_add(places[parent], half_way);
        dvec3 axis = roll_vector(dice, 1);
        places[i] = dvec3_add(at, half_way);
        add_link(world, dice, i, places[i], speed);
        test_join(world, NULL, type, NUMBERED("link", parent), NUMBERED("link", i),
                  "'at': " VECTOR ", 'axis': " VECTOR, XYZ(at), XYZ(axis));
    }
    return world;
}

static void try_trees(const char *type, double speed, bool is_star) {
    for (int seed = 0; seed < 30; seed++) {
        test_case("%s joints, seed %d", type, seed);
        test_world *world = open_tree(&(dice){(uint64_t)seed}, type, speed, is_star);
        double at_first = test_counter(world, "kinetic energy");
        assert_above(at_first, 0);
        for (int second = 0; second < 6; second++) {
            test_run(world, 1);
            assert_below(test_counter(world, "kinetic energy"), 1.1 * at_first);
        }
        test_close(world);
    }
}

static void a_tumbling_tree_gains_nothing(void **state) {
    (void)state;
    try_trees("hinge", 10, false);
    try_trees("ball", 10, false);
    try_trees("slider", 10, false);
}

static void a_hub_that_is_nearly_still_does_not_start_to_shake(void **state) {
    (void)state;
    try_trees("hinge", 0.02, true);
}

static void a_bouncy_heap_on_ropes_gains_nothing(void **state) {
    (void)state;
    for (int seed = 0; seed < 100; seed++) {
        test_case("seed %d", seed);
        dice dice = {(uint64_t)seed};
        test_world *world = test_begin_on_ground(NULL);
        for (int i = 0; i < 4; i++) {
            dvec3 at = dvec3_add(roll_vector(&dice, 0.1), (dvec3){0, 3 + 0.6 * i, 0});
            test_add_part(world, NUMBERED("link", i),
                          CUBE(0.4) ", 'position': " VECTOR ", 'mass': %d, 'restitution': 0.9",
                               XYZ(at), i % 2 ? 2 : 30);
            if (i)
                test_join(world, NULL, "rope", NUMBERED("link", i - 1), NUMBERED("link", i), NULL);
        }
        test_run_without_gain(world, 3, 1.05);
        test_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_tumbling_tree_gains_nothing), WORLD_TEST(a_bouncy_heap_on_ropes_gains_nothing),
        WORLD_TEST(a_hub_that_is_nearly_still_does_not_start_to_shake)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
