#include "resources/handles.h"

#include <string.h>

#define GENERATION (1u << HANDLE_INDEX_BITS)

static handle_slot *take_slot(render_context *context, handle_table *table) {
    if (table->first_free) {
        handle_slot *slot = (handle_slot *)table->slots.items + (table->first_free - 1);
        table->first_free = slot->next_free;
        return slot;
    }
    if (table->slots.count > HANDLE_INDEX_MASK) {
        context_fail(context, "the renderer holds at most %u resources of a kind", GENERATION);
        return NULL;
    }
    handle_slot *slot = list_append(context, &table->slots, sizeof *slot);
    if (slot) {
        *slot = (handle_slot){.handle = (uint32_t)table->slots.count - 1};
    }
    return slot;
}

uint32_t handles_add(render_context *context, handle_table *table, const void *item, size_t size) {
    void *copy = context_allocate(context, size);
    handle_slot *slot = copy ? take_slot(context, table) : NULL;
    if (!slot) {
        context_release(context, copy);
        return 0;
    }
    slot->item = memcpy(copy, item, size);
    slot->handle += GENERATION;
    return slot->handle;
}

void handles_remove(const render_context *context, handle_table *table, uint32_t handle) {
    uint32_t index = handle & HANDLE_INDEX_MASK;
    handle_slot *slot = (handle_slot *)table->slots.items + index;
    context_release(context, slot->item);
    slot->item = NULL;
    if (handle <= UINT32_MAX - GENERATION) { /* a slot out of generations is never used again */
        slot->next_free = table->first_free;
        table->first_free = index + 1;
    }
}
