/* Every property that the plugin describes is kept: by the model, by text and by chunks. */
#include "inventor.h"
#include "test_world.h"

#include <float.h>
#include <formats/json_reader.h>
#include <formats/text.h>
#include <stdlib.h>

enum { VALUES_EACH = 6 };

/* Stepped, so that the defaults that depend on the time are not zero. */
#define YARD                                                                                       \
    "{'cairn': 1, 'step': 90, 'layers': {'debris': [], 'ghosts': ['free']}, 'shapes': {"           \
    "'brick': {'type': 'box', 'size': [1, 2, 3]}, 'wheel': {'type': 'sphere', 'radius': 1}},"      \
    "'parts': [{'id': 11, 'name': 'left', 'shape': 'brick', 'position': [-1, 2, 3],"               \
    "           'rotation': [1, 2, 3, 4]},"                                                        \
    "          {'name': 'right', 'shape': 'wheel', 'position': [4, 0.1, 0]}, {'shape': 'brick'}]," \
    "'constraints': [{'name': 'hinge', 'type': 'hinge', 'b': 'left'},"                             \
    "                {'name': 'slider', 'type': 'slider', 'b': 'right'},"                          \
    "                {'type': 'hinge', 'b': 'right'}]}"

static inventor maker;

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void assert_same_world(test_world *world, test_world *copy) {
    assert_string_equal(test_text(copy), test_text(world));
    assert_int_equal(test_hash(copy), test_hash(world));
    byte_buffer file = test_save(world), again = test_save(copy);
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.data, file.data, file.size);
    buffer_release(&file);
    buffer_release(&again);
    test_close(copy);
}

static void assert_round_trips(test_world *world) {
    assert_same_world(world, test_reopen(world, world->options));
    assert_same_world(world, test_open_bytes(world->options, text_bytes(test_text(world))));
}

static bool is_reference(const json_t *property) {
    return !strcmp(text_of(property, "type"), "part") ||
           !strcmp(text_of(property, "type"), "constraint");
}

static cairn_id resolve(const test_world *world, const json_t *property, const json_t *reference) {
    cairn_kind kind = strcmp(text_of(property, "type"), "part") ? CAIRN_CONSTRAINT : CAIRN_PART;
    return json_is_string(reference) ? test_id(world, kind, json_string_value(reference))
                                     : (cairn_id)json_integer_value(reference);
}

static double length_of(const json_t *numbers) {
    double sum = 0;
    for (size_t i = 0; i < json_array_size(numbers); i++)
        sum += pow(json_number_value(json_array_get(numbers, i)), 2);
    return sqrt(sum);
}

static void assert_same_numbers(const json_t *kept, const json_t *given, double scale) {
    if (json_is_number(given)) {
        double wanted = json_number_value(given) * scale;
        assert_true(json_is_number(kept));
        assert_near(json_number_value(kept), wanted, 2 * FLT_EPSILON * fabs(wanted));
    }
    assert_int_equal(json_array_size(kept), json_array_size(given));
    for (size_t i = 0; i < json_array_size(given); i++)
        assert_same_numbers(json_array_get(kept, i), json_array_get(given, i), scale);
}

/* `kept` is the object as the world writes it, which leaves its defaults out. */
static void assert_kept(const test_world *world, const json_t *property, const json_t *kept,
                        const json_t *given) {
    const char *type = text_of(property, "type");
    kept = json_object_get(kept, text_of(property, "name"));
    kept = kept ? kept : json_object_get(property, "default");
    if (is_reference(property)) {
        assert_int_equal(resolve(world, property, kept), resolve(world, property, given));
    } else if (!strcmp(type, "object")) {
        json_t *member;
        size_t index;
        json_array_foreach (json_object_get(property, "properties"), index, member)
            assert_kept(world, member, kept, json_object_get(given, text_of(member, "name")));
    } else if (json_is_object(given)) {
        assert_string_equal(text_of(kept, "type"), text_of(given, "type"));
    } else if (json_is_number(given) || json_is_array(given)) {
        bool is_unit = !strcmp(type, "rotation") || !strcmp(type, "direction");
        assert_same_numbers(kept, given, is_unit ? 1 / length_of(given) : 1);
    } else {
        assert_true(json_equal(kept, given));
    }
}

