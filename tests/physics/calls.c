/* Typed calls reach every property, and give the same bits as the commands that they stand for. */
#include "calls/layouts.h"
#include "model/schema.h"
#include "random_worlds.h"

#include <cairn/physics_calls.h>
#include <fenv.h>
#include <formats/command.h>
#include <stdlib.h>

static const cairn_physics_calls *calls(void) {
    return test_interface(CAIRN_PHYSICS_CALLS);
}

#define CALL(on, function, ...) calls()->function((on)->world, __VA_ARGS__, &(on)->error)

static void assert_has_fields(const layout *layout, const property *const *properties) {
    FOR_EACH_PROPERTY (each, properties) {
        const field *found = NULL;
        FOR_EACH_OF (field, layout->fields, layout->field_count)
            found = strcmp(field->key, each->name) ? found : field;
        test_case("%s", each->name);
        assert_near(found || !strcmp(each->name, "epoch"), 1, 0);
        if (found && each->members)
            assert_has_fields(found->inner, each->members);
        else if (found && each->type < CAIRN_PROPERTY_CHOICE &&
                 each->type != CAIRN_PROPERTY_BOOLEAN)
            assert_near(found->width, each->width, 0);
        for (size_t i = 0; found && each->choices && each->choices[i]; i++)
            assert_string_equal(found->choices[i + !found->choices[0]], each->choices[i]);
    }
}

static void every_type_and_property_has_a_member(void **state) {
    (void)state;
    const family *families[] = {&part_family, &constraint_family, &force_family, &settings_family,
                                &shape_family};
    for (cairn_kind kind = CAIRN_PART; kind < COUNT(families); kind++) {
        const layout *layout = families[kind] == &shape_family ? &shape_layout : layout_of(kind);
        FOR_EACH_OF (schema, families[kind]->schemas, families[kind]->schema_count) {
            assert_has_fields(layout, (*schema)->properties);
            bool is_listed = !(*schema)->name;
            for (uint32_t i = 0; !is_listed && i < layout->fields->choice_count; i++)
                is_listed = !strcmp(layout->fields->choices[i], (*schema)->name);
            assert_true(is_listed);
        }
    }
}

/* Reads each object of a kind, and adds it to the copy. */
#define COPY_OBJECTS(from, to, kind, type, get, add)                                \
    do {                                                                            \
        cairn_id ids[2 * RANDOM_PARTS], made;                                       \
        size_t count = (from)->physics->list((from)->world, kind, ids, COUNT(ids)); \
        assert_in_range(count, 1, COUNT(ids));                                      \
        FOR_EACH_OF (id, ids, count) {                                              \
            type descriptor;                                                        \
            assert_true(CALL(from, get, *id, &descriptor));                         \
            if (!CALL(to, add, &descriptor, 1, &made))                              \
                fail_msg("%s", (to)->error.message);                                \
            assert_int_equal(made, *id);                                            \
        }                                                                           \
    } while (0)

static void what_is_read_makes_the_same_world_again(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++) {
        test_world *world = random_world(&(dice){seed}, (test_options){0});
        test_world *copy = test_begin(NULL);
        test_apply(world, "{'op': 'set', 'settings': {'wind': [1, 2, 3], 'sleep': false}}");
        test_apply(world,
                   "{'op': 'set', 'shape': 'ball', 'value': {'type': 'sphere', 'radius': 2}}");
        test_add_part(world, NULL, "'shape': 'ball', 'user_data': 9007199254740991");
        cairn_settings_desc settings;
        assert_true(CALL(world, get_settings, &settings) && CALL(copy, set_settings, &settings));
        assert_true(CALL(copy, set_layer, "debris", (const char *[]){"terrain"}, 1));
        assert_true(
            CALL(copy, set_shape, "ball", &(cairn_shape_desc){CAIRN_SHAPE_SPHERE, .radius = 2}));
        COPY_OBJECTS(world, copy, CAIRN_PART, cairn_part_desc, get_part, add_parts);
        COPY_OBJECTS(world, copy, CAIRN_CONSTRAINT, cairn_constraint_desc, get_constraint,
                     add_constraints);
        COPY_OBJECTS(world, copy, CAIRN_FORCE, cairn_force_desc, get_force, add_forces);
        assert_string_equal(test_text(copy), test_text(world));
        test_close(world);
        test_close(copy);
    }
}

