/* The fixed points of a world's pulleys, which the states of constraints leave out. */
#ifndef SCENE_PULLEYS_H
#define SCENE_PULLEYS_H

#include <cairn/physics.h>

typedef struct pulley {
    cairn_id id;
    double over[2][3]; /* for a, and for b */
} pulley;

typedef struct pulleys {
    size_t count;
    pulley items[]; /* by ascending id */
} pulleys;

/* Replaces `*known`, which is shared, and NULL in a world with none. False if memory runs out. */
bool pulleys_find(const pulleys **known, const cairn_physics *physics, cairn_world *world);

#endif
