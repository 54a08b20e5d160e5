/* An editor plugin: a tool that lays a row of dominoes, and a panel that topples them. */
#include <cairn/editor_plugin.h>
#include <cairn/exact_math.h>
#include <cairn/plugin.h>

#define NUMBER(value) \
    { .type = CAIRN_VALUE_NUMBER, .number = (value) }
#define LIST(name, array) \
    { name, CAIRN_VALUE_LIST, sizeof(array) / sizeof *(array), .items = (array) }
#define RECORD(name, array) \
    { name, CAIRN_VALUE_RECORD, sizeof(array) / sizeof *(array), .items = (array) }

/* The tool */

enum { HEIGHT, SPACING, MOST_DOMINOES = 100 };

static const cairn_tool_option options[] = {
    [HEIGHT] = {"Height", CAIRN_OPTION_NUMBER, 1, 0.05, 10, .unit = "m"},
    [SPACING] = {"Spacing", CAIRN_OPTION_NUMBER, 0.6, 0.2, 1, .help = "As a share of the height"}};

typedef struct row {
    bool is_begun;
    double from[3], to[3];
} row;

/* A command borrows its values, so the whole row's must be there at once. */
typedef struct domino {
    cairn_value position[3], members[3];
} domino;

static void lay_row(cairn_editing *editing, const row *line, double height, double gap) {
    double x = line->to[0] - line->from[0], z = line->to[2] - line->from[2];
    double length = sqrt(x * x + z * z), yaw = cairn_atan2(x, z);
    const cairn_value size[] = {NUMBER(height / 2), NUMBER(height), NUMBER(height / 8)};
    const cairn_value shape[] = {{"type", CAIRN_VALUE_TEXT, .text = "box"}, LIST("size", size)};
    const cairn_value rotation[] = {NUMBER(0), NUMBER(cairn_sin(yaw / 2)), NUMBER(0),
                                    NUMBER(cairn_cos(yaw / 2))};
    domino dominoes[MOST_DOMINOES];
    cairn_command commands[MOST_DOMINOES];
    size_t count = 0;
    for (; count < MOST_DOMINOES && (double)count * gap <= length; count++) {
        double along = (double)count * gap;
        domino *next = &dominoes[count];
        *next = (domino){
            {NUMBER(line->from[0] + along * cairn_sin(yaw)), NUMBER(line->from[1] + height / 2),
             NUMBER(line->from[2] + along * cairn_cos(yaw))},
            {RECORD("shape", shape), LIST("position", next->position), LIST("rotation", rotation)}};
        commands[count] = (cairn_command){CAIRN_OP_ADD, CAIRN_SUBJECT_PART,
                                          .values = RECORD(NULL, next->members)};
    }
    editing->drag(editing, "Lay dominoes",
                  &(cairn_command){.op = CAIRN_OP_GROUP, .group = {commands, count}});
}

static void point(cairn_editing *editing, const cairn_tool_input *input) {
    row *line = editing->state;
    if (input->action == CAIRN_POINTER_PRESS && input->part) {
        line->is_begun = true;
        memcpy(line->from, input->point, sizeof line->from);
    }
    line->is_begun &= input->is_held;
    /* The row ends where the line of sight meets the level of its start. */
    double distance = (line->from[1] - input->origin[1]) / input->direction[1];
    if (!line->is_begun || !(distance > 0 && isfinite(distance)))
        return;
    for (int axis = 0; axis < 3; axis++)
        line->to[axis] = input->origin[axis] + distance * input->direction[axis];
    double height = input->options[HEIGHT];
    lay_row(editing, line, height, height * input->options[SPACING]);
}

static void draw(cairn_editing *editing, const cairn_tool_input *input, cairn_pen *pen) {
    const row *line = editing->state;
    if (line->is_begun)
        pen->arrow(pen, line->from, line->to);
    else if (input->part)
        pen->circle(pen, input->point, input->normal, input->options[HEIGHT] / 4);
}

static const cairn_tool tool = {.size = sizeof tool,
                                .label = "Domino",
                                .help = "Drag along the ground to lay a row of dominoes",
                                .shortcut = "J",
                                .icon = "C 4 1.5 12 1.5 12 14.5 4 14.5 L 4 8 12 8 D 8 4.7 1.2",
                                .options = options,
                                .option_count = sizeof options / sizeof *options,
                                .state_size = sizeof(row),
                                .point = point,
                                .draw = draw};

/* The panel */

static void draw_panel(cairn_editing *editing, cairn_widgets *widgets) {
    size_t fallen = 0;
    for (size_t i = 0; i < editing->part_count; i++) {
        const float *q = editing->parts[i].rotation;
        fallen += 1 - 2 * (q[0] * q[0] + q[2] * q[2]) < 0.7; /* the cosine of its tilt */
    }
    widgets->reading(widgets, "Fallen", (double)fallen, "");

    const cairn_part_state *first =
        editing->selected_count ? editing->part(editing, editing->selected[0]) : NULL;
    if (!first) {
        widgets->text(widgets, "Select the first domino.");
        return;
    }
    double mass = first->mass;
    if (widgets->number(widgets, "First one's mass", &mass, 0.001, 1e6, "kg")) {
        const cairn_value values[] = {{"mass", CAIRN_VALUE_NUMBER, .number = mass}};
        editing->drag(editing, "Weigh a domino",
                      &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_PART, first->id,
                                       .values = RECORD(NULL, values)});
    }
    if (widgets->button(widgets, "Topple")) {
        double yaw = 2 * cairn_atan2(first->rotation[1], first->rotation[3]);
        editing->send(editing, &(cairn_command){CAIRN_OP_IMPULSE, CAIRN_SUBJECT_PART, first->id,
                                                .load.linear = {mass * cairn_sin(yaw), 0,
                                                                mass * cairn_cos(yaw)}});
    }
}

static const cairn_panel panel = {.size = sizeof panel, .title = "Dominoes", .draw = draw_panel};

/* The plugin */

static const void *find_interface(const char *id) {
    static const cairn_tool *const tools[] = {&tool, NULL};
    static const cairn_panel *const panels[] = {&panel, NULL};
    static const cairn_editor_plugin table = {sizeof table, tools, panels};
    return strcmp(id, CAIRN_EDITOR_PLUGIN) ? NULL : &table;
}

const cairn_plugin cairn_plugin_entry = {
    sizeof(cairn_plugin), CAIRN_ABI_VERSION, CAIRN_EDITOR_PLUGIN_KIND, "Dominoes", "1.0",
    find_interface};
