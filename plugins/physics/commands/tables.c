/* Changing what belongs to the whole world: settings, layers, named shapes and tunables. */
#include "commands/edit.h"

#include "model/settle.h"

#include <formats/text.h>
#include <inttypes.h>

bool set_settings(edit *edit, const cairn_command *command) {
    model *model = &edit->world->model;
    draft before, after;
    draft_copy(&before, &settings_family, &model->settings);
    after = before;
    if (!read_changes(edit->world, &command->values, &after, edit->error) ||
        !settle_settings(model, &after, model_time_at(model, model->step), edit->error))
        return error_prefix(edit->error, "settings");

    record(edit,
           &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_SETTINGS,
                            .values = reversal_value(&edit->memory, model, &before, &after, 0)});
    model->settings = after.settings;
    edit_note_change(edit, false);
    NOTIFY(edit, dynamics_wake_all);
    return true;
}

bool wake_all(edit *edit, const cairn_command *command) {
    (void)command;
    NOTIFY(edit, dynamics_wake_all);
    return true;
}

/* The name of the command's layer, shape or tunable; NULL if that is no name. */
static const char *check_name(edit *edit, const cairn_command *command) {
    if (string_check_name(text_bytes(command->name ? command->name : ""), edit->error))
        return command->name;
    error_prefix(edit->error, "%s", command_subject_name(command->subject));
    return NULL;
}

static void record_layer(edit *edit, const layer *layer) {
    cairn_value collides = layer_list_value(&edit->memory, &edit->world->model, layer->collides);
    record(edit, &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_LAYER, .name = layer->name,
                                  .values = collides});
}

static void announce_layers(edit *edit) {
    model *model = &edit->world->model;
    layers_fill_matrix(&model->layers, model->layer_meets);
    edit_note_change(edit, false);
    NOTIFY(edit, dynamics_layers_changed);
}

bool set_layer(edit *edit, const cairn_command *command) {
    model *model = &edit->world->model;
    const char *name = check_name(edit, command);
    if (!name)
        return false;
    uint32_t slot = layers_find(&model->layers, name);
    bool is_new = slot == NONE;
    if (is_new)
        slot = layers_add(&edit->world->heap, &model->strings, &model->layers, name, edit->error);
    if (slot == NONE)
        return false;

    uint64_t collides;
    if (!read_layer_list(model, &command->values, &collides, edit->error)) {
        if (is_new)
            layers_remove(&model->strings, &model->layers, slot);
        return error_prefix(edit->error, "%s: collides", make_label("layer", name, 0).text);
    }
    if (is_new)
        record(edit, &(cairn_command){CAIRN_OP_REMOVE, CAIRN_SUBJECT_LAYER, .name = name});
    else
        record_layer(edit, &model->layers.slots[slot]);
    model->layers.slots[slot].collides = collides;
    announce_layers(edit);
    return true;
}

bool remove_layer(edit *edit, const cairn_command *command) {
    model *model = &edit->world->model;
    layer *layers = model->layers.slots;
    const char *name = check_name(edit, command);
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
    if (!edit->recording)
        return;
    cairn_value shape = shape_value(&edit->memory, &edit->world->model, named->shape);
    record(edit, &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_SHAPE, .name = named->name,
                                  .values = shape});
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

bool set_shape(edit *edit, const cairn_command *command) {
    cairn_world *world = edit->world;
    shape_library *library = &world->model.shapes;
    const char *name = check_name(edit, command);
    if (!name)
        return false;
    uint32_t slot = shapes_find_name(library, name);
    shape *shape = read_shape(world, &command->values, edit->error);
    if (!shape)
        return error_prefix(edit->error, "%s: value", make_label("shape", name, 0).text);
    if (slot == NONE)
        record(edit, &(cairn_command){CAIRN_OP_REMOVE, CAIRN_SUBJECT_SHAPE, .name = name});
    else if (!reshape_parts(edit, &library->names.items[slot], shape))
        return error_prefix(edit->error, "%s", make_label("shape", name, 0).text);
    shapes_set_name(&world->heap, &world->model.strings, library, name, shape);
    edit_note_change(edit, false);
    return true;
}

bool remove_shape(edit *edit, const cairn_command *command) {
    model *model = &edit->world->model;
    const char *name = check_name(edit, command);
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

/* Only dynamics can check a tunable, so a dry run sets it, and restores it when it is undone. */
bool set_tunable(edit *edit, const cairn_command *command) {
    const char *name = check_name(edit, command);
    double before;
    if (!name)
        return false;
    if (!value_is_number(&command->values))
        return value_refuse(&command->values, "a number", edit->error) ||
               error_prefix(edit->error, "value");
    if (!dynamics_tune(edit->world, name, value_number(&command->values), &before, edit->error))
        return false;
    record(edit, &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_TUNABLE, .name = name,
                                  .values = VALUE_NUMBER(before)});
    return true;
}