static json_t *inspect(test_world *world, cairn_kind kind, cairn_id id) {
    buffer_clear(&world->text);
    cairn_sink sink = buffer_sink(&world->text);
    assert_true(world->physics->inspect(world->world, kind, id, &sink, NULL));
    return json_loads(buffer_text(&world->text), 0, NULL);
}

/* These follow from the others, and a value that does not fit them is corrected. */
static bool is_corrected(const json_t *property) {
    return json_object_get(property, "placing") || !strcmp(text_of(property, "name"), "offset");
}

/* Adds `base` with an invented value of one property. False if that value does not fit it. */
static bool try_property(cairn_kind kind, const json_t *base, const json_t *property) {
    static const char *const nouns[] = {"part", "constraint", "force"};
    test_world *world = test_open(YARD);
    maker.world = world->world;
    const char *key = text_of(property, "name");
    json_t *object = json_deep_copy(base), *value = invent_value(&maker, property);
    json_object_set(object, key, value);
    cairn_id id =
        strcmp(key, "id") ? test_status(world).next_id : (cairn_id)json_integer_value(value);
    char *command = take_text(json_pack("{ssso}", "op", "add", nouns[kind], object));

    bool fits = world->physics->apply(world->world, text_bytes(command), NULL, NULL);
    if (fits) {
        json_t *kept = inspect(world, kind, id);
        if (!is_corrected(property))
            assert_kept(world, property, kept, value);
        assert_round_trips(world);
        json_decref(kept);
    }
    free(command);
    json_decref(value);
    test_close(world);
    return fits;
}

static void try_type(cairn_kind kind, const json_t *properties, json_t *base) {
    json_t *property;
    size_t index;
    assert_true(json_array_size(properties) > 2);
    json_array_foreach (properties, index, property)
        for (int fitting = 0, tries = 0; fitting < VALUES_EACH; tries++) {
            if (tries > 20 * VALUES_EACH)
                fail_msg("no value of %s fits", text_of(property, "name"));
            fitting += try_property(kind, base, property);
        }
    json_decref(base);
}

static void parts_keep_every_property(void **state) {
    (void)state;
    try_type(CAIRN_PART, inventor_properties(&maker, "part", NULL),
             json_pack("{ssss}", "shape", "brick", "motion", "kinematic"));
}

static void constraints_keep_every_property(void **state) {
    (void)state;
    const char *type;
    json_t *entry;
    json_object_foreach (json_object_get(maker.description, "constraints"), type, entry) {
        bool is_gear = !strcmp(type, "gear");
        json_t *properties = json_object_get(entry, "properties"), *property;
        json_t *base = json_pack("{ssssss}", "type", type, "a", is_gear ? "hinge" : "left", "b",
                                 is_gear ? "slider" : "right");
        size_t index;
        /* With no frame it is placed afresh, and the keys that follow from that are set. */
        json_array_foreach (properties, index, property)
            if (!strcmp(text_of(property, "name"), "frame_a"))
                json_object_set_new(base, "frame_a", json_object());
        try_type(CAIRN_CONSTRAINT, properties, base);
    }
}

static void forces_keep_every_property(void **state) {
    (void)state;
    const char *type;
    json_t *entry;
    json_object_foreach (json_object_get(maker.description, "forces"), type, entry)
        try_type(CAIRN_FORCE, json_object_get(entry, "properties"),
                 json_pack("{ssss*ss*}", "type", type, "part",
                           strcmp(type, "water") ? "left" : NULL, "function",
                           strcmp(type, "custom") ? NULL : "swirl"));
}

static void shapes_keep_every_property(void **state) {
    (void)state;
    const char *type;
    json_t *entry, *property;
    size_t index;
    json_object_foreach (json_object_get(maker.description, "shapes"), type, entry) {
        json_t *shape = invent_shape(&maker, type);
        char *text = take_text(json_incref(shape));
        test_world *world =
            test_open("{'cairn': 1, 'shapes': {'it': %s}, 'parts': [{'shape': 'it', "
                      "'layer': 'terrain'}, {'shape': %s, 'motion': 'kinematic'}]}",
                      text, text);
        json_t *shapes = inspect(world, CAIRN_SHAPES, 0);
        json_array_foreach (json_object_get(entry, "properties"), index, property)
            if (strcmp(type, "hull") != 0) /* which keeps only its corners */
                assert_kept(world, property, json_object_get(shapes, "it"),
                            json_object_get(shape, text_of(property, "name")));
        assert_round_trips(world);
        json_decref(shapes);
        json_decref(shape);
        free(text);
        test_close(world);
    }
}

