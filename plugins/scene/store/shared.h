/* Objects that never change once made, and that a scene and its snapshots hold together. */
#ifndef SCENE_SHARED_H
#define SCENE_SHARED_H

#include <stdatomic.h>
#include <stdlib.h>

/* The first member of each such object. */
typedef struct shared {
    atomic_uint holders;
    void (*finish)(void *object); /* frees what the object points to; may be NULL */
} shared;

/* Zeroed, with one holder; or NULL. */
static inline void *shared_create(size_t size, void (*finish)(void *object)) {
    shared *object = calloc(1, size);
    if (object) {
        atomic_init(&object->holders, 1);
        object->finish = finish;
    }
    return object;
}

/* Accepts NULL. Holding is not a change, so it takes a const object. */
static inline void *shared_hold(const void *object) {
    shared *header = (shared *)object;
    if (header)
        atomic_fetch_add_explicit(&header->holders, 1, memory_order_relaxed);
    return header;
}

/* Accepts NULL. */
void shared_release(const void *object);

#endif
