#include "support/sort.h"

static void sort_by_byte(const sort_entry *from, sort_entry *to, size_t count, unsigned shift) {
    uint32_t starts[256] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].key >> shift) & 0xff]++;
    uint32_t total = 0;
    for (size_t value = 0; value < 256; value++) {
        uint32_t size = starts[value];
        starts[value] = total;
        total += size;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) & 0xff]++] = from[i];
}

void sort_entries(sort_entry *entries, size_t count) {
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= entries[i].key ^ entries[0].key;
    sort_entry *from = entries, *to = entries + count;
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if ((varying >> shift) & 0xff) {
            sort_by_byte(from, to, count, shift);
            sort_entry *spare = from;
            from = to;
            to = spare;
        }
    }
    if (from != entries)
        memcpy(entries, from, count * sizeof *entries);
}