static void settings_keep_every_property(void **state) {
    (void)state;
    json_t *property;
    size_t index;
    json_array_foreach (inventor_properties(&maker, "settings", NULL), index, property) {
        json_t *value = invent_value(&maker, property);
        char *text = take_text(json_incref(value));
        test_world *world = test_open("{'cairn': 1, 'step': 90, 'settings': {'%s': %s}}",
                                      text_of(property, "name"), text);
        json_t *kept = inspect(world, CAIRN_SETTINGS, 0);
        assert_kept(world, property, kept, value);
        assert_round_trips(world);
        json_decref(kept);
        json_decref(value);
        free(text);
        test_close(world);
    }
}

static void a_hull_keeps_its_corners_and_faces(void **state) {
    (void)state;
    test_world *world =
        test_open("{'cairn': 1, 'shapes': {'gem': {'type': 'hull', 'points': "
                  "[[0, 0, 0], [1, 0, 0], [0.1, 0.1, 0.1], [0, 1, 0], [0, 0, 1]]}}}");
    assert_contains(test_text(world),
                    "'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], 'triangles': [[");
    assert_round_trips(world);
    test_close(world);
}

static void numbers_keep_every_bit(void **state) {
    (void)state;
    test_world *world = test_open(
        "{'cairn': 1, 'parts': [{'id': 9007199254740990, 'shape': {'type': 'point'}, "
        "'position': [-0, 5e-324, 999999999999.9999], 'velocity': [1.2e-38, -0.0, 0.1]}]}");
    assert_contains(test_text(world), "'position': [-0.0, 5e-324, 999999999999.9999], "
                                      "'velocity': [1.2e-38, -0.0, 0.1]");
    assert_round_trips(world);
    test_close(world);
}

static void invented_worlds_run_alike_from_either_form(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 100; i++) {
        test_world *world = test_open("{'cairn': 1}");
        maker.world = world->world;
        maker.wildness = i % 4 * 10;
        for (int count = 0; count < 40; count++) {
            json_t *command = invent_command(&maker);
            char *text = take_text(command);
            /* A push is no part of the model. */
            if (!strstr(text, "\"push\""))
                world->physics->apply(world->world, text_bytes(text), NULL, NULL);
            free(text);
        }
        assert_round_trips(world);
        test_world *copy = test_open_bytes(world->options, text_bytes(test_text(world)));
        test_step(world, 3);
        test_step(copy, 3);
        assert_string_equal(test_text(copy), test_text(world));
        test_close(copy);
        test_close(world);
    }
}

static void a_part_flung_past_the_limits_is_saved_within_them(void **state) {
    (void)state;
    test_world *world =
        test_open("{'cairn': 1, 'parts': [{'name': 'tip', 'shape': {'type': 'point'}, 'position': "
                  "[1e9, 0, 0]}],"
                  "'constraints': [{'type': 'motor', 'b': 'tip', 'at': [0, 0, 0], 'speed': 10}]}");
    test_step(world, 1);
    test_world *copy = test_open_bytes(world->options, text_bytes(test_text(world)));
    assert_near(test_part(copy, "tip").velocity[2], -1e9, 0);
    test_close(copy);
    test_close(test_reopen(world, world->options));
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_keep_every_property),
        cmocka_unit_test(constraints_keep_every_property),
        cmocka_unit_test(forces_keep_every_property),
        cmocka_unit_test(shapes_keep_every_property),
        cmocka_unit_test(settings_keep_every_property),
        cmocka_unit_test(a_hull_keeps_its_corners_and_faces),
        cmocka_unit_test(numbers_keep_every_bit),
        cmocka_unit_test(invented_worlds_run_alike_from_either_form),
        cmocka_unit_test(a_part_flung_past_the_limits_is_saved_within_them),
    };
    maker = inventor_start(test_interface(CAIRN_PHYSICS), 1);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    inventor_stop(&maker);
    return failures;
}
