/* Commands apply wholly or not at all, and each has an inverse. */
#include "inventor.h"
#include "test_world.h"

#include <formats/text.h>
#include <stdlib.h>

enum { WORLDS = 60, COMMANDS_EACH = 80, COMMANDS_A_STEP = 8 };

#define BOX "{'type': 'box', 'size': [1, 1, 1]}"

/* A cart, as a body and a load that is attached to it, with two wheels that are geared together. */
#define CART                                                                                  \
    "{'cairn': 1, 'shapes': {'box': " BOX "}, 'layers': {'cargo': ['terrain']}, 'parts': ["   \
    "{'name': 'ground', 'layer': 'terrain', 'shape': {'type': 'plane'}},"                     \
    "{'name': 'body', 'shape': 'box', 'position': [0, 0.5, 0], 'mass': 2},"                   \
    "{'name': 'load', 'shape': 'box', 'position': [0, 1.5, 0], 'mass': 2, 'layer': 'cargo'}," \
    "{'name': 'front', 'shape': " BOX ", 'position': [2, 0.5, 0], 'mass': 1},"                \
    "{'name': 'back', 'shape': " BOX ", 'position': [-2, 0.5, 0], 'mass': 1}],"               \
    "'constraints': [{'name': 'glue', 'type': 'attach', 'a': 'body', 'b': 'load'},"           \
    "{'name': 'one', 'type': 'hinge', 'a': 'body', 'b': 'front', 'axis': [0, 0, 1]},"         \
    "{'name': 'two', 'type': 'hinge', 'a': 'body', 'b': 'back', 'axis': [0, 0, 1]},"          \
    "{'name': 'chain', 'type': 'gear', 'a': 'one', 'b': 'two'}],"                             \
    "'forces': [{'name': 'air', 'type': 'drag', 'part': 'front', 'linear': 1}]}"

/* Each for the caller to free. */
static char *copy_text(test_world *world) {
    return strdup(test_text(world));
}

static char *apply_as_given(test_world *world, const char *command) {
    buffer_clear(&world->inverse);
    cairn_sink sink = buffer_sink(&world->inverse);
    return world->physics->apply(world->world, text_bytes(command), &sink, &world->error)
               ? strdup(buffer_text(&world->inverse))
               : NULL;
}

static void assert_text(test_world *world, const char *wanted, const char *command) {
    if (strcmp(test_text(world), wanted) != 0)
        print_error("after %s\n", command);
    assert_string_equal(test_text(world), wanted);
}

static char *apply_undo_and_redo(test_world *world, const char *command) {
    char *before = copy_text(world), *inverse = apply_as_given(world, command);
    if (inverse) {
        char *after = copy_text(world), *redo = apply_as_given(world, inverse);
        if (!redo) {
            fail_msg("%s: %s", inverse, world->error.message);
            abort();
        }
        assert_text(world, before, command);
        free(apply_as_given(world, redo));
        assert_text(world, after, command);
        free(after);
        free(redo);
    } else {
        assert_text(world, before, command);
    }
    free(before);
    return inverse;
}

static void every_inverse_restores_the_text(void **state) {
    (void)state;
    inventor maker = inventor_start(test_interface(CAIRN_PHYSICS), 1);
    int accepted = 0;
    for (uint32_t i = 0; i < WORLDS; i++) {
        test_world *world = test_open("{'cairn': 1}");
        maker.world = world->world;
        maker.wildness = i % 3 * 5;
        for (int count = 0; count < COMMANDS_EACH; count++) {
            char *command = take_text(invent_command(&maker));
            char *inverse = apply_undo_and_redo(world, command);
            accepted += inverse != NULL;
            free(command);
            free(inverse);
            test_step(world, i % 2 && count % COMMANDS_A_STEP == 0);
        }
        test_close(world);
    }
    inventor_stop(&maker);
    assert_in_range(100 * accepted / (WORLDS * COMMANDS_EACH), 50, 95);
}

static void undoing_all_gives_back_the_first_world(void **state) {
    (void)state;
    inventor maker = inventor_start(test_interface(CAIRN_PHYSICS), 2);
    for (uint32_t i = 0; i < WORLDS; i++) {
        test_world *world = test_open(CART);
        maker.world = world->world;
        char *first = copy_text(world), *inverses[COMMANDS_EACH];
        for (int count = 0; count < COMMANDS_EACH; count++) {
            char *command = take_text(invent_command(&maker));
            inverses[count] = apply_as_given(world, command);
            free(command);
        }
        assert_string_not_equal(test_text(world), first);
        for (int count = COMMANDS_EACH; count--;) {
            free(inverses[count] ? apply_as_given(world, inverses[count]) : NULL);
            free(inverses[count]);
        }
        assert_string_equal(test_text(world), first);
        free(first);
        test_close(world);
    }
    inventor_stop(&maker);
}

