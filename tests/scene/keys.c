/* Key bindings. */
#include "section/keys.h"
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

static json_t *press_as(cairn_scene *scene, int player, const char *key, double amount) {
    byte_buffer effects = {0};
    cairn_sink sink = buffer_sink(&effects);
    const char *command =
        json_text("{'op': 'key', 'key': '%s', 'amount': %g, 'player': %d}", key, amount, player);
    assert_true(scene_table.apply(scene, text_bytes(command), NULL, &sink, &(cairn_error){""}));
    json_t *effect = json_loads(buffer_text(&effects), 0, NULL);
    buffer_release(&effects);
    return effect;
}

static void an_amount_drives_that_share_of_the_way(void **state) {
    (void)state;
    cairn_scene *scene = open_scene(machine);
    assert_speed(press_as(scene, 0, "w", 0.5), 5);
    assert_null(press_as(scene, 0, "w", 0.5));
    assert_speed(press_as(scene, 0, "s", 0.25), 4);
    assert_speed(press(scene, "w", true), 9);
    assert_speed(press_as(scene, 0, "w", 0), -1);
    scene_table.close(scene);
}

static void each_player_holds_keys_of_their_own(void **state) {
    (void)state;
    cairn_scene *scene = open_scene(machine);
    assert_speed(press_as(scene, 1, "w", 0.5), 5);
    assert_speed(press_as(scene, 2, "w", 1), 10);
    assert_int_equal(scene_table.read_held_keys(scene, NULL, 0), 1);
    assert_int_equal(scene_table.read_player_keys(scene, NULL, 0), 2);
    assert_speed(press_as(scene, 2, "w", 0), 5);
    apply(scene, "{'op': 'set', 'entity': 2, 'values': {'bindings': [{'key': 's', 'player': 2,"
                 " 'constraint': 'axle', 'property': 'motor.speed', 'value': -4}]}}");
    assert_null(press_as(scene, 1, "s", 1));
    assert_speed(press_as(scene, 2, "s", 0.5), 3);
    scene_table.close(scene);
}

static void any_press_is_saved_and_can_be_undone(void **state) {
    (void)state;
    cairn_scene *scene = open_scene(machine);
    uint64_t seed = 9;
    for (int round = 0; round < 200; round++) {
        const char *key = (const char *[]){"w", "S", "pad-a"}[random_below(&seed, 3)];
        uint32_t player = random_below(&seed, 3);
        cairn_command command = command_key(key, player, random_below(&seed, 4) / 3.0);
        byte_buffer text = {0}, inverse = {0};
        cairn_sink to_text = buffer_sink(&text), to_inverse = buffer_sink(&inverse);
        cairn_error error;
        char *before = section_text(scene);
        assert_true(command_write(&command, &to_text));
        assert_true(scene_table.apply(scene, buffer_bytes(&text), &to_inverse, NULL, &error));
        char *after = section_text(scene);
        assert_true(scene_table.apply(scene, buffer_bytes(&inverse), NULL, NULL, &error));
        char *undone = section_text(scene);
        assert_string_equal(undone, before);
        scene_table.close(scene);
        scene = open_scene(after);
        assert_true(keys_amount(&scene->version, key, player) == command_key_amount(&command));
        free(before), free(after), free(undone);
        buffer_release(&text);
        buffer_release(&inverse);
    }
    scene_table.close(scene);
}

static void a_bad_amount_or_player_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"'amount': 1.5", "amount: expected"},
                                           {"'amount': 'far'", "amount: expected"},
                                           {"'down': false, 'amount': 0.5", "amount: it must"},
                                           {"'down': true, 'player': -1", "player: expected"},
                                           {"'down': true, 'player': 0.5", "player: expected"},
                                           {"'down': true, 'player': 65536", "player: expected"},
                                           {"'player': 1", "down: expected"}};
    cairn_scene *scene = open_scene(machine);
    for (size_t i = 0; i < COUNT(cases); i++) {
        char command[100];
        snprintf(command, sizeof command, "{'op': 'key', 'key': 'w', %s}", cases[i][0]);
        assert_contains(refusal_to_apply(scene, command), cases[i][1]);
    }
    assert_contains(refusal_to_open("{'held_keys': [{'key': 'w', 'amount': 2}]}"), "amount");
    scene_table.close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_drives_while_held_and_then_rests),
        cmocka_unit_test(keys_on_one_property_add_up_within_its_range),
        cmocka_unit_test(held_keys_are_saved),
        cmocka_unit_test(an_amount_drives_that_share_of_the_way),
        cmocka_unit_test(each_player_holds_keys_of_their_own),
        cmocka_unit_test(any_press_is_saved_and_can_be_undone),
        cmocka_unit_test(a_bad_amount_or_player_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
