#include "storage/storage.h"

#include "model/objects.h"
#include "model/rigid.h"
#include "model/settle.h"
#include "storage/table.h"

#include <formats/error.h>
#include <inttypes.h>

typedef struct loading {
    cairn_world *world;
    numbering numbering;
    byte_reader input;
    cairn_error *error;
    char name[LONGEST_NAME + 1];
} loading;

/* Reads a name into load->name. */
static bool take_name(loading *load) {
    cairn_bytes name = take_sized(&load->input);
    if (!string_check_name(name, load->error))
        return false;
    memcpy(load->name, name.data, name.size);
    load->name[name.size] = 0;
    return true;
}

static bool take_settings(loading *load) {
    model *model = &load->world->model;
    table table = table_start(load->world, &settings_family, &load->numbering);
    draft row;
    if (!table_read(&table, &load->input, load->error) ||
        !table_take_row(&table, &row, load->error) || !table_check_end(&table, load->error) ||
        !draft_check(&row, load->error))
        return false;
    if (row.settings.epoch_step > model->step)
        return error_set(load->error, "epoch: it is after the present step");
    model->settings = row.settings;
    return true;
}

static bool take_layers(loading *load) {
    model *model = &load->world->model;
    layer_order *order = &load->numbering.layers;
    uint64_t count = take_varint(&load->input);
    if (count < BUILT_IN_LAYERS || count > MOST_LAYERS)
        return error_set(load->error, "there must be from %d to %d", BUILT_IN_LAYERS, MOST_LAYERS);
    /* In an empty world, a layer's slot comes out as its number. */
    for (uint32_t slot = 0; slot < count; slot++) {
        if (!take_name(load))
            return false;
        if (layers_find(&model->layers, load->name) != (slot < BUILT_IN_LAYERS ? slot : NONE))
            return error_set(load->error, "%s is out of place",
                             make_label("layer", load->name, 0).text);
        if (slot >= BUILT_IN_LAYERS)
            layers_add(&load->world->heap, &model->strings, &model->layers, load->name, NULL);
        uint64_t collides = take_varint(&load->input);
        if (count < MOST_LAYERS && collides >> count)
            return error_set(load->error, "%s lists a layer that is not there",
                             make_label("layer", load->name, 0).text);
        model->layers.slots[slot].collides = collides;
        order->slots[order->count++] = (uint8_t)slot;
    }
    layers_fill_matrix(&model->layers, model->layer_meets);
    return true;
}

static bool take_world(loading *load) {
    model *model = &load->world->model;
    model->step = take_varint(&load->input);
    model->next_id = take_varint(&load->input);
    if (model->step > LAST_STEP || !model->next_id || model->next_id > (uint64_t)COUNTER_LIMIT)
        return error_set(load->error, "the step or the next id is out of range");
    return (take_settings(load) || error_prefix(load->error, "settings")) &&
           (take_layers(load) || error_prefix(load->error, "layers"));
}

static bool take_shape_names(loading *load) {
    cairn_world *world = load->world;
    numbering *numbering = &load->numbering;
    shape_library *library = &world->model.shapes;
    for (size_t count = take_count(&load->input, 1); count; count--) {
        if (!take_name(load))
            return false;
        uint64_t number = take_varint(&load->input);
        if (number >= numbering->shapes.count || shapes_find_name(library, load->name) != NONE)
            return error_set(load->error, "%s is repeated, or is no shape",
                             make_label("shape", load->name, 0).text);
        shapes_set_name(&world->heap, &world->model.strings, library, load->name,
                        numbering->shapes.items[number]);
        *ARRAY_ADD(world_scratch(world), numbering->names) = shapes_find_name(library, load->name);
    }
    numbering->name_count = numbering->names.count;
    return true;
}

