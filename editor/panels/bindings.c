#include "panels/bindings.h"

#include "forms/field.h"
#include "runner/list.h"
#include "shell/shell.h"

/* What a new binding drives: the first of these that its target has. */
static const struct {
    const char *path;
    double value;
} usual_drives[] = {{"motor.speed", 10}, {"steering.angle", 0.5}, {"speed", 2},
                    {"winch", 1},        {"throttle", 1},         {"control", 1}};

static bool is_number(const json_t *property) {
    return !strcmp(text_of(property, "type"), "number") &&
           !json_is_true(json_object_get(property, "internal"));
}

/* The numbers that the object has, by paths such as "motor.speed", each with its description. */
static json_t *find_drivable(const json_t *value, const json_t *properties) {
    json_t *found = json_object(), *property, *member;
    size_t index, inner_index;
    json_array_foreach (properties, index, property) {
        const char *key = text_of(property, "name");
        if (is_number(property))
            json_object_set(found, key, property);
        if (!json_object_get(value, key) || json_is_true(json_object_get(property, "internal")))
            continue;
        json_array_foreach (json_object_get(property, "properties"), inner_index, member)
            if (is_number(member))
                json_object_set(found, phrase_of("%s.%s", key, text_of(member, "name")).text,
                                member);
    }
    return found;
}

static bool drives(const shell *self, const json_t *binding, item driven) {
    const json_t *target = json_object_get(binding, item_key(driven.kind));
    const catalog_entry *entry = snapshot_entry(shell_snapshot(self), driven);
    if (json_is_string(target))
        return entry && entry->name && !strcmp(entry->name, json_string_value(target));
    return (cairn_id)json_integer_value(target) == driven.id;
}

static void draw_driven_property(form *row, json_t *drivable) {
    const char *current = text_of(row->objects[0], "property"), *path;
    control_row("Drives", "What the key changes while it is held.");
    if (!control_begin_choice("property", phrase_from_key(current).text, 0))
        return;
    json_t *property;
    uint64_t number = 0;
    json_object_foreach (drivable, path, property)
        if (control_option(number++, phrase_from_key(path).text, !strcmp(path, current)))
            form_change(row, "property", json_string(path));
    gui_end_popup();
}

/* A binding's numbers are in the unit of what it drives. */
static void draw_amount(form *row, const json_t *described, json_t *drivable) {
    const char *path = text_of(row->objects[0], "property");
    json_t *property = json_deep_copy(described);
    json_object_set(property, "unit", json_object_get(json_object_get(drivable, path), "unit"));
    form_draw_property(row, property);
    json_decref(property);
}

static bool drives_selection(const shell *self, const json_t *binding, item_kind kind) {
    const snapshot *moment = shell_snapshot(self);
    for (size_t i = 0; i < moment->inspected_count; i++)
        if (moment->inspected[i].item.kind == kind &&
            drives(self, binding, moment->inspected[i].item))
            return true;
    return false;
}

/* A binding as it is shown, and what the user has done to it. */
typedef struct binding_edit {
    item driven;
    const json_t *shown;
    json_t *changes; /* NULL removes it */
} binding_edit;

static bool is_twin(const shell *self, const binding_edit *wanted, const json_t *binding) {
    return !strcmp(text_of(binding, "key"), text_of(wanted->shown, "key")) &&
           !strcmp(text_of(binding, "property"), text_of(wanted->shown, "property")) &&
           drives_selection(self, binding, wanted->driven.kind);
}

static bool runs_backward(const json_t *binding) {
    return json_number_value(json_object_get(binding, "value")) < 0;
}

/* Applies the edit to the bindings in a list that match its key and property. Returns the new list,
 * or NULL if none does. A binding of the opposite sign, as on a mirrored wheel, stays opposite. */
static json_t *edit_twins(const shell *self, const binding_edit *wanted, const json_t *bindings) {
    json_t *edited = NULL;
    for (size_t i = json_array_size(bindings); i-- > 0;) {
        const json_t *binding = json_array_get(bindings, i);
        if (!is_twin(self, wanted, binding))
            continue;
        form row = {.changes = json_deep_copy(wanted->changes)};
        json_t *value = json_object_get(row.changes, "value");
        if (json_is_real(value) && runs_backward(binding) != runs_backward(wanted->shown))
            json_real_set(value, -json_real_value(value));
        json_t *before = edited;
        edited = form_edited_list(before ? before : bindings, i, &row, !wanted->changes);
        json_decref(before);
    }
    return edited;
}

