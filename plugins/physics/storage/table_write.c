/* Rows into columns, and columns into bytes. */
#include "storage/table.h"

#include "model/objects.h"

#include <formats/text.h>

static uint64_t scalar_bits(cairn_scalar type, const void *scalars, size_t index) {
    if (type == CAIRN_SCALAR_BYTE)
        return ((const uint8_t *)scalars)[index];
    if (CAIRN_SCALAR_SIZE(type) == sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, (const char *)scalars + index * sizeof bits, sizeof bits);
        return bits;
    }
    uint64_t bits;
    memcpy(&bits, (const char *)scalars + index * sizeof bits, sizeof bits);
    return bits;
}

static void put_text(stream *streams, char *last, const char *text) {
    size_t shared = 0;
    while (text && shared < LONGEST_SHARED_PREFIX && text[shared] && text[shared] == last[shared])
        shared++;
    size_t added = text ? strlen(text + shared) : 0;
    stream_put(&streams[TEXT_SHARED], shared);
    stream_put(&streams[TEXT_ADDED], added);
    if (text) {
        buffer_append(&streams[TEXT_BYTES].output, text + shared, added);
        memcpy(last + shared, text + shared, added + 1);
    }
}

static void put_list(stream *streams, const property *property, scalar_list list) {
    stream_put(&streams[0], list.count);
    for (size_t item = 0; item < list.count; item++)
        for (size_t i = 0; i < property->width; i++)
            stream_put_each(&streams[1 + i], scalar_bits(property->scalar, list.scalars,
                                                         item * property->width + i));
}

uint32_t numbering_add_shape(cairn_world *world, numbering *numbering, shape *shape) {
    uint32_t number = lookup_find(&numbering->shape_numbers, shape->hash);
    if (number == NONE) {
        number = numbering->shapes.count;
        *ARRAY_ADD(world_scratch(world), numbering->shapes) = shape;
        lookup_add(world_scratch(world), &numbering->shape_numbers, shape->hash, number);
    }
    return number;
}

static void put_value(table *table, column *column, stream *streams, const draft *row) {
    const property *property = column->property;
    const numbering *numbering = table->numbering;
    const void *member = property_member(property, row);
    switch (property->type) {
    case PROPERTY_LAYER:
        stream_put(streams, numbering->layer_numbers[*(const uint8_t *)member]);
        break;
    case PROPERTY_PART:
    case PROPERTY_CONSTRAINT: {
        uint32_t slot = *(const uint32_t *)member;
        stream_put(streams, slot == NONE
                                ? 0
                                : object_id(&table->world->model, property_target(property), slot));
        break;
    }
    case PROPERTY_SHAPE:
        stream_put(streams,
                   row->part.named_shape != NONE
                       ? numbering->names.items[row->part.named_shape]
                       : numbering->name_count +
                             numbering_add_shape(table->world, table->numbering, row->part.shape));
        break;
    case CAIRN_PROPERTY_TEXT:
        put_text(streams, column->text, property_text(property, row));
        break;
    case CAIRN_PROPERTY_LIST:
        put_list(streams, property, property_list(property, row));
        break;
    default:
        for (size_t i = 0; i < property->width; i++)
            stream_put(&streams[i], scalar_bits(property->scalar, member, i));
    }
}

/* Types are numbered as they are met. */
static uint32_t number_type(table *table, const schema *schema) {
    const char *name = family_type_name(table->family, schema);
    uint32_t number = 0;
    while (number < table->types.count && table->types.items[number].name.data != name)
        number++;
    if (number == table->types.count) {
        stored_type made = {.name = text_bytes(name),
                            .columns = table_make_columns(table->world, schema)};
        *ARRAY_ADD(world_scratch(table->world), table->types) = made;
    }
    return number;
}

void table_put_row(table *table, const draft *row) {
    uint32_t type = number_type(table, row->schema);
    stream_put_each(&table->row_types, type);
    table->row_count++;
    FOR_EACH (each, table->types.items[type].columns) {
        const property *property = each->property;
        stream *streams = each->streams;
        if (!each->is_stored && each->stream_count)
            each->is_stored = !property_is_standard(property, row);
        bool is_present = property_is_present(property, row);
        if (property->presence)
            stream_put(streams++, is_present);
        if (is_present)
            put_value(table, each, streams, row);
        else
            each += each->member_count;
    }
}

static void write_columns(column_list columns, byte_buffer *output) {
    size_t stored_count = 0;
    FOR_EACH (each, columns)
        stored_count += each->is_stored;
    put_varint(output, stored_count);
    FOR_EACH (each, columns) {
        if (!each->is_stored)
            continue;
        put_sized(output, text_bytes(each->key));
        put_varint(output, each->stream_count);
        for (uint32_t i = 0; i < each->stream_count; i++) {
            stream_flush(&each->streams[i]);
            put_sized(output, buffer_bytes(&each->streams[i].output));
            buffer_release(&each->streams[i].output);
        }
    }
}

void table_write(table *table, byte_buffer *output) {
    put_varint(output, table->row_count);
    put_sized(output, buffer_bytes(&table->row_types.output));
    put_varint(output, table->types.count);
    FOR_EACH (type, table->types) {
        put_sized(output, type->name);
        write_columns(type->columns, output);
    }
}