static bool take_shapes(loading *load) {
    table table = table_start(load->world, &shape_family, &load->numbering);
    if (!table_read(&table, &load->input, load->error))
        return false;
    for (size_t i = 0; i < table.row_count; i++) {
        draft row;
        shape *shape = table_take_row(&table, &row, load->error)
                           ? settle_shape(load->world, &row, load->error)
                           : NULL;
        if (!shape)
            return error_prefix(load->error, "shape %zu", i);
        *ARRAY_ADD(world_scratch(load->world), load->numbering.shapes) = shape;
    }
    return table_check_end(&table, load->error) && take_shape_names(load);
}

static bool take_objects(loading *load, cairn_kind kind) {
    cairn_world *world = load->world;
    table table = table_start(world, family_of(kind), &load->numbering);
    if (!table_read(&table, &load->input, load->error) ||
        !model_reserve(world, kind, table.row_count, load->error))
        return false;
    for (size_t i = 0; i < table.row_count; i++) {
        draft row;
        if (!table_take_row(&table, &row, load->error))
            return error_prefix(load->error, "row %zu", i);
        if (!draft_id(&row) || draft_id(&row) >= world->model.next_id)
            return error_set(load->error, "row %zu: its id has not been given out", i);
        if (!settle_object(world, kind, &row, NONE, load->error))
            return error_prefix(
                load->error, "%s",
                make_label(row.family->noun, draft_name(&row), draft_id(&row)).text);
        object_insert(world, kind, &row);
    }
    return table_check_end(&table, load->error);
}

static bool take_chunk(loading *load, chunk_role role, const cairn_chunk *chunk) {
    if (!chunk)
        return error_set(load->error, "it is missing");
    load->input = reader_over(chunk->content);
    bool taken = role == CHUNK_WORLD    ? take_world(load)
                 : role == CHUNK_SHAPES ? take_shapes(load)
                                        : take_objects(load, (cairn_kind)(role - CHUNK_OBJECTS));
    if (taken && (load->input.failed || reader_remaining(&load->input)))
        return error_set(load->error, "it does not end where it should");
    return taken;
}

static bool refuse_chunk(const cairn_chunk *chunk, const char *cause, cairn_error *error) {
    char type[sizeof chunk->type + 1] = "";
    for (size_t i = 0; i < sizeof chunk->type; i++)
        type[i] = chunk->type[i] >= ' ' && chunk->type[i] <= '~' ? chunk->type[i] : '?';
    return error_set(error, "physics chunk %s, of schema %" PRIu32 ": %s", type, chunk->schema,
                     cause);
}

static bool sort_chunks(const cairn_chunk *chunks, size_t count,
                        const cairn_chunk *by_role[CHUNK_ROLE_COUNT], cairn_error *error) {
    for (const cairn_chunk *chunk = chunks; chunk < chunks + count; chunk++) {
        chunk_role role = 0;
        while (role < CHUNK_ROLE_COUNT &&
               memcmp(chunk->type, chunk_types[role], sizeof chunk->type) != 0)
            role++;
        if (role == CHUNK_ROLE_COUNT) {
            if (chunk->flags & CAIRN_CHUNK_REQUIRED)
                return refuse_chunk(chunk, "the world needs a physics plugin that knows this chunk",
                                    error);
        } else if (chunk->schema != CHUNK_SCHEMA) {
            cairn_error cause;
            error_set(&cause,
                      "the world needs a physics plugin that reads version %" PRIu32
                      ", and this one reads version %d",
                      chunk->schema, CHUNK_SCHEMA);
            return refuse_chunk(chunk, cause.message, error);
        } else if (by_role[role]) {
            return refuse_chunk(chunk, "it is there twice", error);
        } else {
            by_role[role] = chunk;
        }
    }
    return true;
}

bool storage_load(cairn_world *world, const cairn_chunk *chunks, size_t count, cairn_error *error) {
    const cairn_chunk *by_role[CHUNK_ROLE_COUNT] = {0};
    if (!sort_chunks(chunks, count, by_role, error))
        return false;
    loading load = {.world = world, .error = error};
    for (chunk_role role = 0; role < CHUNK_ROLE_COUNT; role++)
        if (!take_chunk(&load, role, by_role[role]))
            return error_prefix(error, "physics chunk %s", chunk_types[role]);
    return rigid_check_world(world, error);
}