/* Every selected item's binding of that key and property changes alike. */
static void submit(shell *self, const binding_edit *wanted, bool dragging) {
    json_t *commands = json_array();
    byte_buffer entities = {0};
    panels_read_entities(self, &entities);
    FOR_EACH (cairn_entity_info, info, &entities) {
        if (!(info->components & CAIRN_COMPONENT_BINDINGS))
            continue;
        json_t *entity = panels_inspect_entity(self, info->id);
        json_t *edited = edit_twins(self, wanted, json_object_get(entity, "bindings"));
        if (edited)
            json_array_append_new(commands,
                                  panels_set_command((item){ITEM_ENTITY, info->id},
                                                     json_pack("{so}", "bindings", edited)));
        json_decref(entity);
    }
    buffer_release(&entities);
    panels_edit(self, wanted->changes ? "Change a key binding" : "Unbind a key",
                shell_gesture(self, dragging),
                json_pack("{ss so}", "op", "group", "commands", commands));
}

static void draw_binding(shell *self, const json_t *binding, item driven, json_t *drivable) {
    const json_t *described = json_object_get(
        form_find_property(json_object_get(self->scene_description, "entity"), "bindings"),
        "properties");
    form row = {.owner = self, .objects = {binding}, .count = 1};
    row.travel = form_travel_of(panels_item_type(self, driven)) == TRAVEL_SLIDES ? TRAVEL_SLIDES
                                                                                 : TRAVEL_TURNS;
    bool removed = false;
    if (control_section(phrase_of("Key %s", phrase_from_key(text_of(binding, "key")).text).text,
                        true, &removed)) {
        form_draw_property(&row, form_find_property(described, "key"));
        draw_driven_property(&row, drivable);
        draw_amount(&row, form_find_property(described, "value"), drivable);
        draw_amount(&row, form_find_property(described, "rest"), drivable);
    }
    if (row.changes || removed)
        submit(self, &(binding_edit){driven, binding, removed ? NULL : row.changes}, row.dragging);
    json_decref(row.changes);
}

/* Draws the item's bindings, and returns how many there are. */
static size_t draw_existing(shell *self, item driven, json_t *drivable) {
    size_t count = 0;
    byte_buffer entities = {0};
    panels_read_entities(self, &entities);
    FOR_EACH (cairn_entity_info, info, &entities) {
        if (!(info->components & CAIRN_COMPONENT_BINDINGS))
            continue;
        json_t *entity = panels_inspect_entity(self, info->id);
        const json_t *bindings = json_object_get(entity, "bindings");
        for (size_t i = 0; i < json_array_size(bindings); i++) {
            if (!drives(self, json_array_get(bindings, i), driven))
                continue;
            gui_begin_numbered_scope(count++);
            draw_binding(self, json_array_get(bindings, i), driven, drivable);
            gui_end_scope();
        }
        json_decref(entity);
    }
    buffer_release(&entities);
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
    json_t *entity = panels_inspect_entity(self, panels_entity_of(self, part));
    json_t *bindings = json_object_get(entity, "bindings");
    bindings = bindings ? json_incref(bindings) : json_array();
    json_array_append_new(bindings,
                          json_pack("{ss so ss sf}", "key", existing % 2 ? "s" : "w",
                                    item_key(driven.kind), panels_reference(self, driven),
                                    "property", path, "value", existing % 2 ? -amount : amount));
    json_t *values = json_pack("{so}", "bindings", bindings);
    panels_edit(self, "Bind a key", 0,
                part ? panels_set_entity_command(self, part, values)
                     : json_pack("{ss so}", "op", "add", "entity", values));
    json_decref(entity);
}

void bindings_draw(shell *self, item driven, const json_t *value, const json_t *properties) {
    json_t *drivable = find_drivable(value, properties);
    gui_begin_scope("bindings");
    size_t existing = draw_existing(self, driven, drivable), usual = 0;
    while (usual < COUNT_OF(usual_drives) && !json_object_get(drivable, usual_drives[usual].path))
        usual++;
    if (self->document->selection.count > 1) {
        if (existing)
            control_note("A change to a key goes to all of the selection that have it.");
    } else if (usual < COUNT_OF(usual_drives)) {
        if (control_button("+ Key binding"))
            add_binding(self, driven, usual_drives[usual].path, usual_drives[usual].value,
                        existing);
        gui_tooltip("Drive it from the keyboard while the world plays.");
    } else if (form_find_property(properties, "motor")) {
        control_note("With a motor, it can be driven by keys.");
    }
    gui_end_scope();
    json_decref(drivable);
}
