/* What the editor refuses of an editor plugin. end_to_end/plugins.c uses sound ones. */
#include "fixture.h"

#include "guests/checks.h"

#include <formats/array.h>

static void point(cairn_editing *editing, const cairn_tool_input *input) {
    (void)editing, (void)input;
}

static void draw(cairn_editing *editing, cairn_widgets *widgets) {
    (void)editing, (void)widgets;
}

/* `cause` is NULL for a plugin that passes. */
static void assert_verdict(const cairn_tool *given_tool, const cairn_panel *given_panel,
                           const char *cause) {
    const cairn_tool *const tools[] = {given_tool, NULL};
    const cairn_panel *const panels[] = {given_panel, NULL};
    cairn_error error = {""};
    bool passed =
        guest_check(&(cairn_editor_plugin){sizeof(cairn_editor_plugin), tools, panels}, &error);
    if (passed != !cause || (cause && !strstr(error.message, cause)))
        fail_msg("\"%s\" where \"%s\" was due", error.message, cause ? cause : "");
}

#define TOOL(...) (&(cairn_tool){.size = sizeof(cairn_tool), .point = point, __VA_ARGS__})
#define PANEL(...) (&(cairn_panel){.size = sizeof(cairn_panel), __VA_ARGS__})

static void a_faulty_description_is_refused_with_its_place(void **state) {
    (void)state;
    assert_verdict(TOOL(.label = "A"), PANEL(.title = "B", .draw = draw), NULL);
    assert_verdict(&(cairn_tool){.label = "A"}, NULL, "tool 1: its size");
    assert_verdict(&(cairn_tool){.size = sizeof(cairn_tool), .label = "A"}, NULL, "\"point\"");
    assert_verdict(TOOL(.label = ""), NULL, "its label must have");
    assert_verdict(TOOL(.label = "A", .help = "\xff"), NULL, "its help is not UTF-8");
    assert_verdict(TOOL(.label = "A", .shortcut = "J Space"), NULL, "one key");
    assert_verdict(TOOL(.label = "A", .state_size = SIZE_MAX), NULL, "limit");
    assert_verdict(TOOL(.label = "A", .option_count = 1), NULL, "options");
    assert_verdict(NULL, PANEL(.draw = draw), "panel 1: its title");
    assert_verdict(NULL, PANEL(.title = "B"), "\"draw\"");
    assert_verdict(NULL, PANEL(.title = "B", .draw = draw, .side = 3), "side");

    const cairn_tool_option options[] = {
        {.label = NULL},
        {.label = "A", .type = 3},
        {.label = "A", .type = CAIRN_OPTION_CHOICE},
        {.label = "A", .type = CAIRN_OPTION_CHOICE, .standard = 2, CHOICES("a", "b")},
        {.label = "A", .type = CAIRN_OPTION_NUMBER, .standard = NAN, .high = 1}};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        assert_verdict(TOOL(.label = "A", .options = &options[i], .option_count = 1), NULL,
                       "tool 1: option 1: ");
    cairn_error error;
    assert_false(guest_check(NULL, &error));
}

static void the_editors_own_options_pass_the_same_checks(void **state) {
    (void)state;
    for (const tool *const *own = tool_table; *own; own++)
        assert_verdict(TOOL(.label = (*own)->info.label, .options = (*own)->info.options,
                            .option_count = (*own)->info.option_count),
                       NULL, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faulty_description_is_refused_with_its_place),
        cmocka_unit_test(the_editors_own_options_pass_the_same_checks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
