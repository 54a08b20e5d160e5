/* Where the copies of an array go. */
#ifndef EDITOR_TOOLS_ARRAY_LAYOUT_H
#define EDITOR_TOOLS_ARRAY_LAYOUT_H

#include "document/space.h"

/* A copy's number along each of the array's three directions, or the difference of two such. The
 * original is at zero. */
typedef struct array_place {
    int along[3];
} array_place;

/* The new joint between each copy and the next. */
typedef enum array_joint {
    ARRAY_LOOSE,
    ARRAY_ATTACHED,
    ARRAY_HINGED,
    ARRAY_BALL_JOINTED,
    ARRAY_MORTARED
} array_joint;

typedef struct array_layout {
    int counts[3];
    dvec3 steps[3]; /* from a copy to the next */
    /* A radial array turns by `turn` radians for each step in its first direction. */
    dvec3 centre, axis;
    double turn;
    bool is_closed; /* its last copy is next to the original */
    array_joint joint;
} array_layout;

static inline size_t array_count(const array_layout *layout) {
    return (size_t)layout->counts[0] * (size_t)layout->counts[1] * (size_t)layout->counts[2];
}

/* Copies are numbered with the first direction changing fastest. */
static inline array_place array_place_at(const array_layout *layout, size_t index) {
    size_t first = (size_t)layout->counts[0], second = (size_t)layout->counts[1];
    return (array_place){
        {(int)(index % first), (int)(index / first % second), (int)(index / first / second)}};
}

/* The number of the copy at an offset from another. False if the array ends before that. */
static inline bool array_neighbour(const array_layout *layout, size_t index, array_place offset,
                                   size_t *neighbour) {
    array_place place = array_place_at(layout, index);
    *neighbour = 0;
    for (int direction = 2; direction >= 0; direction--) {
        int count = layout->counts[direction];
        int along = place.along[direction] + offset.along[direction];
        if (direction == 0 && layout->is_closed)
            along = (along + count) % count;
        if (along < 0 || along >= count)
            return false;
        *neighbour = *neighbour * (size_t)count + (size_t)along;
    }
    return true;
}

/* Takes the original to a copy. Such motions commute, so it also takes any copy to the one that is
 * at this offset from it. */
static inline dtransform array_motion(const array_layout *layout, array_place place) {
    dtransform motion = {.rotation = dquat_about(layout->axis, layout->turn * place.along[0])};
    motion.position = dvec3_sub(layout->centre, dquat_rotate(motion.rotation, layout->centre));
    for (int direction = 0; direction < 3; direction++)
        motion.position =
            dvec3_add_scaled(motion.position, layout->steps[direction], place.along[direction]);
    return motion;
}

#endif
