/* Worlds as people type them: few digits, overlapping parts, odd masses, long chains and every kind
 * of constraint. Each saves, opens, and goes on to the same bits. */
#include "dice.h"
#include "solids.h"

#include <formats/text.h>

#ifndef SEEDS /* define it higher for a longer search */
#define SEEDS 30
#endif

enum { MOST_PARTS = 14, RIGID_TYPES = 4, LINK_TYPES = 14, STEPS = 12 };

static const char *const link_types[LINK_TYPES] = {
    "attach",     "fixed", "motor", "piston", "ball",   "hinge",  "slider",
    "suspension", "rod",   "rope",  "spring", "bungee", "magnet", "no_collide"};

/* A unit vector of `count` numbers, rounded as by hand. Five digits just pass for unit. */
static void type_unit(dice *dice, byte_buffer *json, const char *key, int count) {
    static const int digits[] = {2, 3, 4, 5, 5, 5, 6};
    double numbers[4], squared = 0;
    for (int i = 0; i < count; i++) {
        numbers[i] = i && roll_one_in(dice, 3) ? 0 : roll_between(dice, 0.1, 1);
        squared += numbers[i] * numbers[i];
    }
    int kept = digits[roll_below(dice, COUNT(digits))], turn = roll_below(dice, count);
    test_append(json, ", '%s': [", key);
    for (int i = 0; i < count; i++)
        test_append(json, "%.*f%s", kept, numbers[(i + turn) % count] / sqrt(squared),
                    i + 1 < count ? ", " : "]");
}

static void type_part(dice *dice, byte_buffer *json, int number, double x) {
    static const double masses[] = {0.001, 0.037, 1, 2.5, 70, 1234.5, 1e5};
    dvec3 at = roll_vector(dice, 0.4), spin = roll_vector(dice, 3);
    test_append(json, "{'name': 'part %d', %s, 'position': [%.2f, %.1f, %.2f]", number,
                SOLID((solid)roll_below(dice, SOLID_COUNT), 0.7), x + at.x, 0.7 + at.y, at.z);
    type_unit(dice, json, "rotation", 4);
    if (roll_one_in(dice, 2))
        test_append(json, ", 'mass': %g", masses[roll_below(dice, COUNT(masses))]);
    if (roll_one_in(dice, 2))
        test_append(json, ", 'spin': [%.1f, %.1f, %.0f]", spin.x, spin.y, spin.z);
    test_append(json, "}");
}

/* `a` is negative for the world. Leaves the object open. */
static void type_link(dice *dice, byte_buffer *json, int type, int a, int b) {
    const char *name = link_types[type];
    test_append(json, "{'type': '%s', 'b': 'part %d'", name, b);
    if (a >= 0)
        test_append(json, ", 'a': 'part %d'", a);
    if (strstr("fixed motor piston ball hinge slider suspension", name))
        type_unit(dice, json, "axis", 3);
    if (strstr("motor piston", name))
        test_append(json, ", 'speed': %.1f", roll_between(dice, -2, 2));
    if (strstr("hinge slider", name) && roll_one_in(dice, 2))
        test_append(json, ", 'limits': [-0.785, 1.57], 'motor': {'speed': 1, 'max_force': 50}");
}

/* The constraints form a tree, so that no hard ones make a loop. A gear joins the last two hinges.
 * `only` is the one type of a chain, or negative for a tree of all types. */
static test_world *open_typed(dice *dice, int count, int only) {
    byte_buffer json = {0};
    test_append(&json, "{'cairn': 1, 'parts': [{'shape': {'type': 'plane'}" TERRAIN "}");
    for (int i = 0; i < count; i++) {
        test_append(&json, ", ");
        type_part(dice, &json, i, 0.5 * i);
    }
    test_append(&json, "], 'constraints': [");
    int hinges = 0;
    for (int i = 1; i < count; i++) {
        int type =
            only >= 0 ? only : roll_below(dice, roll_one_in(dice, 3) ? RIGID_TYPES : LINK_TYPES);
        test_append(&json, "%s", i > 1 ? ", " : "");
        type_link(dice, &json, type, only >= 0 ? i - 1 : roll_below(dice, i + 1) - 1, i);
        if (strstr("hinge slider", link_types[type]))
            test_append(&json, ", 'name': 'axle %d'", hinges++);
        test_append(&json, "}");
    }
    if (hinges > 1)
        test_append(&json, ", {'type': 'gear', 'a': 'axle %d', 'b': 'axle %d', 'ratio': -0.333}",
                    hinges - 2, hinges - 1);
    test_append(&json, "]}");
    test_world *world = test_open_bytes((test_options){0}, buffer_bytes(&json));
    buffer_release(&json);
    return world;
}

/* Closes the world. */
static void assert_survives_saving(test_world *world, int steps) {
    for (int round = 0; round < 3; round++) {
        test_world *from_file = test_reopen(world, (test_options){0});
        test_world *from_text = test_open_bytes((test_options){0}, text_bytes(test_text(world)));
        assert_string_equal(from_file->host.log, "");
        assert_string_equal(test_text(from_file), test_text(world));
        assert_string_equal(test_text(from_text), test_text(world));
        test_step(world, steps);
        test_step(from_file, steps);
        assert_int_equal(test_hash(from_file), test_hash(world));
        test_close(from_file);
        test_close(from_text);
        /* An edit takes the body apart, and makes it again from what it would have saved. */
        test_set(world, CAIRN_PART, "part 1", "'linear_damping': 0.%d", round);
    }
    test_close(world);
}

