/* A mistake in world text or a command is refused with its place and its cause. */
#include "inventor.h"
#include "test_world.h"

#include <stdlib.h>
#include <string.h>

#define POINT "{'type': 'point'}"
#define WORLD(members) "{'cairn': 1, " members "}"
#define CRATE(members) WORLD("'parts': [{'shape': " POINT "}, {'name': 'crate', " members "}]")
#define BOXED(members) CRATE("'shape': {'type': 'box', 'size': [1, 1, 1]}, " members)
#define TIED(constraints)                                                                     \
    WORLD("'parts': [{'name': 'p', 'shape': " POINT "}, {'name': 'q', 'shape': " POINT "}], " \
          "'constraints': [" constraints "]")

static void mistakes_in_text_are_named(void **state) {
    (void)state;
    static const char *const mistakes[][2] = {
        {"[]", "this is not world text"},
        {"{'cairn': '1'}", "not a string"},
        {"{'cairn': 2}", "needs a reader of world text version 2"},
        {"{'cairn': 1,\n\n 'parts': [],}", "line 3, column 14: JSON allows no comma"},
        {WORLD("'parts': [], 'parts': []"), "duplicate object key"},
        {WORLD("'part': []"), "unknown key 'part'; did you mean 'parts'?"},
        {WORLD("'parts': {}"), "parts: it must be an array, not an object"},
        {WORLD("'settings': {'gravty': 1}"),
         "settings: unknown key 'gravty'; did you mean 'gravity'?"},
        {WORLD("'settings': {'gravity': -9.81}"), "gravity: it must be an array of 3 numbers"},
        {WORLD("'layers': {'a': ['terain']}"), "layer 'a': unknown layer 'terain'; did you mean"},
        {WORLD("'shapes': {'s': {'type': 'shpere'}}"), "shape 's': unknown type 'shpere'; did you"},
        {WORLD("'shapes': {'s': {'type': 'sphere'}}"), "shape 's': 'radius' is missing"},
        {CRATE("'mass': 1"), "parts[1], part 'crate': 'shape' is missing"},
        {CRATE("'shape': 'brick'"), "part 'crate': shape: unknown shape 'brick'"},
        {CRATE("'shape': {'type': 'sphere', 'radius': 0}"), "part 'crate': shape: radius: 0 is"},
        {CRATE("'shape': {'type': 'plane'}"), "part 'crate': shape: a plane has no volume"},
        {BOXED("'Positon': [0, 1, 0]"), "unknown key 'Positon'; did you mean 'position'?"},
        {BOXED("'colour': 1"), "unknown key 'colour'; it takes name, shape, layer"},
        {BOXED("'position': [0, 1]"),
         "position: it must be an array of 3 numbers, not an array of 2"},
        {BOXED("'mass': '5'"), "mass: it must be a number, not a string"},
        {BOXED("'mass': NaN"), "a number must be finite"},
        {BOXED("'mass': 1e999"), "line 1, column"},
        {BOXED("'mass': 5, 'density': 5"), "not both"},
        {BOXED("'rotation': [0, 0, 0, 0]"), "rotation: it cannot be zero"},
        {BOXED("'motion': 'statik'"), "unknown motion 'statik'; did you mean 'static'?"},
        {BOXED("'group': 1.5"), "group: it must be a whole number"},
        {BOXED("'sensor': 1"), "sensor: it must be true or false"},
        {WORLD("'parts': [{'id': 4, 'shape': " POINT "}], 'forces': [{'id': 4, 'type': 'water'}]"),
         "forces[0], force 4: id: 4 is taken, by part 4"},
        {TIED("{'type': 'ball', 'b': 9}"), "constraints[0], constraint: b: no part has the id 9"},
        {TIED("{'type': 'ball', 'a': 'p'}"), "'b' is missing"},
        {TIED("{'type': 'hinge', 'b': 'p', 'axis': [0, 0, 0]}"), "axis: it cannot be zero"},
        {TIED("{'type': 'hinge', 'b': 'p', 'limits': [1, -1]}"),
         "limits: the low end, 1, is above"},
        {TIED("{'type': 'hinge', 'b': 'p', 'motor': {'sped': 1}}"),
         "motor: unknown key 'sped'; did"},
        {TIED("{'type': 'motor', 'b': 'p', 'curve': [[1, 0], [1, 1]]}"),
         "curve[1]: times must rise"},
        {TIED("{'name': 'x', 'type': 'fixed', 'b': 'p'}, {'name': 'y', 'type': 'attach', 'a': 'p', "
              "'b': 'q'}, {'name': 'z', 'type': 'piston', 'b': 'q'}"),
         "piston 'z' (the world to part 'q'), fixed 'x' (the world to part 'p'), attach 'y'"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        assert_contains(test_open_refused("%s", mistakes[i][0]).message, mistakes[i][1]);
}

static void mistakes_in_commands_are_named(void **state) {
    (void)state;
    static const char *const mistakes[][2] = {
        {"7", "a command must be an object"},
        {"{'part': 'crate'}", "op: it is missing"},
        {"{'op': 'remvoe', 'part': 'crate'}", "unknown op 'remvoe'; did you mean 'remove'?"},
        {"{'op': 'remove', 'prat': 'crate'}", "'remove' needs the key 'part' or 'constraint'"},
        {"{'op': 'remove', 'part': 'crates'}", "unknown part 'crates'; did you mean 'crate'?"},
        {"{'op': 'remove', 'force': 2}", "no force has the id 2"},
        {"{'op': 'set', 'part': 2, 'value': {}}", "unknown key 'value'; did you mean 'values'?"},
        {"{'op': 'set', 'part': 2, 'values': {'id': 3}}", "part 'crate': id: it cannot change"},
        {"{'op': 'set', 'part': 2, 'values': {'shape': null}}", "'shape' is missing"},
        {"{'op': 'impulse', 'part': 2}", "part 'crate': 'impulse' is missing"},
        {"{'op': 'push', 'part': 2, 'force': [1e30, 0, 0]}", "part 'crate': force: 1e30 is out"},
    };
    test_world *world = test_open(BOXED("'mass': 1"));
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        assert_contains(test_apply_refused(world, "%s", mistakes[i][0]), mistakes[i][1]);
    test_close(world);
}

/* Puts the number in place of each of the value's. */
static json_t *spoil(json_t *value, double number) {
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set_new(value, i, spoil(json_incref(json_array_get(value, i)), number));
    if (json_is_array(value))
        return value;
    json_decref(value);
    return json_real(number);
}

/* `before` and `after` are the world's text round the members. Returns how many it tried. */
static int refuse_each_excess(inventor *maker, const json_t *properties, const char *before,
                              const char *after, const char *place) {
    int count = 0;
    json_t *property;
    size_t index;
    json_array_foreach (properties, index, property) {
        const char *key = json_string_value(json_object_get(property, "name"));
        byte_buffer inner_before = {0}, inner_after = {0}, inner_place = {0};
        test_append(&inner_before, "%s'%s': {", before, key);
        test_append(&inner_after, "}%s", after);
        test_append(&inner_place, "%s: %s", place, key);
        count += refuse_each_excess(maker, json_object_get(property, "properties"),
                                    buffer_text(&inner_before), buffer_text(&inner_after),
                                    buffer_text(&inner_place));
        double low = json_number_value(json_object_get(property, "low"));
        double high = json_number_value(json_object_get(property, "high"));
        const double excesses[] = {floor(low - fabs(low) - 1), 2 * high, 1e300, -1e300};
        for (size_t i = 0; high && i < sizeof excesses / sizeof *excesses; i++, count++) {
            char *value = take_text(spoil(invent_value(maker, property), excesses[i]));
            cairn_error error = test_open_refused("%s'%s': %s%s", before, key, value, after);
            assert_contains(error.message, buffer_text(&inner_place));
            assert_contains(error.message, "is out of range: it must be from");
            free(value);
        }
        buffer_release(&inner_before);
        buffer_release(&inner_after);
        buffer_release(&inner_place);
    }
    return count;
}

static void every_number_has_a_range(void **state) {
    (void)state;
    static const char *const families[][4] = {
        {"shapes", "'shapes': {'it': {", "}}}", "shape 'it'"},
        {"constraints", "'constraints': [{", "}]}", "constraints[0], constraint"},
        {"forces", "'forces': [{", "}]}", "forces[0], force"}};
    inventor maker = inventor_start(test_interface(CAIRN_PHYSICS), 1);
    int count = refuse_each_excess(&maker, inventor_properties(&maker, "settings", NULL),
                                   "{'cairn': 1, 'settings': {", "}}", "settings") +
                refuse_each_excess(&maker, inventor_properties(&maker, "part", NULL),
                                   "{'cairn': 1, 'parts': [{'name': 'it', ", "}]}", "part 'it'");
    for (size_t i = 0; i < sizeof families / sizeof *families; i++) {
        const char *type;
        json_t *entry;
        json_object_foreach (json_object_get(maker.description, families[i][0]), type, entry) {
            byte_buffer before = {0};
            test_append(&before, "{'cairn': 1, %s'type': '%s', ", families[i][1], type);
            count += refuse_each_excess(&maker, json_object_get(entry, "properties"),
                                        buffer_text(&before), families[i][2], families[i][3]);
            buffer_release(&before);
        }
    }
    inventor_stop(&maker);
    assert_true(count > 500);
}

static cairn_error refuse_repeated(const char *before, const char *each, int count,
                                   const char *after) {
    byte_buffer text = {0};
    test_append(&text, "%s", before);
    for (int i = 0; i < count; i++) {
        const char *mark = strchr(each, '#');
        if (mark)
            test_append(&text, "%.*s%d%s", (int)(mark - each), each, i, mark + 1);
        else
            test_append(&text, "%s", each);
    }
    cairn_error error = test_open_refused("%s%s", buffer_text(&text), after);
    buffer_release(&text);
    return error;
}

static void limits_are_stated(void **state) {
    (void)state;
    assert_contains(
        refuse_repeated("{'cairn': 1, 'layers': {", "'#': [], ", 61, "'x': []}}").message,
        "at most 64 layers");
    assert_contains(refuse_repeated("{'cairn': 1, 'parts': [{'name': '", "x", 1001, "'}]}").message,
                    "at most 1000 bytes");
    assert_contains(refuse_repeated("{'cairn': 1, 'parts': ", "[", 256, "").message,
                    "deeper than 256");
    assert_contains(refuse_repeated("{'cairn': 1, 'forces': [{'type': 'custom', 'parameters': [",
                                    "#, ", 16, "1]}]}")
                        .message,
                    "it has 17 items, and the limit is 16");
    assert_contains(
        test_open_refused(WORLD("'shapes': {'hill': {'type': 'heightfield', 'columns': "
                                "1e7, 'rows': 1e7, 'spacing': [1, 1], 'heights': [0]}}"))
            .message,
        "heights: there are 1, but columns times rows is 100000000000000");
}

static void too_many_objects_are_refused_before_the_text_is_parsed(void **state) {
    (void)state;
    byte_buffer text = {0};
    test_append(&text, "{'cairn': 1, 'forces': [");
    for (int i = 0; i < 10 * 1000 * 1000; i++)
        buffer_append_text(&text, "{},");
    test_append(&text, "{}], ?"); /* a parse would report the question mark */
    cairn_error error;
    assert_null(test_try_open((test_options){0}, buffer_bytes(&text), &error));
    assert_string_equal(error.message, "a world has at most 10000000 forces");
    buffer_release(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_in_text_are_named),
        cmocka_unit_test(mistakes_in_commands_are_named),
        cmocka_unit_test(every_number_has_a_range),
        cmocka_unit_test(limits_are_stated),
        cmocka_unit_test(too_many_objects_are_refused_before_the_text_is_parsed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
