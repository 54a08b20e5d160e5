/* A joint's torque and speed, and breaking by torque. */
#include "test_mechanics.h"

/* Each holds 3 kg level at 2 m from its anchor. */
static const struct {
    const char *type, *members;
} brackets[] = {{"hinge", "'axis': [0, 1, 0]"},
                {"hinge", "'axis': [0, 0, 1], 'motor': {'speed': 0}"},
                {"hinge", "'axis': [0, 0, 1], 'limits': [0, 1]"},
                {"slider", "'axis': [0, 0, 1]"},
                {"ball", "'axis': [0, 0, 1], 'twist': [0, 1]"},
                {"general", "'linear_z': {}"}};

#define MOMENT (3 * 2 * GRAVITY)

static test_world *begin_bracket(size_t kind, double break_torque) {
    test_case("a %s with %s", brackets[kind].type, brackets[kind].members);
    test_world *world = test_begin(SLEEPLESS);
    test_add_part(world, "sign", CUBE(2) AT(2, 0, 0) ", 'mass': 3");
    test_join(world, "bracket", brackets[kind].type, NULL, "sign",
              "'at': [0, 0, 0], %s, 'break_torque': %g", brackets[kind].members, break_torque);
    return world;
}

static void a_bracket_carries_the_moment_of_its_load(void **state) {
    (void)state;
    for (size_t kind = 0; kind < COUNT(brackets); kind++) {
        test_world *world = begin_bracket(kind, 1.5 * MOMENT);
        test_run(world, 1);
        assert_near(test_constraint_detail(world, "bracket").torque, MOMENT, 0.005 * MOMENT);
        assert_false(test_constraint(world, "bracket").flags & CAIRN_CONSTRAINT_BROKEN);
        test_world *copy = test_reopen(world, world->options);
        assert_near(test_constraint_detail(copy, "bracket").torque,
                    test_constraint_detail(world, "bracket").torque, 0);
        test_close(copy);
        test_close(world);
    }
}

static void a_bracket_breaks_past_its_torque(void **state) {
    (void)state;
    for (size_t kind = 0; kind < COUNT(brackets); kind++) {
        test_world *world = begin_bracket(kind, 0.95 * MOMENT);
        int breaks = 0;
        for (int step = 0; step < RATE; step++) {
            test_step(world, 1);
            breaks += test_event(world, CAIRN_EVENT_BREAK) != NULL;
        }
        assert_int_equal(breaks, 1);
        assert_below(test_position(world, "sign").y, -3);
        assert_near(test_constraint_detail(world, "bracket").torque, 0, 0);
        test_close(world);
    }
}

static void a_speed_is_that_of_b_relative_to_a(void **state) {
    (void)state;
    static const struct {
        const char *type, *members;
        double speed;
    } cases[] = {{"hinge", "'axis': [0, 0, 1]", 3},
                 {"ball", "'axis': [0, 0, 1]", 5},
                 /* The point of a that is at b moves along y at 2 m/s. */
                 {"slider", "'axis': [0, 1, 0]", 5},
                 {"suspension", "'axis': [0, 1, 0]", 5},
                 {"rope", "'length': 9", -6},
                 {"spring", "'length': 9", -6},
                 {"no_collide", NULL, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        test_case("a %s", cases[i].type);
        test_world *world = test_begin(NULL);
        test_add_part(world, "a", CUBE(1) MOVING(1, 0, 0) SPINNING(0, 0, 1));
        test_add_part(world, "b", CUBE(1) AT(2, 0, 0) MOVING(-5, 7, 0) SPINNING(4, 0, 4));
        test_join(world, "joint", cases[i].type, "a", "b", cases[i].members ? "%s" : NULL,
                  cases[i].members);
        assert_near(test_constraint_detail(world, "joint").speed, cases[i].speed, 1e-5);
        test_close(world);
    }
}

static void a_hard_drive_has_its_own_speed(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "fan", CUBE(1));
    test_join(world, "shaft", "motor", NULL, "fan", "'speed': -7");
    test_run(world, 1);
    assert_near(test_constraint_detail(world, "shaft").speed, -7, 1e-3);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_bracket_carries_the_moment_of_its_load),
                                       WORLD_TEST(a_bracket_breaks_past_its_torque),
                                       WORLD_TEST(a_speed_is_that_of_b_relative_to_a),
                                       WORLD_TEST(a_hard_drive_has_its_own_speed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
