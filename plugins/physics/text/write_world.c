/* A whole world as text: an object a line, in an order that edits do not disturb. */
#include "text/write.h"

#include "model/objects.h"

static void write_object(json_writer *writer, cairn_world *world, cairn_kind kind, uint32_t slot) {
    arena memory = world_scratch_arena(world);
    value_write_releasing(writer, NULL, object_value(&memory, world, kind, slot), &memory);
}

static cairn_value settings_value(arena *memory, const model *model) {
    draft settings;
    draft_copy(&settings, &settings_family, &model->settings);
    return draft_value(memory, model, &settings);
}

/* If `terse`, it leaves out the built-in layers that are as a new world has them. */
static cairn_value layers_value(arena *memory, const model *model, bool terse) {
    layer_order order = layers_in_order(&model->layers);
    cairn_value record = EMPTY_RECORD;
    FOR_EACH_OF (slot, order.slots, order.count) {
        const layer *layer = &model->layers.slots[*slot];
        if (!terse || *slot >= BUILT_IN_LAYERS ||
            layer->collides != built_in_layers[*slot].collides)
            value_add(memory, &record, layer->name,
                      layer_list_value(memory, model, layer->collides));
    }
    return record;
}

static void write_named_shapes(json_writer *writer, cairn_world *world) {
    arena memory = world_scratch_arena(world);
    named_shape_list names = shapes_list_names(world_scratch(world), &world->model.shapes);
    json_begin_object(writer, JSON_LINES);
    FOR_EACH (named, names)
        value_write_releasing(writer, (*named)->name,
                              shape_value(&memory, &world->model, (*named)->shape), &memory);
    json_end_object(writer);
}

cairn_value table_value(arena *memory, cairn_world *world, cairn_kind kind) {
    const model *model = &world->model;
    if (kind != CAIRN_SHAPES)
        return kind == CAIRN_LAYERS ? layers_value(memory, model, false)
                                    : settings_value(memory, model);
    named_shape_list names = shapes_list_names(world_scratch(world), &model->shapes);
    cairn_value record = EMPTY_RECORD;
    FOR_EACH (named, names)
        value_add(memory, &record, (*named)->name, shape_value(memory, model, (*named)->shape));
    return record;
}

static void write_counters(json_writer *writer, const model *model) {
    double time = model_time_at(model, model->step);
    if (model->step || time != 0) {
        value_write_member(writer, "step", VALUE_INTEGER(model->step));
        value_write_member(writer, "time", VALUE_NUMBER(time));
    }
    cairn_kind kind;
    if (model->next_id > 1 && object_find_id(model, model->next_id - 1, &kind) == NONE)
        value_write_member(writer, "next_id", VALUE_INTEGER(model->next_id));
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
    arena memory = world_scratch_arena(world);
    cairn_value settings = settings_value(&memory, model),
                layers = layers_value(&memory, model, true);
    json_begin_object(writer, JSON_LINES);
    value_write_member(writer, "cairn", VALUE_INTEGER(WORLD_TEXT_VERSION));
    write_counters(writer, model);
    if (settings.count)
        value_write_member(writer, "settings", settings);
    if (layers.count) {
        json_write_key(writer, "layers");
        value_write_lines(writer, &layers, 1);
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
