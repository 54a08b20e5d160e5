/* Bytes into columns, and columns into rows. A checksum proves nothing about a stranger's file, so
 * every count, index and number is checked. */
#include "storage/table.h"

#include "model/objects.h"

#include <formats/error.h>
#include <formats/text.h>
#include <inttypes.h>

enum { LONGEST_QUOTED_KEY = 64 };

static bool refuse_damage(cairn_error *error) {
    return error_set(error, "it is cut short or damaged");
}

static bool refuse_unknown(const char *what, cairn_bytes name, cairn_error *error) {
    if (name.size > LONGEST_QUOTED_KEY || !string_check_name(name, NULL))
        return refuse_damage(error);
    char text[LONGEST_QUOTED_KEY + 1] = "";
    memcpy(text, name.data, name.size);
    return error_set(error, "the %s %s needs a newer version of the physics plugin", what,
                     text_quote(text).text);
}

static bool read_column(column_list columns, byte_reader *input, cairn_error *error) {
    cairn_bytes key = take_sized(input);
    FOR_EACH (each, columns) {
        if (!text_equals(key, each->key))
            continue;
        if (each->is_stored || take_varint(input) != each->stream_count)
            return refuse_damage(error);
        each->is_stored = true;
        for (uint32_t i = 0; i < each->stream_count; i++)
            each->streams[i].input = reader_over(take_sized(input));
        return true;
    }
    return refuse_unknown("key", key, error);
}

static bool read_type(table *table, byte_reader *input, cairn_error *error) {
    const family *family = table->family;
    cairn_bytes name = take_sized(input);
    uint32_t type = family_find_type(family, name);
    if (type == NONE)
        return family_check_held(family, error) && refuse_unknown("type", name, error);
    if (table->types.count == family->schema_count)
        return refuse_damage(error);
    column_list columns = table_make_columns(table->world, family->schemas[type]);
    stored_type *stored = ARRAY_ADD(world_scratch(table->world), table->types);
    *stored = (stored_type){.name = name, .columns = columns};
    draft_start(&stored->standard, family, type);
    stored->standard.is_whole = true;
    for (size_t count = take_count(input, 1); count; count--)
        if (!read_column(columns, input, error))
            return error_prefix(error, "%s", family_type_name(family, family->schemas[type]));
    return true;
}

bool table_read(table *table, byte_reader *input, cairn_error *error) {
    table->row_count = take_count(input, 1);
    if (table->row_count > MOST_OBJECTS)
        return error_set(error, "it has more %s than the limit, %d", table->family->plural,
                         MOST_OBJECTS);
    table->row_types.input = reader_over(take_sized(input));
    for (size_t count = take_count(input, 1); count; count--)
        if (!read_type(table, input, error))
            return false;
    return (!input->failed && table->row_count <= table->row_types.input.size) ||
           refuse_damage(error);
}

static double decode_scalar(const property *property, uint64_t bits) {
    double value = (double)bits;
    if (property->scalar == CAIRN_SCALAR_DOUBLE) {
        memcpy(&value, &bits, sizeof value);
    } else if (property->scalar == CAIRN_SCALAR_FLOAT) {
        float single;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        value = bits > UINT32_MAX ? NAN : single;
    }
    return value;
}

static bool store_scalar(const property *property, double value, void *scalars, size_t index,
                         cairn_error *error) {
    if (!property_check_scalar(property, index, value, error))
        return false;
    scalar_set(property->scalar, scalars, index, value);
    return true;
}

/* Files exist whose rotations are not quite unit, and a step that failed may have lost count of a
 * hinge's turns. Both are repaired here, since refusing the file would lose the whole world. */
static bool take_scalars(stream *streams, const property *property, void *scalars,
                         cairn_error *error) {
    double numbers[CAIRN_WIDEST_PROPERTY] = {0};
    for (size_t i = 0; i < property->width; i++)
        numbers[i] = decode_scalar(property, stream_take(&streams[i]));
    property_normalise(property, numbers);
    if (property->roles & ROLE_COORDINATE && !isfinite(numbers[0]))
        numbers[0] = 0;
    for (size_t i = 0; i < property->width; i++)
        if (!store_scalar(property, numbers[i], scalars, i, error))
            return false;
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
    const cairn_property_reader reader = {table->world, .allocate = world_allocate_scratch};
    char *items = property_make_list(property, row, count, &reader, error);
    if (!items)
        return false;
    for (size_t item = 0; item < count; item++)
        for (size_t i = 0; i < property->width; i++)
            if (!store_scalar(property, decode_scalar(property, stream_take_each(&streams[1 + i])),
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

static bool take_value(table *table, column *column, stream *streams, draft *row,
                       cairn_error *error) {
    const property *property = column->property;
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
    case CAIRN_PROPERTY_TEXT:
        return take_text(streams, column->text, member, error);
    case CAIRN_PROPERTY_LIST:
        return take_list(table, streams, property, row, error);
    default:
        return take_scalars(streams, property, member, error);
    }
}

bool table_take_row(table *table, draft *row, cairn_error *error) {
    uint64_t number = stream_take_each(&table->row_types);
    if (table->row_types.input.failed || number >= table->types.count)
        return refuse_damage(error);
    const stored_type *type = &table->types.items[number];
    *row = type->standard;
    FOR_EACH (each, type->columns) {
        const property *property = each->property;
        stream *streams = each->streams;
        if (each->is_stored && (!property->presence || stream_take(streams++))) {
            property_make_present(property, row);
            if (!take_value(table, each, streams, row, error))
                return error_prefix(error, "%s", each->key);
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
    FOR_EACH (type, table->types)
        FOR_EACH (each, type->columns)
            for (uint32_t i = 0; i < each->stream_count; i++)
                if (!is_used_up(&each->streams[i]))
                    return error_set(error, "%s: it does not have one value for each row",
                                     each->key);
    return is_used_up(&table->row_types) || refuse_damage(error);
}
