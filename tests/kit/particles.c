/* The smallest example, which holds little. */
#include "inventor.h"
#include "test_mechanics.h"
#include "twins.h"

#include <stdlib.h>
#include <string.h>

static void a_point_follows_its_parabola(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "spark", POINT MOVING(1, 10, 0));
    test_run(world, 2);
    assert_vector_near(test_position(world, "spark"), 2, 20 - 2 * GRAVITY, 0, 1e-5);
    test_close(world);
}

static void it_describes_only_what_it_holds(void **state) {
    (void)state;
    inventor maker = inventor_start(test_interface(CAIRN_PHYSICS), 1);
    char *text = take_text(json_incref(maker.description));
    assert_contains(text, "'point'");
    assert_contains(text, "'linear_damping'");
    assert_int_equal(json_object_size(json_object_get(maker.description, "shapes")), 1);
    assert_int_equal(json_object_size(json_object_get(maker.description, "forces")), 0);
    assert_true(!strstr(text, "\"hinge\"") && !strstr(text, "\"inertia\"") &&
                !strstr(text, "\"sensor\""));
    free(text);
    inventor_stop(&maker);
}

static void it_refuses_the_rest_and_loses_nothing(void **state) {
    (void)state;
    assert_contains(
        test_open_refused("{'cairn': 1, 'shapes': {'unused': {'type': 'plane'}}}").message,
        "shape 'unused': type: this plugin cannot hold 'plane', only 'point'");
    test_world *world = test_begin(NULL);
    test_add_part(world, "spark", POINT);
    char *before = strdup(test_text(world));
    assert_contains(test_apply_refused(world, "{'op': 'group', 'commands': [{'op': 'add', 'part': "
                                              "{" POINT "}}, {'op': 'set', 'part': 'spark', "
                                              "'values': {'mass': 2, 'inertia': [1, 1, 1]}}]}"),
                    "part 'spark': inertia: this plugin cannot simulate it");
    assert_contains(test_apply_refused(world, "{'op': 'add', 'constraint': {'name': 'line', "
                                              "'type': 'rope', 'b': 'spark'}}"),
                    "constraint 'line': type: this plugin cannot hold 'rope'");
    assert_string_equal(test_text(world), before);
    free(before);
    test_close(world);
}

static void any_run_resumes_bit_for_bit(void **state) {
    (void)state;
    twins_stay_alike(5, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_point_follows_its_parabola),
        WORLD_TEST(it_describes_only_what_it_holds),
        WORLD_TEST(it_refuses_the_rest_and_loses_nothing),
        WORLD_TEST(any_run_resumes_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