static void zero_is_the_default_unless_it_is_given(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    cairn_id ids[2];
    const cairn_part_desc parts[] = {{.name = "plain"},
                                     {.name = "ice",
                                      .shape.type = CAIRN_SHAPE_CAPSULE,
                                      .position = {0, 2, 0},
                                      .given.friction = true}};
    assert_true(CALL(world, add_parts, parts, 2, ids));
    assert_contains(test_inspect(world, CAIRN_PART, "plain"),
                    "'plain', 'shape': {'type': 'point'}}");
    assert_contains(
        test_inspect(world, CAIRN_PART, "ice"),
        "{'type': 'capsule', 'radius': 0.5, 'length': 1}, 'position': [0, 2, 0], 'friction': 0}");

    assert_true(CALL(world, set_parts, ids + 1, &(cairn_part_desc){.restitution = 0.5f}, 1));
    assert_contains(test_inspect(world, CAIRN_PART, "ice"), "'friction': 0, 'restitution': 0.5}");
    assert_true(CALL(world, set_parts, ids + 1, &(cairn_part_desc){.reset.friction = true}, 1));
    assert_contains(test_inspect(world, CAIRN_PART, "ice"), "[0, 2, 0], 'restitution': 0.5}");

    cairn_id hinge;
    const cairn_constraint_desc door = {CAIRN_CONSTRAINT_HINGE,
                                        .b = ids[1],
                                        .name = "hinge",
                                        .limits = {-INFINITY, 1},
                                        .motor = {.speed = 2, .max_force = 30},
                                        .given.at = true};
    assert_true(CALL(world, add_constraints, &door, 1, &hinge));
    assert_near(test_constraint(world, "hinge").at_b[1], 0, 1e-6);
    assert_true(CALL(world, set_constraints, &hinge,
                     &(cairn_constraint_desc){.motor.given.speed = true}, 1));
    assert_contains(test_inspect(world, CAIRN_CONSTRAINT, "hinge"),
                    "'limits': [null, 1], 'motor': {'max_force': 30}");
    test_close(world);
}

#define assert_refused(world, piece, ...)               \
    do {                                                \
        assert_false(CALL(world, __VA_ARGS__));         \
        assert_contains((world)->error.message, piece); \
    } while (0)

