/* A hash table from 64-bit keys to slots. A key may be there more than once. */
#ifndef PHYSICS_MODEL_LOOKUP_H
#define PHYSICS_MODEL_LOOKUP_H

#include "core/heap.h"

typedef struct lookup_entry {
    uint64_t key;
    uint32_t slot; /* NONE where the entry is empty */
} lookup_entry;

/* Empty when zeroed. */
typedef struct lookup {
    lookup_entry *entries;
    uint32_t count, capacity;
} lookup;

void lookup_reserve(heap *heap, lookup *lookup, size_t count);
void lookup_add(heap *heap, lookup *lookup, uint64_t key, uint32_t slot);
/* The pair must be there. */
void lookup_remove(lookup *lookup, uint64_t key, uint32_t slot);

/* Fibonacci hashing (Knuth, TAOCP 6.4), which spreads consecutive ids evenly. */
static inline uint32_t lookup_home(const lookup *lookup, uint64_t key) {
    return (uint32_t)((key * 0x9E3779B97F4A7C15u >> 32) * lookup->capacity >> 32);
}

/* Each slot of the key in turn, and then NONE. `cursor` starts at zero. */
uint32_t lookup_next(const lookup *lookup, uint64_t key, uint32_t *cursor);

/* The first. */
static inline uint32_t lookup_find(const lookup *lookup, uint64_t key) {
    if (!lookup->count)
        return NONE;
    for (uint32_t at = lookup_home(lookup, key);; at = (at + 1) & (lookup->capacity - 1))
        if (lookup->entries[at].key == key || lookup->entries[at].slot == NONE)
            return lookup->entries[at].slot;
}

uint64_t lookup_text_key(const char *text);

#endif
