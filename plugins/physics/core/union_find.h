/* Disjoint sets of indices. A set is named by its lowest member, whatever order it was joined in.
 */
#ifndef PHYSICS_CORE_UNION_FIND_H
#define PHYSICS_CORE_UNION_FIND_H

#include "core/heap.h"

static inline void sets_reset(heap *heap, slot_list *sets, uint32_t count) {
    ARRAY_RESIZE(heap, *sets, count);
    for (uint32_t i = 0; i < count; i++)
        sets->items[i] = i;
}

static inline uint32_t sets_find(const slot_list *sets, uint32_t index) {
    uint32_t *parents = sets->items;
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

static inline void sets_join(const slot_list *sets, uint32_t a, uint32_t b) {
    a = sets_find(sets, a);
    b = sets_find(sets, b);
    sets->items[a < b ? b : a] = a < b ? a : b;
}

#endif