static void a_stale_id_or_a_bad_number_changes_nothing(void **state) {
    (void)state;
    test_world *world = random_world(&(dice){1}, (test_options){0});
    test_add_part(world, "good", CUBE(1) AT(0, 30, 0));
    test_add_part(world, "gone", CUBE(1) AT(0, 40, 0));
    const cairn_id ids[] = {test_id(world, CAIRN_PART, "good"), test_id(world, CAIRN_PART, "gone")};
    const cairn_id twice[] = {ids[0], ids[0]};
    test_remove(world, CAIRN_PART, "gone");
    test_step(world, 5);
    byte_buffer before = test_save(world);
    uint64_t revision = test_status(world).revision;

    const float good[] = {1, 2, 3, 4, 5, 6}, bad[] = {1, 2, 3, 4, NAN, 6}, vast[] = {0, -1e30f, 0};
    assert_refused(world, "no part has the id", push, ids[1], good);
    assert_refused(world, "no part has the id", set_velocity, ids[1], good);
    assert_refused(world, "force: the number is not finite", push, ids[0], bad + 3);
    assert_refused(world, "torque: -1", torque, ids[0], vast);
    assert_refused(world, "spin: the number is not finite", set_spin, ids[0], bad + 3);
    assert_refused(world, "velocity: -1", set_velocity, ids[0], vast);
    assert_refused(world, "at: the number", impulse, ids[0], good, (double[]){0, INFINITY, 0});
    assert_refused(world, "commands[1]: no part", push_parts, ids, good, NULL, 2);
    assert_refused(world, "commands[1]", impulse_parts, twice, bad, 2);
    assert_refused(world, "commands[1]", set_velocities, twice, good, bad, 2);
    assert_refused(world, "nothing has the id", remove, ids, 2);
    assert_refused(world, "no part has the id", get_part, ids[1], &(cairn_part_desc){0});
    assert_refused(world, "commands[1]: no part", set_parts, ids,
                   (cairn_part_desc[]){{.mass = 5}, {.mass = 5}}, 2);
    assert_refused(world, "commands[2]: new part: mass: -1 is out of range", add_parts,
                   (cairn_part_desc[]){{.mass = 1}, {.layer = "terrain"}, {.mass = -1}}, 3, NULL);
    assert_refused(world, "motion: 9 is none", add_parts, &(cairn_part_desc){.motion = 9}, 1, NULL);
    assert_refused(world, "reserved", add_parts, &(cairn_part_desc){.reserved[7] = 1}, 1, NULL);
    assert_refused(world, "user_data", add_parts, &(cairn_part_desc){.user_data = UINT64_MAX}, 1,
                   NULL);
    assert_refused(world, "shape: points: it is NULL", add_parts,
                   &(cairn_part_desc){.shape = {CAIRN_SHAPE_HULL, .point_count = 4}}, 1, NULL);
    assert_refused(
        world, "the limit is", add_parts,
        &(cairn_part_desc){.shape = {CAIRN_SHAPE_HULL, .points = good, .point_count = UINT32_MAX}},
        1, NULL);
    assert_refused(world, "cone", add_constraints,
                   &(cairn_constraint_desc){CAIRN_CONSTRAINT_ROD, .b = ids[0], .cone = 1}, 1, NULL);

    byte_buffer after = test_save(world);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
    assert_int_equal(test_status(world).revision, revision);
    buffer_release(&before);
    buffer_release(&after);
    test_close(world);
}

static bool keep_command(void *list, const cairn_command *command, const cairn_command *inverse) {
    (void)inverse;
    return command_list_add(list, command);
}

static void blow_at_random(test_world *world, dice dice) {
    enum { BULK = 3 };
    cairn_id all[2 * RANDOM_PARTS], parts[BULK];
    int count = (int)world->physics->list(world->world, CAIRN_PART, all, COUNT(all));
    float numbers[2][3 * BULK];
    for (int i = 0; i < 3 * BULK; i++) {
        parts[i / 3] = all[roll_below(&dice, count)];
        numbers[0][i] = roll_one_in(&dice, 2) ? 0 : (float)roll_between(&dice, -3, 3);
        numbers[1][i] = roll_one_in(&dice, 2) ? 0 : (float)roll_between(&dice, -3, 3);
    }
    int choice = roll_below(&dice, 8);
    /* The quick way runs in the caller's floating-point mode. */
    fesetround(FE_TOWARDZERO);
    bool done = choice == 0   ? CALL(world, push, parts[0], numbers[0])
                : choice == 1 ? CALL(world, torque, parts[0], numbers[0])
                : choice == 2 ? CALL(world, set_velocity, parts[0], numbers[0])
                : choice == 3 ? CALL(world, set_spin, parts[0], numbers[0])
                : choice == 4 ? CALL(world, push_parts, parts, numbers[0], numbers[1], BULK)
                : choice == 5 ? CALL(world, set_velocities, parts, numbers[0], numbers[1], BULK)
                : choice == 6 ? CALL(world, impulse_parts, parts, numbers[0], BULK)
                              : CALL(world, push_at, parts[0], numbers[0], (double[]){1, 2, 3});
    fesetround(FE_TONEAREST);
    assert_true(done);
}

