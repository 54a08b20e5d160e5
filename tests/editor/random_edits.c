#include "fixture.h"

#include "document/groups.h"

#include <formats/list.h>
#include <stdio.h>

uint32_t random_below(uint64_t *state, uint32_t limit) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 33) % limit;
}

static double random_number(uint64_t *random, double reach) {
    return reach * (random_below(random, 2001) / 1000.0 - 1);
}

/* Near a part, or else near the origin. */
static dvec3 random_place(editor *self, uint64_t *random) {
    const snapshot *moment = settle(self);
    dvec3 place = DVEC3_ZERO;
    if (moment->part_count && random_below(random, 4))
        place = dvec3_load(moment->parts[random_below(random, moment->part_count)].position);
    for (int axis = 0; axis < 3; axis++)
        *dvec3_element(&place, axis) += random_number(random, dvec3_length(place) > 0 ? 0.3 : 5);
    return place;
}

static void select_at_random(editor *self, uint64_t *random) {
    const snapshot *moment = settle(self);
    item items[3] = {{0}};
    size_t count = 1 + random_below(random, COUNT_OF(items));
    for (size_t index = 0; index < count; index++) {
        item_kind kind = random_below(random, 3) ? ITEM_PART : random_below(random, ITEM_RESOURCE);
        if (kind == ITEM_ENTITY)
            items[index] = (item){kind, 1 + random_below(random, 8)};
        else if (moment->catalog->counts[kind])
            items[index] = (item){
                kind,
                moment->catalog->entries[kind][random_below(random, moment->catalog->counts[kind])]
                    .id};
    }
    document_select(self->document, SELECT_ONLY, items, count);
    if (!random_below(random, 5))
        document_select_machine(self->document);
    settle(self);
}

static void use_tool_at_random(editor *self, uint64_t *random) {
    static const char *const names[] = {"place", "place",  "wheel",  "connect", "connect",
                                        "force", "attach", "sculpt", "select",  "array",
                                        "wall",  "chain",  "gear"};
    use_tool(self, names[random_below(random, COUNT_OF(names))]);
    size_t current = toolbox_current(self->toolbox);
    for (size_t option = 0; option < toolbox_info(self->toolbox, current)->option_count; option++) {
        const cairn_tool_option *row = &toolbox_info(self->toolbox, current)->options[option];
        uint32_t choices = row->type == CAIRN_OPTION_BOOLEAN ? 2 : 0;
        while (row->choices && row->choices[choices])
            choices++;
        if (choices)
            toolbox_set_option(self->toolbox, current, option, random_below(random, choices));
    }
    dvec3 from = random_place(self, random), to = random_place(self, random);
    drag(self, from, to, 0);
    click(self, to);
    type_keys(self, (char[]){CAIRN_KEY_ENTER, '\0'});
}

static void type_at_a_gizmo(editor *self, uint64_t *random) {
    static const char *const names[] = {"move", "rotate", "scale"};
    char keys[16];
    use_tool(self, names[random_below(random, COUNT_OF(names))]);
    set_option(self, "Carry", random_below(random, 2));
    set_option(self, "Axes", random_below(random, 2));
    char axis = (char)('x' + random_below(random, 3));
    uint32_t tenths = 1 + random_below(random, 30);
    snprintf(keys, sizeof keys, "%c%u.%u%c", axis, tenths / 10 % 10, tenths % 10,
             random_below(random, 8) ? CAIRN_KEY_ENTER : CAIRN_KEY_ESCAPE);
    type_keys(self, keys);
}

static void set_at_random(editor *self, uint64_t *random) {
    static const struct {
        item_kind kind;
        const char *values;
    } settings[] = {
        {ITEM_PART, "{'friction': 0.25}"},
        {ITEM_PART, "{'position': [null, 2.5, null]}"},
        {ITEM_PART, "{'shape': {'size': [null, null, 0.7]}}"},
        {ITEM_PART, "{'shape': {'type': 'sphere', 'radius': 0.4}}"},
        {ITEM_PART, "{'motion': 'kinematic'}"},
        {ITEM_PART, "{'density': 300, 'layer': 'free'}"},
        {ITEM_CONSTRAINT, "{'break_force': 5000}"},
        {ITEM_CONSTRAINT, "{'motor': {'speed': 3}, 'limits': [-1, 1]}"},
        {ITEM_FORCE, "{'at': [0.1, null, null]}"},
        {ITEM_ENTITY, "{'material': {'color': [null, 0.5, null, null]}}"},
        {ITEM_ENTITY, "{'light': {'type': 'spot'}}"},
        {ITEM_ENTITY, "{'parent': 2}"},
    };
    size_t index = random_below(random, COUNT_OF(settings));
    document_set(self->document, settings[index].kind, 0, json(settings[index].values));
}

static void command_at_random(editor *self, uint64_t *random) {
    static const char *const commands[] = {
        "{'op': 'set', 'settings': {'wind': [3, 0, 0]}}",
        "{'op': 'set', 'layer': 'debris', 'collides': ['terrain']}",
        "{'op': 'remove', 'layer': 'debris'}",
        "{'op': 'set', 'app': 'org.example.notes', 'value': [1, 2]}",
        "{'op': 'add', 'entity': {'emitter': {}}}",
    };
    document_edit(self->document, "Command", 0,
                  json_command(commands[random_below(random, COUNT_OF(commands))]));
}

static void rename_at_random(editor *self, uint64_t *random) {
    static const char *const names[] = {"", "cab", "left wheel", "ünï \"quoted\" %s", "w1 2"};
    document_rename(self->document, self->document->selection.active,
                    names[random_below(random, COUNT_OF(names))]);
}

static void paste_text(void *context, const char *text) {
    document_paste(context, text, NULL);
}

static void copy_at_random(editor *self, uint64_t *random) {
    uint32_t way = random_below(random, 5);
    if (way < 3)
        document_mirror(self->document, (int)way);
    else if (way == 3)
        document_duplicate(self->document);
    else
        document_copy(self->document, paste_text, self->document);
}

static void group_at_origin(document *self) {
    document_group(self, DVEC3_ZERO);
}

static void restructure_at_random(editor *self, uint64_t *random) {
    static void (*const changes[])(document *) = {document_delete, document_delete,
                                                  document_attach, document_detach,
                                                  group_at_origin, document_ungroup};
    changes[random_below(random, COUNT_OF(changes))](self->document);
}

void random_edit(editor *self, uint64_t *random) {
    static void (*const edits[])(editor *, uint64_t *) = {
        use_tool_at_random, use_tool_at_random, type_at_a_gizmo,
        type_at_a_gizmo,    set_at_random,      command_at_random,
        rename_at_random,   copy_at_random,     restructure_at_random,
    };
    select_at_random(self, random);
    edits[random_below(random, COUNT_OF(edits))](self, random);
    settle(self);
}
