/* Puts slots in the order of persistent ids, which is how every list that reaches a result is made
 * independent of slots, threads and allocation history. */
#ifndef PHYSICS_CORE_RANKING_H
#define PHYSICS_CORE_RANKING_H

#include "core/heap.h"

typedef struct rank {
    uint64_t first, second; /* the key */
    uint32_t slot, other;   /* the caller's own */
} rank;

typedef ARRAY(rank) ranking;

/* A key that rises with a number. */
uint64_t rank_key(double number);

void ranks_sort(rank *ranks, uint32_t count);

static inline void ranking_add(heap *heap, ranking *ranking, uint64_t id, uint32_t slot) {
    *ARRAY_ADD(heap, *ranking) = (rank){.first = id, .slot = slot};
}

/* Sorts, and keeps one entry for each key. */
void ranking_sort(ranking *ranking);

#endif