/* One world takes the quick way. The second is listened to, so it takes commands; and the third
 * takes those as JSON, through a save at times. */
static void blows_give_the_bits_of_their_commands(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) {
        test_world *worlds[3];
        command_list heard = {0};
        byte_buffer json = {0};
        const cairn_sink sink = buffer_sink(&json);
        for (int i = 0; i < 3; i++)
            worlds[i] = random_world(&(dice){seed}, (test_options){0});
        calls()->listen(worlds[1]->world, &(cairn_listener){&heard, keep_command});
        for (uint64_t blow = 0; blow < 600; blow++) {
            test_case("seed %d, blow %d", (int)seed, (int)blow);
            blow_at_random(worlds[0], (dice){seed * 1000 + blow});
            blow_at_random(worlds[1], (dice){seed * 1000 + blow});
            assert_int_equal(heard.count, blow + 1);
            buffer_clear(&json);
            assert_true(command_write(&heard.commands[blow], &sink));
            assert_true(test_try_apply(worlds[2], buffer_bytes(&json)));
            if (blow % 97 == 0) {
                test_world *reopened = test_reopen(worlds[2], (test_options){1, CAIRN_SIMD_SCALAR});
                test_close(worlds[2]);
                random_world_register(worlds[2] = reopened);
            }
            for (int i = 0; blow % 8 == 7 && i < 3; i++) {
                test_step(worlds[i], 1);
                assert_near(test_hash(worlds[i]) == test_hash(worlds[0]), 1, 0);
            }
        }
        for (int i = 0; i < 3; i++)
            test_close(worlds[i]);
        arena_release(&heard.memory);
        buffer_release(&json);
    }
}

static void a_new_velocity_is_swept_in_the_next_step(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS ", " SLEEPLESS);
    test_add_part(world, "bullet", SPHERE(0.05) MOVING(0, 0, 0.1));
    test_add_part(world, "target", CUBE(1) ", 'mass': 1e5" AT(3, 0, 0));
    cairn_id bullet = test_id(world, CAIRN_PART, "bullet");
    for (int round = 0; round < 2; round++) {
        test_step(world, 1);
        assert_true(CALL(world, set_velocity, bullet, (float[]){round ? 600 : 0, 0, 0}));
    }
    test_step(world, 1);
    assert_below(test_position(world, "bullet").x, 2.5);
    test_close(world);
}

static void user_data_is_saved_with_every_kind_of_object(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    cairn_id ids[3];
    assert_true(CALL(world, add_parts, &(cairn_part_desc){.user_data = 1ull << 52}, 1, ids));
    assert_true(CALL(world, add_constraints,
                     &(cairn_constraint_desc){CAIRN_CONSTRAINT_BALL, .b = ids[0], .user_data = 7},
                     1, ids + 1));
    assert_true(
        CALL(world, add_forces, &(cairn_force_desc){.part = ids[0], .user_data = 8}, 1, ids + 2));
    test_world *reopened = test_reopen(world, (test_options){0});
    assert_int_equal(calls()->user_data(reopened->world, ids[0]), 1ull << 52);
    assert_int_equal(calls()->user_data(reopened->world, ids[1]), 7);
    assert_int_equal(calls()->user_data(reopened->world, ids[2]), 8);
    assert_true(CALL(reopened, remove, ids, 3));
    assert_int_equal(calls()->user_data(reopened->world, ids[0]), 0);
    test_close(world);
    test_close(reopened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_type_and_property_has_a_member),
        WORLD_TEST(what_is_read_makes_the_same_world_again),
        WORLD_TEST(zero_is_the_default_unless_it_is_given),
        WORLD_TEST(a_stale_id_or_a_bad_number_changes_nothing),
        WORLD_TEST(blows_give_the_bits_of_their_commands),
        WORLD_TEST(a_new_velocity_is_swept_in_the_next_step),
        WORLD_TEST(user_data_is_saved_with_every_kind_of_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
