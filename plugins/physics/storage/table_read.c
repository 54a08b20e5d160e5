/* Bytes into columns, and columns into rows. A checksum proves nothing about a stranger's file, so
 * every count, index and number is checked. */
#include "storage/table.h"

#include "model/objects.h"

#include <formats/error.h>
#include <formats/text.h>
#include <inttypes.h>

enum { MOST_STORED_TYPES = 1000, LONGEST_QUOTED_KEY = 64 };

static bool refuse_damage(cairn_error *error) {
    return error_set(error, "it is cut short or damaged");
}

static bool read_column(table *table, byte_reader *input, cairn_error *error) {
    cairn_bytes key = take_sized(input);
    if (key.size > LONGEST_QUOTED_KEY || !string_check_name(key, NULL))
        return refuse_damage(error);
    column *column = table_find_column(table, key);
    if (!column)
        return error_set(error,
                         "its %s use \"%.*s\", which needs a newer version of the physics plugin",
                         table->family->plural, (int)key.size, (const char *)key.data);
    if (column->is_stored || take_varint(input) != column->stream_count)
        return refuse_damage(error);
    column->is_stored = true;
    for (uint32_t i = 0; i < column->stream_count; i++)
        column->streams[i].input = reader_over(take_sized(input));
    return true;
}

bool table_read(table *table, byte_reader *input, cairn_error *error) {
    const family *family = table->family;
    heap *scratch = world_scratch(table->world);
    table->row_count = take_count(input, 1);
    size_t type_count = take_count(input, 1);
    if (type_count > MOST_STORED_TYPES || table->row_count > MOST_OBJECTS)
        return error_set(error, "it has more %s than the limit, %d", family->plural, MOST_OBJECTS);
    for (size_t i = 0; i < type_count; i++)
        *ARRAY_ADD(scratch, table->stored_types) = (stored_type){.name = take_sized(input)};
    FOR_EACH (stored, table->stored_types) {
        uint32_t type = family_find_type(family, stored->name);
        if (type != NONE)
            draft_start(&stored->standard, family, type);
    }
    table->types.input = reader_over(take_sized(input));

    for (size_t count = take_count(input, 1); count; count--)
        if (!read_column(table, input, error))
            return false;
    return (!input->failed && table->row_count <= table->types.input.size) || refuse_damage(error);
}

static bool store_scalar(const property *property, uint64_t bits, void *scalars, size_t index,
                         cairn_error *error) {
    double value = (double)bits;
    if (property->scalar == SCALAR_DOUBLE) {
        memcpy(&value, &bits, sizeof value);
    } else if (property->scalar == SCALAR_FLOAT) {
        float single;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        value = bits > UINT32_MAX ? NAN : single;
    }
    if (!property_check_scalar(property, index, value, error))
        return false;
    scalar_set(property->scalar, scalars, index, value);
    return true;
}

static bool take_text(stream *streams, char *last, const char **text, cairn_error *error) {
    uint64_t shared = stream_take(&streams[TEXT_SHARED]);
    cairn_bytes added = take_bytes(&streams[TEXT_BYTES].input, stream_take(&streams[TEXT_ADDED]));
    if (shared > strnlen(last, LONGEST_SHARED_PREFIX) || added.size > LONGEST_NAME - shared)
        return refuse_damage(error);
    if (!shared && !added.size)
        return true;
    memcpy(last + shared, added.data, added.size);
    last[shared + added.size] = 0;
    *text = last;
    return string_check_name((cairn_bytes){last, shared + added.size}, error);
}

static bool take_list(table *table, stream *streams, const property *property, draft *row,
                      cairn_error *error) {
    uint64_t count = stream_take(&streams[0]);
    if (!count)
        return true;
    if (count > reader_remaining(&streams[1].input))
        return refuse_damage(error);
    char *items = property_make_list(world_scratch(table->world), property, row, count, error);
    if (!items)
        return false;
    for (size_t item = 0; item < count; item++)
        for (size_t i = 0; i < property->width; i++)
            if (!store_scalar(property, stream_take_each(&streams[1 + i]),
                              items + item * property_size(property), i, error))
                return false;
    return true;
}

static bool take_shape(const table *table, uint64_t number, part *part, cairn_error *error) {
    const numbering *numbering = table->numbering;
    if (number < numbering->name_count) {
        part->named_shape = numbering->names.items[number];
        part->shape = table->world->model.shapes.names.items[part->named_shape].shape;
    } else if (number - numbering->name_count < numbering->shapes.count) {
        part->shape = numbering->shapes.items[number - numbering->name_count];
    }
    return part->shape || error_set(error, "there is no shape %" PRIu64, number);
}

static bool take_value(table *table, column *column, stream *streams, const property *property,
                       draft *row, cairn_error *error) {
    void *member = property_member(property, row);
    switch (property->type) {
    case PROPERTY_LAYER: {
        uint64_t number = stream_take(streams);
        if (number >= table->numbering->layers.count)
            return error_set(error, "there is no layer %" PRIu64, number);
        *(uint8_t *)member = table->numbering->layers.slots[number];
        return true;
    }
    case PROPERTY_PART:
    case PROPERTY_CONSTRAINT: {
        cairn_id id = stream_take(streams);
        if (id)
            *(uint32_t *)member =
                object_require_id(&table->world->model, property_target(property), id, error);
        return !id || *(uint32_t *)member != NONE;
    }
    case PROPERTY_SHAPE:
        return take_shape(table, stream_take(streams), &row->part, error);
    case PROPERTY_TEXT:
        return take_text(streams, column->text, member, error);
    case PROPERTY_LIST:
        return take_list(table, streams, property, row, error);
    default:
        for (size_t i = 0; i < property->width; i++)
            if (!store_scalar(property, stream_take(&streams[i]), member, i, error))
                return false;
        return true;
    }
}

static bool start_row(table *table, draft *row, cairn_error *error) {
    uint64_t number = stream_take_each(&table->types);
    if (table->types.input.failed || number >= table->stored_types.count)
        return refuse_damage(error);
    const stored_type *stored = &table->stored_types.items[number];
    if (!stored->standard.schema) {
        if (stored->name.size > LONGEST_QUOTED_KEY || !string_check_name(stored->name, NULL))
            return refuse_damage(error);
        return error_set(error, "its type, \"%.*s\", needs a newer version of the physics plugin",
                         (int)stored->name.size, (const char *)stored->name.data);
    }
    *row = stored->standard;
    row->is_whole = true;
    return true;
}

bool table_take_row(table *table, draft *row, cairn_error *error) {
    if (!start_row(table, row, error))
        return false;
    FOR_EACH (each, table->bindings[row->schema - table->family->schemas]) {
        const property *property = each->property;
        column *column = each->column;
        stream *streams = column->streams;
        if (column->is_stored && (!property->presence || stream_take(streams++))) {
            property_make_present(property, row);
            if (!take_value(table, column, streams, property, row, error))
                return error_prefix(error, "%s", column->key);
        } else if (property->presence) {
            each += each->member_count;
        }
    }
    return true;
}

static bool is_used_up(const stream *stream) {
    return !stream->input.failed && !reader_remaining(&stream->input) && !stream->repeats;
}

bool table_check_end(const table *table, cairn_error *error) {
    FOR_EACH (each, table->columns)
        for (uint32_t i = 0; i < (*each)->stream_count; i++)
            if (!is_used_up(&(*each)->streams[i]))
                return error_set(error, "%s: it does not have one value for each row",
                                 (*each)->key);
    return is_used_up(&table->types) || refuse_damage(error);
}
