/* Changing what belongs to the whole world: settings, layers, named shapes and tunables. */
#include "commands/edit.h"

#include "model/settle.h"

#include <formats/text.h>
#include <inttypes.h>

bool set_settings(edit *edit, cairn_kind kind, const json_t *command) {
    (void)kind;
    model *model = &edit->world->model;
    draft before, after;
    draft_settings(&before, model);
    after = before;
    if (!read_changes(edit->world, json_object_get(command, "settings"), &after, edit->error) ||
        !settle_settings(model, &after, model_time_at(model, model->step), edit->error))
        return error_prefix(edit->error, "settings");

    json_writer *writer = record_begin(edit, "set", "settings");
    if (writer) {
        write_reversal(writer, model, &before, &after, 0);
        record_end(edit);
    }
    model_set_settings(model, &after.settings);
    edit_note_change(edit, false);
    TELL(edit, dynamics_wake_all);
    return true;
}

bool wake_all(edit *edit, cairn_kind kind, const json_t *command) {
    (void)kind;
    (void)command;
    TELL(edit, dynamics_wake_all);
    return true;
}

/* The name under `key`, or NULL. */
static const char *read_name(edit *edit, const json_t *command, const char *key) {
    const json_t *value = json_object_get(command, key);
    const char *name = json_string_value(value);
    if (name ? string_check_name(text_bytes(name), edit->error)
             : read_refuse(value, "a name", edit->error))
        return name;
    error_prefix(edit->error, "%s", key);
    return NULL;
}

static void record_removal(edit *edit, const char *key, const char *name) {
    json_writer *writer = record_begin(edit, "remove", key);
    if (writer) {
        json_write_string(writer, name);
        record_end(edit);
    }
}

static void record_layer(edit *edit, const layer *layer) {
    json_writer *writer = record_begin(edit, "set", "layer");
    if (writer) {
        json_write_string(writer, layer->name);
        json_write_key(writer, "collides");
        write_layer_list(writer, &edit->world->model, layer->collides);
        record_end(edit);
    }
}

static void announce_layers(edit *edit) {
    model *model = &edit->world->model;
    layers_fill_matrix(&model->layers, model->layer_meets);
    edit_note_change(edit, false);
    TELL(edit, dynamics_layers_changed);
}

bool set_layer(edit *edit, cairn_kind kind, const json_t *command) {
    (void)kind;
    model *model = &edit->world->model;
    const char *name = read_name(edit, command, "layer");
    if (!name)
        return false;
    uint32_t slot = layers_find(&model->layers, name);
    bool is_new = slot == NONE;
    if (is_new)
        slot = layers_add(&edit->world->heap, &model->strings, &model->layers, name, edit->error);
    if (slot == NONE)
        return false;

    uint64_t collides;
    if (!read_layer_list(model, json_object_get(command, "collides"), &collides, edit->error)) {
        if (is_new)
            layers_remove(&model->strings, &model->layers, slot);
        return error_prefix(edit->error, "%s: collides", make_label("layer", name, 0).text);
    }
    if (is_new)
        record_removal(edit, "layer", name);
    else
        record_layer(edit, &model->layers.slots[slot]);
    model->layers.slots[slot].collides = collides;
    announce_layers(edit);
    return true;
}

bool remove_layer(edit *edit, cairn_kind kind, const json_t *command) {
    (void)kind;
    model *model = &edit->world->model;
    layer *layers = model->layers.slots;
    const char *name = read_name(edit, command, "layer");
    uint32_t slot = name ? layers_require(&model->layers, name, edit->error) : NONE;
    if (slot == NONE)
        return false;
    if (slot < BUILT_IN_LAYERS)
        return error_set(edit->error, "layer \"%s\" is built in", name);
    if (layers[slot].part_count)
        return error_set(edit->error, "%s still has parts on it: %" PRIu32,
                         make_label("layer", name, 0).text, layers[slot].part_count);

    for (uint32_t other = 0; other < MOST_LAYERS; other++) {
        if (other != slot && layers[other].collides & layer_bit(slot)) {
            record_layer(edit, &layers[other]);
            layers[other].collides &= ~layer_bit(slot);
        }
    }
    record_layer(edit, &layers[slot]);
    layers_remove(&model->strings, &model->layers, slot);
    announce_layers(edit);
    return true;
}

