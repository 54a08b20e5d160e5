/* A stable radix sort of indices by 64-bit keys. */
#ifndef RENDERER_SORT_H
#define RENDERER_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct sort_entry {
    uint64_t key;
    uint32_t index;
} sort_entry;

/* `entries` has room for twice `count`: the second half is scratch. */
void sort_entries(sort_entry *entries, size_t count);

/* Floats that are not negative order as their bits do. */
static inline uint32_t sortable_bits(float magnitude) {
    uint32_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    return bits;
}

#endif
