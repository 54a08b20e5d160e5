/* Items named by an index and a generation, so that a stale handle finds nothing. */
#ifndef RENDERER_HANDLES_H
#define RENDERER_HANDLES_H

#include "gpu/submissions.h"

#define HANDLE_INDEX_BITS 20
#define HANDLE_INDEX_MASK ((1u << HANDLE_INDEX_BITS) - 1)

typedef struct handle_slot {
    uint32_t handle; /* the last one given out */
    uint32_t next_free;
    void *item; /* NULL while the slot is free */
} handle_slot;

typedef struct handle_table {
    gpu_submissions *submissions;
    void (*release)(gpu_submissions *submissions, void *item); /* or NULL, if items own nothing */
    byte_buffer slots;
    uint32_t first_free; /* an index plus one; zero for none */
} handle_table;

/* Keeps a copy of the item. On failure it releases the item, and returns zero. */
uint32_t handles_add(handle_table *table, void *item, size_t size);
/* Releases the item, if the handle is live. */
void handles_remove(handle_table *table, uint32_t handle);
void handles_remove_all(handle_table *table);

static inline void *handles_find(const handle_table *table, uint32_t handle) {
    const handle_slot *slots = LIST_ITEMS(&table->slots, handle_slot);
    uint32_t index = handle & HANDLE_INDEX_MASK;
    return index < LIST_COUNT(&table->slots, handle_slot) && slots[index].handle == handle
               ? slots[index].item
               : NULL;
}

#endif