static void a_refused_command_leaves_no_trace_in_the_run(void **state) {
    (void)state;
    static const char *const refused[][2] = {
        {"{'op': 'add', 'constraint': {'type': 'motor', 'a': 'body', 'b': 'load'}}", "loop"},
        {"{'op': 'add', 'constraint': {'type': 'ball', 'a': 'body', 'b': 'body'}}", "itself"},
        {"{'op': 'add', 'constraint': {'type': 'gear', 'a': 'one', 'b': 'glue'}}", "hinges"},
        {"{'op': 'set', 'constraint': 'one', 'values': {'b': 'back', 'limits': [1, 0]}}", "limits"},
        {"{'op': 'set', 'constraint': 'one', 'values': {'type': 'ball'}}", "cannot change"},
        {"{'op': 'set', 'part': 'body', 'values': {'spin': [1, 0, 0], 'name': 'load'}}", "already"},
        {"{'op': 'set', 'shape': 'box', 'value': {'type': 'plane'}}", "cannot be dynamic"},
        {"{'op': 'set', 'layer': 'new', 'collides': ['newer']}", "newer"},
        {"{'op': 'remove', 'shape': 'box'}", "still used"},
        {"{'op': 'remove', 'layer': 'cargo'}", "still has parts"},
        {"{'op': 'remove', 'layer': 'free'}", "built in"},
        {"{'op': 'set', 'tunable': 'substeps', 'value': 0}", "must be from 1"},
        {"{'op': 'group', 'commands': [{'op': 'remove', 'part': 'ground'}, {'op': 'set', "
         "'tunable': 'substeps', 'value': 9}, {'op': 'push', 'part': 'body', 'force': [9, 0, 0]}, "
         "{'op': 'impulse', 'part': 'back', 'impulse': [0, 9, 0]}, {'op': 'add', 'part': "
         "{'shape': 'box'}}, {'op': 'remove', 'part': 'ground'}]}",
         "commands[5]: unknown part 'ground'"},
    };
    test_world *world = test_open(CART), *undisturbed = test_open(CART);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        assert_contains(test_apply_refused(world, "%s", refused[i][0]), refused[i][1]);
        test_step(world, 5);
        test_step(undisturbed, 5);
        assert_string_equal(test_text(world), test_text(undisturbed));
    }
    test_close(world);
    test_close(undisturbed);
}

static void removing_a_part_takes_what_depends_on_it(void **state) {
    (void)state;
    test_world *world = test_open(CART);
    cairn_id chain = test_id(world, CAIRN_CONSTRAINT, "chain");
    char *inverse = strdup(test_apply(world, "{'op': 'remove', 'part': 'front'}"));
    assert_int_equal(test_status(world).constraint_count, 2);
    assert_int_equal(test_status(world).force_count, 0);
    test_apply(world, "%s", inverse);
    assert_int_equal(test_id(world, CAIRN_CONSTRAINT, "chain"), chain);
    free(inverse);
    test_close(world);
}

static void an_id_is_never_given_out_twice(void **state) {
    (void)state;
    test_world *world = test_open("{'cairn': 1, 'parts': [{'shape': " BOX "}]}");
    test_apply(world, "{'op': 'remove', 'part': 1}");
    test_world *copies[] = {test_reopen(world, world->options),
                            test_open_bytes(world->options, text_bytes(test_text(world))), world};
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++) {
        test_apply(copies[i], "{'op': 'add', 'force': {'name': 'sea', 'type': 'water'}}");
        assert_int_equal(test_id(copies[i], CAIRN_FORCE, "sea"), 2);
        test_close(copies[i]);
    }
}

static void a_part_carries_those_tied_to_it_unless_it_moves_alone(void **state) {
    (void)state;
    test_world *world = test_open(CART);
    test_apply(world, "{'op': 'set', 'part': 'body', 'values': {'position': [5, 0.5, 0]}}");
    assert_near(test_part(world, "load").position[0], 5, 0);
    assert_near(test_part(world, "front").position[0], 2, 0);
    test_apply(world, "{'op': 'set', 'part': 2, 'values': {'position': [6, 1, 0]}, 'alone': true}");
    assert_near(test_part(world, "load").position[0], 5, 0);
    test_close(world);
}

static void null_restores_a_default_and_members_merge(void **state) {
    (void)state;
    test_world *world = test_open(CART);
    test_apply(world, "{'op': 'set', 'part': 'front', 'values': {'mass': null}}");
    assert_near(test_part(world, "front").mass, 1000, 0);
    test_apply(world, "{'op': 'set', 'constraint': 'one', 'values': {'motor': {'max_force': 3}}}");
    test_apply(world, "{'op': 'set', 'constraint': 'one', 'values': {'motor': {'speed': 2}}}");
    assert_contains(test_inspect(world, CAIRN_CONSTRAINT, "one"),
                    "'motor': {'speed': 2, 'max_force': 3}");
    test_close(world);
}

static void a_new_rate_keeps_the_time(void **state) {
    (void)state;
    test_world *world = test_open("{'cairn': 1}");
    test_step(world, 30);
    test_apply(world, "{'op': 'set', 'settings': {'rate': 10}}");
    test_step(world, 5);
    assert_near(test_status(world).time, 1, 0);
    test_close(world);
}

static bool refuse_bytes(void *context, const void *data, size_t size) {
    (void)context, (void)data, (void)size;
    return false;
}

static void a_command_whose_inverse_is_lost_is_undone(void **state) {
    (void)state;
    test_world *world = test_open(CART);
    char *before = copy_text(world);
    assert_false(world->physics->apply(world->world,
                                       text_bytes("{\"op\": \"remove\", \"part\": \"body\"}"),
                                       &(cairn_sink){NULL, refuse_bytes}, NULL));
    assert_string_equal(test_text(world), before);
    free(before);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_inverse_restores_the_text),
        cmocka_unit_test(undoing_all_gives_back_the_first_world),
        cmocka_unit_test(a_refused_command_leaves_no_trace_in_the_run),
        cmocka_unit_test(removing_a_part_takes_what_depends_on_it),
        cmocka_unit_test(an_id_is_never_given_out_twice),
        cmocka_unit_test(a_part_carries_those_tied_to_it_unless_it_moves_alone),
        cmocka_unit_test(null_restores_a_default_and_members_merge),
        cmocka_unit_test(a_new_rate_keeps_the_time),
        cmocka_unit_test(a_command_whose_inverse_is_lost_is_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
