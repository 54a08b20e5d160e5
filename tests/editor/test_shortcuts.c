/* The list of actions with the user's own shortcuts, and the wheel, with no window. */
#include "shell/shell.h"
#include "shell/shortcuts.h"

#include <formats/list.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Only the tools' descriptions are read, so the toolbox needs no document. */
static int set_up(void **state) {
    static shell self;
    if (!self.toolbox)
        self.toolbox = toolbox_create(NULL, NULL);
    self.preferences.rebound_count = 0;
    actions_rebuild(&self);
    *state = &self;
    return 0;
}

static size_t random_below(uint64_t *seed, size_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % limit;
}

static void assert_no_conflict(const shell *self) {
    phrase shared;
    FOR_EACH_OF (next, self->actions.all, self->actions.count)
        if (shortcuts_conflict(&self->actions, next, &shared))
            fail_msg("%s shares %s", action_full_name(next).text, shared.text);
}

static void each_action_has_a_name_and_shortcuts_of_its_own(void **state) {
    const shell *self = *state;
    assert_no_conflict(self);
    FOR_EACH_OF (next, self->actions.all, self->actions.count) {
        phrase name = action_full_name(next);
        for (const action *earlier = self->actions.all; earlier < next; earlier++)
            assert_string_not_equal(action_full_name(earlier).text, name.text);
    }
}

static void any_series_of_choices_leaves_no_conflict(void **state) {
    static const char *const chords[] = {"Ctrl+z", "Ctrl++", "space", "k", "Alt+é", "pad-a", "f5"};
    shell *self = *state;
    uint64_t seed = 5;
    for (int round = 0; round < 60; round++) {
        const action *owner = &self->actions.all[random_below(&seed, self->actions.count)];
        const char *chord = chords[random_below(&seed, COUNT_OF(chords))];
        shortcuts_assign(&self->actions, &self->preferences, owner, chord, random_below(&seed, 2));
        shortcuts_apply(&self->actions, &self->preferences);
        assert_ptr_equal(actions_find_chord(self, chord), owner);
        assert_no_conflict(self);
    }
    self->preferences.rebound_count = 0;
    shortcuts_apply(&self->actions, &self->preferences);
    assert_ptr_equal(actions_find_chord(self, "Ctrl+Z"), actions_find(self, "Undo"));
    assert_null(actions_find_chord(self, "Alt+é"));
}

static void a_choice_wins_over_a_standard_shortcut(void **state) {
    shell *self = *state;
    preferences_set_shortcuts(&self->preferences, "Window: Full screen", "Ctrl+n");
    actions_rebuild(self);
    const action *found = actions_find_chord(self, "Ctrl+N");
    assert_string_equal(found->label.text, "Full screen");
    assert_ptr_equal(shortcuts_conflict(&self->actions, found, &(phrase){""}),
                     actions_find(self, "New"));
    assert_null(actions_find_chord(self, "F11"));
}

static void a_field_keeps_its_own_chords(void **state) {
    shell *self = *state;
    preferences_set_shortcuts(&self->preferences, "File: Quit", "Ctrl+a");
    actions_rebuild(self);
    const keystroke key = {
        .event = {.code = 'a', .modifiers = CAIRN_MODIFIER_CONTROL, .text = "a"}};
    assert_ptr_equal(actions_find_shortcut(self, &key, false), actions_find(self, "Quit"));
    assert_null(actions_find_shortcut(self, &key, true));
}

static void chords_read_well(void **state) {
    (void)state;
    assert_string_equal(chord_label("Ctrl+Shift+page_up").text, "Ctrl+Shift+Page up");
    assert_string_equal(chord_label("Ctrl++").text, "Ctrl++");
    assert_string_equal(chord_label("Alt+.").text, "Alt+.");
    assert_string_equal(chord_label("pad-left-up").text, "Left stick up");
}

/* Where the left edge of something too wide for its area lies. */
static float draw_wide_row(void) {
    gui_begin_frame(400, 300, 1);
    gui_begin_area(&(gui_area){.id = "area", .box = {0, 0, 400, 300}});
    gui_begin_scrolling("scrolling", 0, 0, (gui_point){0, 0});
    float left = gui_add_region("row", 2000, 20).box.x;
    gui_end_scrolling();
    gui_end_area();
    gui_end_frame();
    return left;
}

static void the_wheel_scrolls_sideways_the_way_it_turns(void **state) {
    (void)state;
    gui_open(&(gui_system){0});
    gui_set_style(1, (cairn_bytes[GUI_FONT_COUNT]){{0}}, &(cairn_texture_description){0});
    gui_feed(&(cairn_input){.type = CAIRN_INPUT_POINTER, .position = {100, 100}});
    for (int frame = 0; frame < 3; frame++)
        assert_true(draw_wide_row() == 0);
    gui_feed(&(cairn_input){.type = CAIRN_INPUT_WHEEL, .delta = {1, 0}});
    draw_wide_row();
    assert_true(draw_wide_row() < 0);
    gui_close();
}

#define SHELL_TEST(name) cmocka_unit_test_setup(name, set_up)

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(each_action_has_a_name_and_shortcuts_of_its_own),
        SHELL_TEST(any_series_of_choices_leaves_no_conflict),
        SHELL_TEST(a_choice_wins_over_a_standard_shortcut),
        SHELL_TEST(a_field_keeps_its_own_chords),
        cmocka_unit_test(chords_read_well),
        cmocka_unit_test(the_wheel_scrolls_sideways_the_way_it_turns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