static void typed_worlds_survive_saving(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        test_case("seed %d", seed);
        dice dice = {(uint64_t)seed};
        assert_survives_saving(open_typed(&dice, 2 + roll_below(&dice, MOST_PARTS - 1), -1), STEPS);
    }
}

static void long_chains_of_each_kind_survive_saving(void **state) {
    (void)state;
    for (int type = 0; type < LINK_TYPES; type++) {
        test_case("%s", link_types[type]);
        assert_survives_saving(
            open_typed(&(dice){(uint64_t)type}, type < RIGID_TYPES ? 200 : 40, type), 3);
    }
}

/* A new part, or a rigid constraint, which may be refused for making a loop. */
static void type_growth(dice *dice, byte_buffer *command, int *count) {
    buffer_clear(command);
    if (roll_one_in(dice, 3)) {
        test_append(command, "{'op': 'add', 'part': ");
        type_part(dice, command, *count, roll_between(dice, 0, 2 * MOST_PARTS));
        ++*count;
    } else {
        int type = roll_one_in(dice, 4) ? roll_below(dice, RIGID_TYPES) : 0;
        test_append(command, "{'op': 'add', 'constraint': ");
        int a = roll_below(dice, *count + 1) - 1;
        type_link(dice, command, type, a, roll_below(dice, *count));
        test_append(command, "}");
    }
    test_append(command, "}");
}

/* Boxes in a row that have fallen asleep, some of them hinged to the next. */
static test_world *open_sleepers(int count) {
    test_world *world = test_begin_on_ground(NULL);
    for (int i = 0; i < count; i++) {
        test_add_part(world, NUMBERED("part", i), CUBE(1) ", 'position': [%d, 0.5, 0]", 2 * i);
        if (i % 3 == 1)
            test_join(world, NULL, "hinge", NUMBERED("part", i - 1), NUMBERED("part", i), NULL);
    }
    test_run(world, 1);
    assert_int_equal(test_status(world).awake_bodies, 0);
    return world;
}

/* Attaching puts off assembling a body until something needs it. */
static void looking_at_a_growing_body_changes_nothing(void **state) {
    (void)state;
    byte_buffer command = {0};
    for (int seed = 0; seed < SEEDS; seed++) {
        test_case("seed %d", seed);
        dice dice = {(uint64_t)seed};
        int count = MOST_PARTS, accepted = 0;
        test_world *unseen = open_sleepers(count), *watched = open_sleepers(count);
        for (int burst = 0; burst < 3; burst++) {
            for (int i = 0; i < 6; i++) {
                type_growth(&dice, &command, &count);
                bool outcome = test_try_apply(unseen, buffer_bytes(&command));
                assert_int_equal(test_try_apply(watched, buffer_bytes(&command)), outcome);
                accepted += outcome;
                test_part(watched, "part 0");
                if (roll_one_in(&dice, 6)) {
                    test_world *reopened = test_reopen(watched, (test_options){0});
                    test_close(watched);
                    watched = reopened;
                }
            }
            test_step(unseen, 4);
            test_step(watched, 4);
            assert_int_equal(test_hash(watched), test_hash(unseen));
            assert_int_equal(test_status(watched).awake_bodies, test_status(unseen).awake_bodies);
        }
        assert_above(accepted, 9);
        test_close(watched);
        assert_survives_saving(unseen, 1); /* so no loop was let through */
    }
    buffer_release(&command);
}

static void a_gear_may_work_out_any_phase(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    for (int i = 0; i < 2; i++) {
        test_add_part(world, NUMBERED("part", i), CUBE(1) ", 'position': [%d, 0, 0]", 2 * i);
        test_join(world, NUMBERED("axle", i), "hinge", NULL, NUMBERED("part", i), NULL);
    }
    test_join(world, NULL, "gear", "axle 0", "axle 1", "'ratio': 1e6");
    test_set(world, CAIRN_CONSTRAINT, "axle 0", "'coordinate': 1e30");
    test_set(world, CAIRN_CONSTRAINT, "axle 1", "'at': [2, 1, 0]");
    assert_contains(test_text(world), "'phase': -1e");
    assert_survives_saving(world, 0);
}

static void a_part_that_is_let_go_too_fast_resumes(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "part 1", CUBE(1) AT(1e6, 0, 0) ", 'motion': 'kinematic'");
    test_join(world, "sling", "motor", NULL, "part 1", "'at': [0, 0, 0], 'speed': 1e5");
    test_step(world, 1);
    assert_above(dvec3_length(test_velocity(world, "part 1")), 1e10);
    test_remove(world, CAIRN_CONSTRAINT, "sling");
    assert_survives_saving(world, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(typed_worlds_survive_saving),
                                       WORLD_TEST(long_chains_of_each_kind_survive_saving),
                                       WORLD_TEST(looking_at_a_growing_body_changes_nothing),
                                       WORLD_TEST(a_gear_may_work_out_any_phase),
                                       WORLD_TEST(a_part_that_is_let_go_too_fast_resumes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
