/* Linear probing, at most half full. */
#include "model/lookup.h"

#include <string.h>
#include <xxhash.h>

enum { SMALLEST_TABLE = 16 };

static void place(lookup *lookup, lookup_entry entry) {
    uint32_t at = lookup_home(lookup, entry.key);
    while (lookup->entries[at].slot != NONE)
        at = (at + 1) & (lookup->capacity - 1);
    lookup->entries[at] = entry;
}

void lookup_reserve(heap *heap, lookup *lookup, size_t count) {
    if (2 * count <= lookup->capacity)
        return;
    struct lookup grown = {.count = lookup->count, .capacity = SMALLEST_TABLE};
    while (grown.capacity < 2 * count)
        grown.capacity *= 2;
    size_t size = grown.capacity * sizeof(lookup_entry);
    grown.entries = memset(heap_allocate(heap, size), 0xFF, size);
    for (uint32_t i = 0; i < lookup->capacity; i++)
        if (lookup->entries[i].slot != NONE)
            place(&grown, lookup->entries[i]);
    heap_release(heap, lookup->entries);
    *lookup = grown;
}

void lookup_add(heap *heap, lookup *lookup, uint64_t key, uint32_t slot) {
    lookup_reserve(heap, lookup, (size_t)lookup->count + 1);
    place(lookup, (lookup_entry){key, slot});
    lookup->count++;
}

void lookup_remove(lookup *lookup, uint64_t key, uint32_t slot) {
    lookup_entry *entries = lookup->entries;
    uint32_t mask = lookup->capacity - 1, hole = lookup_home(lookup, key);
    while (entries[hole].key != key || entries[hole].slot != slot)
        hole = (hole + 1) & mask;
    /* An entry whose probe passed through the hole moves back into it. */
    for (uint32_t at = (hole + 1) & mask; entries[at].slot != NONE; at = (at + 1) & mask) {
        if (((at - lookup_home(lookup, entries[at].key)) & mask) >= ((at - hole) & mask)) {
            entries[hole] = entries[at];
            hole = at;
        }
    }
    entries[hole].slot = NONE;
    lookup->count--;
}

uint32_t lookup_next(const lookup *lookup, uint64_t key, uint32_t *cursor) {
    if (!lookup->count)
        return NONE;
    for (uint32_t start = lookup_home(lookup, key);;) {
        const lookup_entry *entry =
            &lookup->entries[(start + (*cursor)++) & (lookup->capacity - 1)];
        if (entry->slot == NONE || entry->key == key)
            return entry->slot;
    }
}

uint64_t lookup_text_key(const char *text) {
    return XXH3_64bits(text, strlen(text));
}
