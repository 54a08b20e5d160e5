/* The ways to find the objects of one kind. */
#ifndef PHYSICS_MODEL_CATALOGUE_H
#define PHYSICS_MODEL_CATALOGUE_H

#include "model/lookup.h"
#include "model/roster.h"

enum { MOST_OBJECTS = 10 * 1000 * 1000 }; /* of each kind */

/* How many names a mistaken one is compared with, so that a refusal is quick in any world. */
enum { MOST_HINT_CANDIDATES = 2000 };

/* Ids stay below this, so that any JSON reader holds them exactly. */
#define COUNTER_LIMIT 9007199254740991.0

/* The step count may pass COUNTER_LIMIT, so that a world whose text starts just below that limit
 * can still run and be saved. No step is taken past this one. */
#define LAST_STEP UINT64_C(1000000000000000000)

typedef struct catalogue {
    lookup by_id, by_name;
    roster order;
    /* The slot freed last is used first, so undoing changes puts each object back in its own. */
    slot_list free_slots;
} catalogue;

/* A slot of `array` from the slot_list `unused`, or else a new one. It is not initialised. */
#define SLOT_TAKE(heap, array, unused)                 \
    ((unused).count ? (unused).items[--(unused).count] \
                    : ((void)ARRAY_ADD(heap, array), (array).count - 1))

/* Slots of an object's neighbours in a list. */
typedef struct list_link {
    uint32_t previous, next;
} list_link;

#endif
