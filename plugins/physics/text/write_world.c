/* A whole world as text: an object a line, in an order that edits do not disturb. */
#include "text/write.h"

#include "model/objects.h"

/* Only one object's value is in memory at a time. */
static void write_and_release(json_writer *writer, cairn_value value, arena *memory) {
    value_write(writer, &value);
    arena_release(memory);
}

void write_object(json_writer *writer, cairn_world *world, cairn_kind kind, uint32_t slot) {
    arena memory = world_scratch_arena(world);
    write_and_release(writer, object_value(&memory, world, kind, slot), &memory);
}

static bool is_standard_layer(const model *model, uint32_t slot) {
    const layer *layer = &model->layers.slots[slot];
    return slot < BUILT_IN_LAYERS ? layer->collides == built_in_layers[slot].collides
                                  : !layer->name;
}

static bool has_own_layers(const model *model) {
    for (uint32_t slot = 0; slot < MOST_LAYERS; slot++)
        if (!is_standard_layer(model, slot))
            return true;
    return false;
}

static void write_layers(json_writer *writer, cairn_world *world, bool terse) {
    const model *model = &world->model;
    arena memory = world_scratch_arena(world);
    layer_order order = layers_in_order(&model->layers);
    json_begin_object(writer, JSON_LINES);
    for (uint32_t i = 0; i < order.count; i++) {
        if (terse && is_standard_layer(model, order.slots[i]))
            continue;
        const layer *layer = &model->layers.slots[order.slots[i]];
        json_write_key(writer, layer->name);
        write_and_release(writer, layer_list_value(&memory, model, layer->collides), &memory);
    }
    json_end_object(writer);
}

static void write_named_shapes(json_writer *writer, cairn_world *world) {
    arena memory = world_scratch_arena(world);
    named_shape_list names = shapes_list_names(world_scratch(world), &world->model.shapes);
    json_begin_object(writer, JSON_LINES);
    FOR_EACH (named, names) {
        json_write_key(writer, (*named)->name);
        write_and_release(writer, shape_value(&memory, &world->model, (*named)->shape), &memory);
    }
    json_end_object(writer);
}

void write_table(json_writer *writer, cairn_world *world, cairn_kind kind) {
    if (kind == CAIRN_LAYERS) {
        write_layers(writer, world, false);
    } else if (kind == CAIRN_SHAPES) {
        write_named_shapes(writer, world);
    } else {
        draft settings;
        draft_settings(&settings, &world->model);
        arena memory = world_scratch_arena(world);
        write_and_release(writer, draft_value(&memory, &world->model, &settings), &memory);
    }
}

static bool has_own_settings(const model *model) {
    draft settings;
    draft_settings(&settings, model);
    FOR_EACH_PROPERTY (each, settings.schema->properties)
        if (!property_is_standard(each, &settings))
            return true;
    return false;
}

static void write_counters(json_writer *writer, cairn_world *world) {
    const model *model = &world->model;
    double time = model_time_at(model, model->step);
    if (model->step || time != 0) {
        json_write_key(writer, "step");
        json_write_unsigned(writer, model->step);
        json_write_key(writer, "time");
        json_write_double(writer, time);
    }
    cairn_kind kind;
    if (model->next_id > 1 && object_find_id(model, model->next_id - 1, &kind) == NONE) {
        json_write_key(writer, "next_id");
        json_write_unsigned(writer, model->next_id);
    }
}

static void write_objects(json_writer *writer, cairn_world *world, cairn_kind kind) {
    roster_list order = objects_in_order(world, kind);
    if (!order.count)
        return;
    json_write_key(writer, family_of(kind)->plural);
    json_begin_array(writer, JSON_LINES);
    FOR_EACH (entry, order)
        write_object(writer, world, kind, entry->slot);
    json_end_array(writer);
}

void write_world(json_writer *writer, cairn_world *world) {
    const model *model = &world->model;
    json_begin_object(writer, JSON_LINES);
    json_write_key(writer, "cairn");
    json_write_integer(writer, WORLD_TEXT_VERSION);
    write_counters(writer, world);
    if (has_own_settings(model)) {
        json_write_key(writer, "settings");
        write_table(writer, world, CAIRN_SETTINGS);
    }
    if (has_own_layers(model)) {
        json_write_key(writer, "layers");
        write_layers(writer, world, true);
    }
    if (model->shapes.by_name.count) {
        json_write_key(writer, "shapes");
        write_named_shapes(writer, world);
    }
    for (cairn_kind kind = CAIRN_PART; kind <= CAIRN_FORCE; kind++)
        write_objects(writer, world, kind);
    json_end_object(writer);
    json_write_newline(writer);
}
