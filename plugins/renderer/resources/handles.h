/* Items named by an index and a generation, so that a stale handle finds nothing. */
#ifndef RENDERER_HANDLES_H
#define RENDERER_HANDLES_H

#include "support/context.h"

#define HANDLE_INDEX_BITS 20
#define HANDLE_INDEX_MASK ((1u << HANDLE_INDEX_BITS) - 1)

typedef struct handle_slot {
    uint32_t handle; /* the last one given out */
    uint32_t next_free;
    void *item; /* NULL while the slot is free */
} handle_slot;

typedef struct handle_table {
    list slots;
    uint32_t first_free; /* an index plus one; zero for none */
} handle_table;

/* Keeps a copy of the item. Zero on failure. */
uint32_t handles_add(render_context *context, handle_table *table, const void *item, size_t size);
/* `handle` must be live. */
void handles_remove(const render_context *context, handle_table *table, uint32_t handle);

static inline void *handles_find(const handle_table *table, uint32_t handle) {
    const handle_slot *slots = table->slots.items;
    uint32_t index = handle & HANDLE_INDEX_MASK;
    return index < table->slots.count && slots[index].handle == handle ? slots[index].item : NULL;
}

#endif
