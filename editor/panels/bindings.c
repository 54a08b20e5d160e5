/* The keys that drive the selected constraints or forces, wherever in the scene they are kept. */
#include "panels/items.h"

#include "forms/field.h"
#include "shell/shell.h"

#include <formats/list.h>
#include <formats/text.h>

/* What a new binding drives: the first of these that its target has. */
static const struct {
    const char *path;
    double value;
} usual_drives[] = {{"motor.speed", 10}, {"steering.angle", 0.5}, {"speed", 2},
                    {"winch", 1},        {"throttle", 1},         {"control", 1}};

static bool is_number(const cairn_value *property) {
    return !strcmp(text_of(property, "type"), "number") &&
           !value_is_true(value_get(property, "internal"));
}

/* The numbers that the object has, by paths such as "motor.speed", each with its description. */
static cairn_value find_drivable(arena *memory, const cairn_value *value,
                                 const cairn_value *properties) {
    cairn_value found = EMPTY_RECORD;
    FOR_EACH_VALUE (property, properties) {
        const char *key = text_of(property, "name");
        if (is_number(property))
            value_add(memory, &found, key, *property);
        if (!value_get(value, key) || value_is_true(value_get(property, "internal")))
            continue;
        FOR_EACH_VALUE (member, value_get(property, "properties")) {
            phrase path = phrase_of("%s.%s", key, text_of(member, "name"));
            if (is_number(member))
                value_add(memory, &found, arena_copy(memory, text_bytes(path.text)), *member);
        }
    }
    return found;
}

static bool drives(const shell *self, const cairn_value *binding, item driven) {
    const cairn_value *target = value_get(binding, item_key(driven.kind));
    const catalog_entry *entry = snapshot_entry(shell_snapshot(self), driven);
    if (value_text(target))
        return entry && entry->name && !strcmp(entry->name, value_text(target));
    return value_id(target) == driven.id;
}

static void draw_driven_property(form *row, const cairn_value *drivable) {
    const char *current = text_of(row->objects[0], "property");
    control_row("Drives", "What the key changes while it is held.");
    if (!control_begin_choice("property", phrase_from_key(current).text, 0))
        return;
    uint64_t number = 0;
    FOR_EACH_VALUE (property, drivable)
        if (control_option(number++, phrase_from_key(property->key).text,
                           !strcmp(property->key, current)))
            form_change(row, "property", VALUE_TEXT(property->key));
    gui_end_popup();
}

/* A binding's numbers are in the unit of what it drives. */
static void draw_amount(form *row, const cairn_value *described, const cairn_value *drivable) {
    const char *path = text_of(row->objects[0], "property");
    const cairn_value *unit = value_get(value_get(drivable, path), "unit");
    cairn_value property = value_or(described, EMPTY_RECORD);
    if (unit)
        value_set(form_memory(row), &property, "unit", *unit);
    form_draw_property(row, described ? &property : NULL);
}

static bool drives_selection(const shell *self, const cairn_value *binding, item_kind kind) {
    const snapshot *moment = shell_snapshot(self);
    FOR_EACH_OF (next, moment->inspected, moment->inspected_count)
        if (next->item.kind == kind && drives(self, binding, next->item))
            return true;
    return false;
}

/* A binding as it is shown, and what the user has done to it. */
typedef struct binding_edit {
    item driven;
    const cairn_value *shown;
    const cairn_value *changes; /* NULL removes it */
} binding_edit;

static bool is_twin(const shell *self, const binding_edit *wanted, const cairn_value *binding) {
    return !strcmp(text_of(binding, "key"), text_of(wanted->shown, "key")) &&
           !strcmp(text_of(binding, "property"), text_of(wanted->shown, "property")) &&
           drives_selection(self, binding, wanted->driven.kind);
}

static bool runs_backward(const cairn_value *binding) {
    return value_number(value_get(binding, "value")) < 0;
}

/* Applies the edit to the bindings in a list that match its key and property, and returns false if
 * none does. A binding of the opposite sign, as on a mirrored wheel, stays opposite. */
static bool edit_twins(const shell *self, const binding_edit *wanted, cairn_value *bindings) {
    arena *memory = shell_scratch(self);
    bool has_twin = false;
    for (size_t i = value_count(bindings); i-- > 0 && !memory->failed;) {
        const cairn_value *binding = value_at(bindings, i);
        if (!is_twin(self, wanted, binding))
            continue;
        cairn_value changes = value_or(wanted->changes, EMPTY_RECORD);
        const cairn_value *value = value_get(&changes, "value");
        if (value_is_number(value) && runs_backward(binding) != runs_backward(wanted->shown))
            value_set(memory, &changes, "value", VALUE_NUMBER(-value_number(value)));
        *bindings = form_edited_list(memory, bindings, i, wanted->changes ? &changes : NULL);
        has_twin = true;
    }
    return has_twin;
}

