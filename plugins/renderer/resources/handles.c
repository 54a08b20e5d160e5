#include "resources/handles.h"

#define GENERATION (1u << HANDLE_INDEX_BITS)

static handle_slot *take_slot(render_context *context, handle_table *table) {
    if (table->first_free) {
        handle_slot *slot = LIST_ITEMS(&table->slots, handle_slot) + (table->first_free - 1);
        table->first_free = slot->next_free;
        return slot;
    }
    size_t index = LIST_COUNT(&table->slots, handle_slot);
    if (index > HANDLE_INDEX_MASK) {
        context_fail(context, "the renderer holds at most %u resources of a kind", GENERATION);
        return NULL;
    }
    handle_slot *slot = context_extend(context, &table->slots, sizeof *slot);
    if (slot)
        *slot = (handle_slot){.handle = (uint32_t)index};
    return slot;
}

/* `copy` is the table's own copy of the item, or NULL. */
static void release_item(const handle_table *table, void *item, void *copy) {
    if (table->release)
        table->release(table->submissions, item);
    context_release(table->submissions->device->context, copy);
}

uint32_t handles_add(handle_table *table, void *item, size_t size) {
    render_context *context = table->submissions->device->context;
    void *copy = context_allocate(context, size);
    handle_slot *slot = copy ? take_slot(context, table) : NULL;
    if (!slot) {
        release_item(table, item, copy);
        return 0;
    }
    slot->item = memcpy(copy, item, size);
    slot->handle += GENERATION;
    return slot->handle;
}

void handles_remove(handle_table *table, uint32_t handle) {
    if (!handles_find(table, handle))
        return;
    uint32_t index = handle & HANDLE_INDEX_MASK;
    handle_slot *slot = LIST_ITEMS(&table->slots, handle_slot) + index;
    release_item(table, slot->item, slot->item);
    slot->item = NULL;
    if (handle <= UINT32_MAX - GENERATION) { /* a slot out of generations is never used again */
        slot->next_free = table->first_free;
        table->first_free = index + 1;
    }
}

void handles_remove_all(handle_table *table) {
    FOR_EACH_IN (handle_slot, slot, &table->slots)
        handles_remove(table, slot->handle);
    buffer_release(&table->slots);
}
