/* Key bindings. */
#include "fixture.h"

#include <jansson.h>

static const char machine[] =
    "{'entities': [{'bindings': ["
    "{'key': 'w', 'constraint': 'axle', 'property': 'motor.speed', 'value': 10},"
    "{'key': 'up', 'constraint': 'axle', 'property': 'motor.speed', 'value': 10},"
    "{'key': 'space', 'force': 4, 'property': 'throttle', 'value': 0.9, 'rest': 0.2}]},"
    "{'bindings': [{'key': 'S', 'constraint': 'axle', 'property': 'motor.speed', 'value': -4}]}]}";

/* The one command that the key asks of physics, or NULL. */
static json_t *press(cairn_scene *scene, const char *key, bool down) {
    byte_buffer effects = {0};
    cairn_sink sink = buffer_sink(&effects);
    cairn_error error;
    const char *command =
        json_text("{'op': 'key', 'key': '%s', 'down': %s}", key, down ? "true" : "false");
    assert_true(scene_table.apply(scene, text_bytes(command), NULL, &sink, &error));
    json_t *effect = json_loads(buffer_text(&effects), 0, NULL);
    assert_true(effect || !effects.size);
    buffer_release(&effects);
    return effect;
}

static void assert_effect(json_t *effect, const char *expected) {
    json_t *parsed = json_loads(json_text("%s", expected), 0, NULL);
    assert_true(json_equal(effect, parsed));
    json_decref(parsed);
    json_decref(effect);
}

static void assert_speed(json_t *effect, int speed) {
    assert_effect(effect, json_text("{'op': 'set', 'constraint': 'axle',"
                                    " 'values': {'motor': {'speed': %d}}}",
                                    speed));
}

static void a_key_drives_while_held_and_then_rests(void **state) {
    (void)state;
    cairn_scene *scene = open_scene(machine);
    assert_effect(press(scene, "space", true),
                  "{'op': 'set', 'force': 4, 'values': {'throttle': 0.9}}");
    assert_null(press(scene, "space", true));
    assert_effect(press(scene, "space", false),
                  "{'op': 'set', 'force': 4, 'values': {'throttle': 0.2}}");
    assert_null(press(scene, "q", true));
    assert_true(scene_table.key_is_held(scene, "q") && !scene_table.key_is_bound(scene, "q"));
    assert_true(!scene_table.key_is_held(scene, "s") && scene_table.key_is_bound(scene, "s"));
    scene_table.close(scene);
}

static void keys_on_one_property_add_up_within_its_range(void **state) {
    (void)state;
    cairn_scene *scene = open_scene(machine);
    assert_speed(press(scene, "w", true), 10);
    assert_speed(press(scene, "up", true), 10);
    assert_speed(press(scene, "W", false), 10);
    assert_speed(press(scene, "s", true), 6);
    assert_speed(press(scene, "up", false), -4);
    assert_speed(press(scene, "s", false), 0);
    scene_table.close(scene);
}

static void held_keys_are_saved(void **state) {
    (void)state;
    cairn_scene *scene = open_scene(machine);
    assert_speed(press(scene, "w", true), 10);
    char *text = section_text(scene);
    scene_table.close(scene);
    scene = open_scene(text);
    const char *held;
    assert_int_equal(scene_table.read_held_keys(scene, &held, 1), 1);
    assert_string_equal(held, "w");
    assert_speed(press(scene, "s", true), 6);
    free(text);
    scene_table.close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_drives_while_held_and_then_rests),
        cmocka_unit_test(keys_on_one_property_add_up_within_its_range),
        cmocka_unit_test(held_keys_are_saved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