/* Every selected item's binding of that key and property changes alike. */
static void submit(shell *self, const binding_edit *wanted, bool dragging) {
    command_list changes = {0};
    byte_buffer entities = document_entities(self->document);
    FOR_EACH_IN (cairn_entity_info, info, &entities) {
        if (!(info->components & CAIRN_COMPONENT_BINDINGS))
            continue;
        const cairn_value *entity = document_inspect_entity(self->document, info->id);
        cairn_value bindings = value_or(value_get(entity, "bindings"), EMPTY_LIST);
        if (!edit_twins(self, wanted, &bindings))
            continue;
        cairn_command set = set_command((item){ITEM_ENTITY, info->id},
                                        RECORD_OF(shell_scratch(self), {"bindings", bindings}));
        command_list_add(&changes, &set);
    }
    panels_edit(self, wanted->changes ? "Change a key binding" : "Unbind a key",
                shell_gesture(self, dragging), command_group(changes.commands, changes.count));
    arena_release(&changes.memory);
}

static void draw_binding(shell *self, const cairn_value *binding, item driven,
                         const cairn_value *drivable) {
    const cairn_value *described = value_get(
        find_property(value_get(self->scene_description, "entity"), "bindings"), "properties");
    form row = {.owner = self, .objects = {binding}, .count = 1};
    row.travel = form_travel_of(panels_item_type(self, driven)) == TRAVEL_SLIDES ? TRAVEL_SLIDES
                                                                                 : TRAVEL_TURNS;
    const char *key = text_of(binding, "key");
    phrase title =
        phrase_of("%s%s", pad_input_named(key) ? "" : "Key ", key_label(&self->display, key).text);
    bool removed = false;
    if (control_section(title.text, true, &removed)) {
        form_draw_property(&row, find_property(described, "key"));
        draw_driven_property(&row, drivable);
        draw_amount(&row, find_property(described, "value"), drivable);
        draw_amount(&row, find_property(described, "rest"), drivable);
        /* Most worlds have one player, and no use for this. */
        if (value_get(binding, "player"))
            form_draw_property(&row, find_property(described, "player"));
    }
    if (row.changes.count || removed)
        submit(self, &(binding_edit){driven, binding, removed ? NULL : &row.changes}, row.dragging);
}

/* Draws the item's bindings, and returns how many there are. */
static size_t draw_existing(shell *self, item driven, const cairn_value *drivable) {
    size_t count = 0;
    byte_buffer entities = document_entities(self->document);
    FOR_EACH_IN (cairn_entity_info, info, &entities) {
        if (!(info->components & CAIRN_COMPONENT_BINDINGS))
            continue;
        const cairn_value *entity = document_inspect_entity(self->document, info->id);
        const cairn_value *bindings = value_get(entity, "bindings");
        FOR_EACH_VALUE (binding, bindings) {
            if (!drives(self, binding, driven))
                continue;
            gui_begin_numbered_scope(count++);
            draw_binding(self, binding, driven, drivable);
            gui_end_scope();
        }
    }
    return count;
}

/* The part that a constraint or force moves. A binding is kept on that part's entity, so that it is
 * copied with the part. */
static cairn_id carrier_of(const snapshot *moment, item driven) {
    const cairn_constraint_state *constraint = snapshot_constraint(moment, driven.id);
    const catalog_entry *entry = snapshot_entry(moment, driven);
    cairn_id part = driven.kind == ITEM_CONSTRAINT && constraint ? constraint->b
                    : entry                                      ? entry->part
                                                                 : 0;
    return snapshot_part(moment, part) ? part : 0;
}

/* An item's first binding drives it forward on W, and its second backward on S. */
static void add_binding(shell *self, item driven, const char *path, double amount,
                        size_t existing) {
    cairn_id part = carrier_of(shell_snapshot(self), driven);
    const cairn_value *entity =
        document_inspect_entity(self->document, panels_entity_of(self, part));
    arena *memory = shell_scratch(self);
    cairn_value bindings = value_or(value_get(entity, "bindings"), EMPTY_LIST);
    value_append(memory, &bindings,
                 RECORD_OF(memory, {"key", VALUE_TEXT(existing % 2 ? "s" : "w")},
                           {item_key(driven.kind), panels_reference(self, driven)},
                           {"property", VALUE_TEXT(path)},
                           {"value", VALUE_NUMBER(existing % 2 ? -amount : amount)}));
    cairn_value values = RECORD_OF(memory, {"bindings", bindings});
    panels_edit(self, "Bind a key", 0,
                part ? panels_set_entity_command(self, part, values)
                     : add_command(ITEM_ENTITY, values));
}

void bindings_draw(shell *self, item driven, const cairn_value *value,
                   const cairn_value *properties) {
    cairn_value drivable = find_drivable(shell_scratch(self), value, properties);
    gui_begin_scope("bindings");
    size_t existing = draw_existing(self, driven, &drivable), usual = 0;
    while (usual < COUNT_OF(usual_drives) && !value_get(&drivable, usual_drives[usual].path))
        usual++;
    if (self->document->selection.count > 1) {
        if (existing)
            control_note("A change to a key goes to all of the selection that have it.");
    } else if (usual < COUNT_OF(usual_drives)) {
        if (control_button("+ Key binding"))
            add_binding(self, driven, usual_drives[usual].path, usual_drives[usual].value,
                        existing);
        gui_tooltip("Drive it from the keyboard or a gamepad while the world plays.");
    } else if (find_property(properties, "motor")) {
        control_note("With a motor, it can be driven by keys.");
    }
    gui_end_scope();
}
