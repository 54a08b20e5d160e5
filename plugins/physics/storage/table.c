/* Lays a type's properties out as columns. */
#include "storage/table.h"

#include <stdio.h>

static uint32_t count_streams(const property *property) {
    uint32_t presence = property->presence != 0;
    switch (property->type) {
    case CAIRN_PROPERTY_TEXT:
        return presence + TEXT_STREAM_COUNT;
    case CAIRN_PROPERTY_LIST:
        return presence + 1 + property->width;
    case PROPERTY_SHAPE:
        return presence + 1;
    default:
        return presence + property->width;
    }
}

static void add_columns(cairn_world *world, column_list *columns, const char *outer,
                        const property *const *properties) {
    heap *scratch = world_scratch(world);
    FOR_EACH_PROPERTY (each, properties) {
        if (each->flags & CAIRN_PROPERTY_PLACING)
            continue;
        uint32_t index = columns->count;
        column *made = ARRAY_ADD(scratch, *columns);
        *made = (column){.property = each, .stream_count = count_streams(each)};
        snprintf(made->key, sizeof made->key, "%s%s%s", outer, *outer ? "." : "", each->name);
        for (uint32_t i = 0; i < made->stream_count; i++)
            made->streams[i].output = world_scratch_buffer(world);
        if (each->type == CAIRN_PROPERTY_TEXT)
            made->text = heap_allocate_zeroed(scratch, LONGEST_NAME + 1);
        if (each->members) {
            char key[sizeof made->key]; /* a copy, since adding columns moves them */
            memcpy(key, made->key, sizeof key);
            add_columns(world, columns, key, each->members);
        }
        columns->items[index].member_count = columns->count - index - 1;
    }
}

column_list table_make_columns(cairn_world *world, const schema *schema) {
    column_list columns = {0};
    add_columns(world, &columns, "", schema->properties);
    return columns;
}

table table_start(cairn_world *world, const family *family, numbering *numbering) {
    return (table){.world = world,
                   .family = family,
                   .numbering = numbering,
                   .row_types.output = world_scratch_buffer(world)};
}
