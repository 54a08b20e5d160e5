/* An editor plugin whose every text could be taken for something else, and that crashes on request.
 */
#include <cairn/editor_plugin.h>
#include <cairn/plugin.h>
#include <stdlib.h>
#include <string.h>

#define TRAP "%s %n ###a"

static void point(cairn_editing *editing, const cairn_tool_input *input) {
    if (input->action == CAIRN_POINTER_PRESS)
        editing->select(editing, &input->part, 1);
}

static const cairn_tool tool = {sizeof tool, "Stop", TRAP, "Space", .point = point};

typedef struct settings {
    bool is_on;
    size_t chosen;
    double clicks[2];
} settings;

static void draw(cairn_editing *editing, cairn_widgets *widgets) {
    settings *kept = editing->state;
    widgets->heading(widgets, TRAP);
    widgets->text(widgets, "\xff");
    kept->clicks[0] += widgets->button(widgets, "one###a");
    kept->clicks[1] += widgets->button(widgets, "two###a");
    if (widgets->button(widgets, "Crash"))
        abort();
    widgets->checkbox(widgets, NULL, &kept->is_on);
    widgets->choice(widgets, "", (const char *[]){"first", TRAP, NULL}, &kept->chosen);
    widgets->reading(widgets, "Sum",
                     kept->clicks[0] + 10 * kept->clicks[1] + 100 * kept->is_on +
                         1000 * (double)kept->chosen,
                     NULL);
    cairn_id part = editing->selected_count ? editing->selected[0] : 0;
    const char *typed = widgets->field(widgets, "Name", editing->name(editing, part));
    const cairn_value name = {"name", CAIRN_VALUE_TEXT, .text = typed};
    if (typed)
        editing->edit(editing, TRAP,
                      &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_PART, part,
                                       .values = {.type = CAIRN_VALUE_RECORD, 1, .items = &name}});
}

static const cairn_panel panel = {sizeof panel, TRAP, CAIRN_SIDE_RIGHT, sizeof(settings), draw};
static const cairn_panel namesake = {sizeof namesake, "Log", .draw = draw};

static const void *find_interface(const char *id) {
    static const cairn_tool *const tools[] = {&tool, NULL};
    static const cairn_panel *const panels[] = {&panel, &namesake, NULL};
    static const cairn_editor_plugin table = {sizeof table, tools, panels};
    return strcmp(id, CAIRN_EDITOR_PLUGIN) ? NULL : &table;
}

const cairn_plugin cairn_plugin_entry = {
    sizeof(cairn_plugin), CAIRN_ABI_VERSION, CAIRN_EDITOR_PLUGIN_KIND, TRAP, "0", find_interface};
