/* The rules by which two parts' frictions and restitutions combine. */
#include "test_mechanics.h"

#define LOW 0.4
#define HIGH 0.9

/* By rising precedence, after the default. */
static const struct {
    const char *name;
    double result;
} rules[] = {{"default", NAN},   {"geometric_mean", 0.6}, {"product", 0.36},
             {"greatest", HIGH}, {"least", LOW},          {"mean", 0.65}};

static double wanted(size_t first, size_t second, double standard) {
    return first || second ? rules[first > second ? first : second].result : standard;
}

static test_world *begin_on_floor(const char *key, size_t first, size_t second, const char *mover) {
    test_case("%s against %s", rules[first].name, rules[second].name);
    test_world *world = test_begin_on_ground(NULL);
    test_set(world, CAIRN_PART, "ground", "'%s': %g, '%s_combine': '%s'", key, LOW, key,
             rules[first].name);
    test_add_part(world, "mover", "%s, '%s': %g, '%s_combine': '%s'", mover, key, HIGH, key,
                  rules[second].name);
    return world;
}

static void a_slab_slows_by_the_combined_friction(void **state) {
    (void)state;
    for (size_t first = 0; first < COUNT(rules); first++) {
        for (size_t second = 0; second < COUNT(rules); second++) {
            test_world *world = begin_on_floor("friction", first, second,
                                               BOX(2, 0.2, 2) AT(0, 0.1, 0) MOVING(10, 0, 0));
            test_run(world, 1);
            assert_near((10 - test_velocity(world, "mover").x) / GRAVITY,
                        wanted(first, second, 0.6), 0.01);
            test_close(world);
        }
    }
}

static void a_ball_bounces_by_the_combined_restitution(void **state) {
    (void)state;
    for (size_t first = 0; first < COUNT(rules); first++) {
        for (size_t second = 0; second < COUNT(rules); second++) {
            test_world *world = begin_on_floor("restitution", first, second,
                                               SPHERE(0.5) AT(0, 1, 0) MOVING(0, -5, 0));
            test_apply(world, "{'op': 'set', 'settings': {" WEIGHTLESS "}}");
            test_run(world, 0.5);
            assert_near(test_velocity(world, "mover").y / 5, wanted(first, second, HIGH), 0.01);
            test_close(world);
        }
    }
}

static void a_new_rule_reaches_a_contact_that_is_asleep(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground("'gravity': [2, -10, 0]");
    test_add_part(world, "slab", BOX(2, 0.2, 2) AT(0, 0.1, 0) ", 'friction': 0.1");
    test_run(world, 2);
    assert_true(test_is_asleep(world, "slab"));
    test_set(world, CAIRN_PART, "ground", "'friction_combine': 'least'");
    test_run(world, 1);
    assert_near(test_velocity(world, "slab").x, 2 - 0.1 * 10, 0.02);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_slab_slows_by_the_combined_friction),
                                       WORLD_TEST(a_ball_bounces_by_the_combined_restitution),
                                       WORLD_TEST(a_new_rule_reaches_a_contact_that_is_asleep)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
