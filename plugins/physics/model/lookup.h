/* A hash table from 64-bit keys to slots. A key may be there more than once. */
#ifndef PHYSICS_MODEL_LOOKUP_H
#define PHYSICS_MODEL_LOOKUP_H

#include "core/heap.h"

/* Empty when zeroed. */
typedef struct lookup {
    struct lookup_entry *entries;
    uint32_t count, capacity;
} lookup;

void lookup_reserve(heap *heap, lookup *lookup, size_t count);
void lookup_add(heap *heap, lookup *lookup, uint64_t key, uint32_t slot);
/* The pair must be there. */
void lookup_remove(lookup *lookup, uint64_t key, uint32_t slot);

/* Each slot of the key in turn, and then NONE. `cursor` starts at zero. */
uint32_t lookup_next(const lookup *lookup, uint64_t key, uint32_t *cursor);

static inline uint32_t lookup_find(const lookup *lookup, uint64_t key) {
    return lookup_next(lookup, key, &(uint32_t){0});
}

uint64_t lookup_text_key(const char *text);

#endif