static void record_shape(edit *edit, const named_shape *named) {
    json_writer *writer = record_begin(edit, "set", "shape");
    if (writer) {
        json_write_string(writer, named->name);
        json_write_key(writer, "value");
        write_shape(writer, &edit->world->model, named->shape);
        record_end(edit);
    }
}

static bool draft_reshaped(edit *edit, uint32_t part, shape *shape, draft *draft) {
    draft_object(draft, edit->world, CAIRN_PART, part);
    draft->part.shape = shape;
    return settle_object(edit->world, CAIRN_PART, draft, part, edit->error) ||
           error_prefix(edit->error, "%s",
                        object_label(&edit->world->model, CAIRN_PART, part).text);
}

/* Gives every part that uses the name the new shape, if all of them can take it. */
static bool reshape_parts(edit *edit, const named_shape *named, shape *shape) {
    const part *parts = edit->world->model.parts.items;
    draft draft;
    for (uint32_t slot = named->first_part; slot != NONE; slot = parts[slot].of_named_shape.next)
        if (!draft_reshaped(edit, slot, shape, &draft))
            return false;
    record_shape(edit, named);
    /* Replacing a part moves it to the head of the list, behind the walk. */
    for (uint32_t slot = named->first_part, next; slot != NONE; slot = next) {
        next = parts[slot].of_named_shape.next;
        edit_release_part(edit, slot);
        draft_reshaped(edit, slot, shape, &draft);
        object_replace(edit->world, CAIRN_PART, slot, &draft);
    }
    return true;
}

bool set_shape(edit *edit, cairn_kind kind, const json_t *command) {
    (void)kind;
    cairn_world *world = edit->world;
    shape_library *library = &world->model.shapes;
    const char *name = read_name(edit, command, "shape");
    if (!name)
        return false;
    const json_t *value = json_object_get(command, "value");
    uint32_t slot = shapes_find_name(library, name);
    shape *shape = read_shape(world, value, edit->error);
    if (!shape)
        return error_prefix(edit->error, "%s: value", make_label("shape", name, 0).text);
    if (slot == NONE)
        record_removal(edit, "shape", name);
    else if (!reshape_parts(edit, &library->names.items[slot], shape))
        return error_prefix(edit->error, "%s", make_label("shape", name, 0).text);
    shapes_set_name(&world->heap, &world->model.strings, library, name, shape);
    edit_note_change(edit, false);
    return true;
}

bool remove_shape(edit *edit, cairn_kind kind, const json_t *command) {
    (void)kind;
    model *model = &edit->world->model;
    const char *name = read_name(edit, command, "shape");
    uint32_t slot = name ? shapes_require_name(&model->shapes, name, edit->error) : NONE;
    if (slot == NONE)
        return false;
    const named_shape *named = &model->shapes.names.items[slot];
    if (named->first_part != NONE)
        return error_set(edit->error, "%s is still used, by %s", make_label("shape", name, 0).text,
                         object_label(model, CAIRN_PART, named->first_part).text);
    record_shape(edit, named);
    shapes_remove_name(&edit->world->heap, &model->strings, &model->shapes, slot);
    edit_note_change(edit, false);
    return true;
}

/* Only dynamics can check a tunable, so a rehearsal sets it, and its rolling back restores it. */
bool set_tunable(edit *edit, cairn_kind kind, const json_t *command) {
    (void)kind;
    const char *name = read_name(edit, command, "tunable");
    const json_t *value = json_object_get(command, "value");
    double before;
    if (!name)
        return false;
    if (!json_is_number(value))
        return read_refuse(value, "a number", edit->error) || error_prefix(edit->error, "value");
    if (!dynamics_tune(edit->world, name, json_number_value(value), &before, edit->error))
        return false;

    json_writer *writer = record_begin(edit, "set", "tunable");
    if (writer) {
        json_write_string(writer, name);
        json_write_key(writer, "value");
        json_write_double(writer, before);
        record_end(edit);
    }
    return true;
}
