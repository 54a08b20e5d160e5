/* One description of what a snapshot holds, which both takes it and restores it. Memory is copied
 * as it lies: a snapshot never leaves the world that it is of. */
#ifndef PHYSICS_SNAPSHOTS_TAPE_H
#define PHYSICS_SNAPSHOTS_TAPE_H

#include "dynamics/state.h"

#include <string.h>

typedef ARRAY(char) tape_bytes;

typedef struct tape {
    dynamics *dynamics;
    tape_bytes *bytes;
    uint32_t at; /* when restoring */
    bool restores;
} tape;

/* The place of the next `size` bytes, until the next call. */
static inline char *tape_next(tape *tape, size_t size) {
    if (tape->restores)
        return tape->bytes->items + (tape->at += (uint32_t)size) - size;
    ARRAY_RESIZE(tape->dynamics->heap, *tape->bytes, tape->bytes->count + size);
    return tape->bytes->items + tape->bytes->count - size;
}

static inline void tape_copy(tape *tape, void *place, size_t size) {
    if (!size)
        return;
    char *kept = tape_next(tape, size);
    if (tape->restores)
        memcpy(place, kept, size);
    else
        memcpy(kept, place, size);
}

#define TAPE(tape, place) tape_copy(tape, &(place), sizeof(place))

/* Returns the number, as it is or as it was. */
static inline uint32_t tape_number(tape *tape, uint32_t number) {
    TAPE(tape, number);
    return number;
}

/* A step never shrinks the arrays that a snapshot holds, so restoring one finds the room there. */
#define TAPE_ARRAY(tape, array)                                         \
    do {                                                                \
        uint32_t count_ = tape_number(tape, (array).count);             \
        ARRAY_RESIZE((tape)->dynamics->heap, array, count_);            \
        tape_copy(tape, (array).items, count_ * sizeof *(array).items); \
    } while (0)

/* bodies.c */

/* The parts that are not static, as far as they have no body that moves. Restoring leaves them to
 * be assembled. */
void tape_anchored_parts(tape *tape);
void tape_bodies(tape *tape);
void tape_tree(tape *tape, tree *tree);

/* pairs.c */

/* Before restoring bodies: takes the present pairs out of the static bodies' lists. */
void pairs_unlink(dynamics *dynamics);
void tape_pairs(tape *tape);

#endif
