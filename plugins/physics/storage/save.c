#include "storage/storage.h"

#include "dynamics/dynamics.h"
#include "model/objects.h"
#include "storage/table.h"

#include <formats/text.h>

static void put_layers(const model *model, numbering *numbering, byte_buffer *output) {
    const layer_order order = layers_in_order(&model->layers);
    put_varint(output, order.count);
    for (uint32_t number = 0; number < order.count; number++) {
        const layer *layer = &model->layers.slots[order.slots[number]];
        uint64_t collides = 0;
        for (uint32_t other = 0; other < order.count; other++)
            if (layer->collides & layer_bit(order.slots[other]))
                collides |= layer_bit(other);
        put_sized(output, text_bytes(layer->name));
        put_varint(output, collides);
        numbering->layer_numbers[order.slots[number]] = (uint8_t)number;
    }
}

static void put_world(cairn_world *world, numbering *numbering, byte_buffer *output) {
    put_varint(output, world->model.step);
    put_varint(output, world->model.next_id);
    table table = table_start(world, &settings_family, numbering);
    draft row;
    draft_copy(&row, &settings_family, &world->model.settings);
    table_put_row(&table, &row);
    table_write(&table, output);
    put_layers(&world->model, numbering, output);
}

static void put_shape_names(cairn_world *world, numbering *numbering, byte_buffer *output) {
    const shape_library *library = &world->model.shapes;
    named_shape_list names = shapes_list_names(world_scratch(world), library);
    ARRAY_RESIZE(world_scratch(world), numbering->names, library->names.count);
    put_varint(output, names.count);
    FOR_EACH (named, names) {
        numbering->names.items[*named - library->names.items] = numbering->name_count++;
        put_sized(output, text_bytes((*named)->name));
        put_varint(output, numbering_add_shape(world, numbering, (*named)->shape));
    }
}

static void put_shapes(cairn_world *world, numbering *numbering, byte_buffer *output) {
    table table = table_start(world, &shape_family, numbering);
    FOR_EACH (shape, numbering->shapes) {
        draft row;
        draft_shape(&row, *shape);
        table_put_row(&table, &row);
    }
    table_write(&table, output);
}

/* Gears come last, so that a row refers only to what has been read. */
static void put_objects(cairn_world *world, cairn_kind kind, numbering *numbering,
                        byte_buffer *output) {
    table table = table_start(world, family_of(kind), numbering);
    roster_list order = objects_in_order(world, kind);
    for (int gears = 0; gears <= (kind == CAIRN_CONSTRAINT); gears++) {
        FOR_EACH (entry, order) {
            if (kind == CAIRN_CONSTRAINT &&
                (world->model.constraints.items[entry->slot].type == CONSTRAINT_GEAR) != gears)
                continue;
            draft row;
            draft_object(&row, world, kind, entry->slot);
            table_put_row(&table, &row);
        }
    }
    table_write(&table, output);
}

bool storage_save(cairn_world *world, const cairn_chunk_sink *chunks) {
    byte_buffer contents[CHUNK_ROLE_COUNT], names = world_scratch_buffer(world);
    for (chunk_role role = 0; role < CHUNK_ROLE_COUNT; role++)
        contents[role] = world_scratch_buffer(world);

    /* Shapes are numbered as they are met, so the table of shapes is made last. */
    numbering numbering = {0};
    put_world(world, &numbering, &contents[CHUNK_WORLD]);
    put_shape_names(world, &numbering, &names);
    for (cairn_kind kind = CAIRN_PART; kind <= CAIRN_FORCE; kind++)
        put_objects(world, kind, &numbering, &contents[CHUNK_OBJECTS + kind]);
    put_shapes(world, &numbering, &contents[CHUNK_SHAPES]);
    buffer_append(&contents[CHUNK_SHAPES], names.data, names.size);

    for (chunk_role role = 0; role < CHUNK_ROLE_COUNT; role++) {
        cairn_chunk chunk = {.schema = CHUNK_SCHEMA,
                             .flags = CAIRN_CHUNK_REQUIRED,
                             .owner = CAIRN_PHYSICS_OWNER,
                             .content = buffer_bytes(&contents[role])};
        memcpy(chunk.type, chunk_types[role], sizeof chunk.type);
        if (!chunks->write(chunks->context, &chunk))
            return false;
    }
    return dynamics_save(world, chunks);
}
