/* Slots by ascending id. Changes cost a constant time each, and the next reader sorts them in. */
#ifndef PHYSICS_MODEL_ROSTER_H
#define PHYSICS_MODEL_ROSTER_H

#include "core/heap.h"

typedef struct roster_entry {
    cairn_id id;
    uint32_t slot; /* NONE notes a removal */
    uint32_t sequence;
} roster_entry;

typedef ARRAY(roster_entry) roster_list;

/* Empty when zeroed. */
typedef struct roster {
    roster_list sorted, changes;
} roster;

/* Gives the id this slot; or none, with NONE. */
void roster_note(heap *heap, roster *roster, cairn_id id, uint32_t slot);

/* Lasts until the next change. */
roster_list roster_read(heap *heap, roster *roster);

#endif
