/* Lays a family's properties out as columns. */
#include "storage/table.h"

#include <formats/text.h>
#include <stdio.h>

static uint32_t count_streams(const property *property) {
    uint32_t presence = property->presence != 0;
    switch (property->type) {
    case PROPERTY_TEXT:
        return presence + TEXT_STREAM_COUNT;
    case PROPERTY_LIST:
        return presence + 1 + property->width;
    case PROPERTY_SHAPE:
        return presence + 1;
    default:
        return presence + property->width;
    }
}

column *table_find_column(const table *table, cairn_bytes key) {
    FOR_EACH (each, table->columns)
        if (text_equals(key, (*each)->key))
            return *each;
    return NULL;
}

static column *obtain_column(table *table, const property *outer, const property *property) {
    char key[sizeof((column){0}.key)];
    snprintf(key, sizeof key, "%s%s%s", outer ? outer->name : "", outer ? "." : "", property->name);
    column *found = table_find_column(table, text_bytes(key));
    if (found)
        return found;

    heap *scratch = world_scratch(table->world);
    column *made = heap_allocate_zeroed(scratch, sizeof *made);
    memcpy(made->key, key, sizeof key);
    made->stream_count = count_streams(property);
    for (uint32_t i = 0; i < made->stream_count; i++)
        made->streams[i].output = world_scratch_buffer(table->world);
    if (property->type == PROPERTY_TEXT)
        made->text = heap_allocate_zeroed(scratch, LONGEST_NAME + 1);
    return *ARRAY_ADD(scratch, table->columns) = made;
}

static void bind(table *table, binding_list *bindings, const property *outer,
                 const property *const *properties) {
    FOR_EACH_PROPERTY (each, properties) {
        if (each->flags & PROPERTY_PLACING)
            continue;
        uint32_t index = bindings->count;
        binding made = {each, obtain_column(table, outer, each), 0};
        *ARRAY_ADD(world_scratch(table->world), *bindings) = made;
        if (each->members)
            bind(table, bindings, each, each->members);
        bindings->items[index].member_count = bindings->count - index - 1;
    }
}

table table_start(cairn_world *world, const family *family, numbering *numbering) {
    table table = {.world = world,
                   .family = family,
                   .numbering = numbering,
                   .types.output = world_scratch_buffer(world)};
    table.bindings =
        heap_allocate_zeroed(world_scratch(world), family->schema_count * sizeof *table.bindings);
    for (uint32_t type = 0; type < family->schema_count; type++)
        bind(&table, &table.bindings[type], NULL, family->schemas[type].properties);
    return table;
}
