#include "core/ranking.h"

#include <stdlib.h>

enum { FEW = 24 }; /* so many are sorted quicker by insertion than through qsort's callback */

static int compare(const void *left, const void *right) {
    const rank *a = left, *b = right;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

void ranks_sort(rank *ranks, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        if (compare(&ranks[i - 1], &ranks[i]) <= 0)
            continue;
        if (count > FEW) {
            qsort(ranks, count, sizeof *ranks, compare);
            return;
        }
        rank moved = ranks[i];
        uint32_t at = i;
        for (; at > 0 && compare(&ranks[at - 1], &moved) > 0; at--)
            ranks[at] = ranks[at - 1];
        ranks[at] = moved;
    }
}

void ranking_sort(ranking *ranking) {
    ranks_sort(ranking->items, ranking->count);
    uint32_t kept = 0;
    FOR_EACH (entry, *ranking) {
        if (!kept || compare(&ranking->items[kept - 1], entry))
            ranking->items[kept++] = *entry;
    }
    ranking->count = kept;
}
