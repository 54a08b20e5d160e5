/* What dies away reaches zero without passing through the denormals, which are never flushed. */
#include "test_mechanics.h"

#include <fenv.h>

static void assert_not_denormal(const float *numbers, int count) {
    for (int i = 0; i < count; i++)
        assert_int_not_equal(fpclassify(numbers[i]), FP_SUBNORMAL);
}

static void run_watching(test_world *world, const char *name, int steps) {
    while (steps--) {
        test_step(world, 1);
        cairn_part_state part = test_part(world, name);
        assert_not_denormal(part.velocity, 3);
        assert_not_denormal(part.spin, 3);
        assert_not_denormal(part.rotation, 4);
    }
}

static void a_damped_body_stops_exactly(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS ", " SLEEPLESS);
    test_add_part(world, "plank",
                  BOX(1, 2, 3) MOVING(1, 2, 3) SPINNING(3, 2, 1) ", 'linear_damping': 5, 'angular_damping': 5");
    run_watching(world, "plank", 10 * RATE);
    assert_vector_near(test_velocity(world, "plank"), 0, 0, 0, 0);
    assert_vector_near(test_spin(world, "plank"), 0, 0, 0, 0);
    feclearexcept(FE_UNDERFLOW);
    test_run(world, 1);
    assert_false(fetestexcept(FE_UNDERFLOW));
    test_close(world);
}

static void a_resting_stack_keeps_no_denormal(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(SLEEPLESS);
    for (int i = 0; i < 4; i++)
        test_add_part(world, NUMBERED("box", i), CUBE(1) AT(0, %g, 0), 0.5 + i);
    run_watching(world, "box 3", 30 * RATE);
    test_close(world);
}

static void a_denormal_that_is_given_is_kept_and_resumes(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "speck", CUBE(1) MOVING(1e-40, 0, 0) ", 'motion': 'kinematic'");
    test_step(world, 1);
    assert_near(test_velocity(world, "speck").x, 1e-40, 1e-44);
    test_world *copy = test_reopen(world, world->options);
    assert_string_equal(copy->host.log, "");
    assert_int_equal(test_hash(copy), test_hash(world));
    test_close(copy);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_damped_body_stops_exactly),
                                       WORLD_TEST(a_resting_stack_keeps_no_denormal),
                                       WORLD_TEST(a_denormal_that_is_given_is_kept_and_resumes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
