/* A pair's two bodies as a slice of the step begins. */
#ifndef PHYSICS_CONTACTS_ENCOUNTER_H
#define PHYSICS_CONTACTS_ENCOUNTER_H

#include "bodies/bodies.h"

typedef struct encounter {
    const body *a, *b;
    slice slice;
    float turn_reach; /* of the two together, over the slice */
    float travelled;  /* m: by b, relative to a, since the pair was last collided */
    body moved;       /* a kinematic `a`, which many islands share, stays where the step began */
} encounter;

/* A driven body's tree of members is as the step began, and has to be searched for all of it. */
static inline float turn_reach_in(const dynamics *dynamics, const body *body, slice slice) {
    return slice.is_part && !body_has_drives(body)
               ? body->turn_reach * slice.duration / dynamics->step_time
               : body->turn_reach;
}

static inline void encounter_begin(encounter *encounter, const dynamics *dynamics, const pair *pair,
                                   slice slice) {
    const body *a = body_at(dynamics, pair->a), *b = body_at(dynamics, pair->b);
    encounter->a = a;
    encounter->b = b;
    encounter->slice = slice;
    encounter->turn_reach = turn_reach_in(dynamics, a, slice) + turn_reach_in(dynamics, b, slice);
    if (slice.start > 0 && a->motion_type == MOTION_KINEMATIC) {
        encounter->moved = *a;
        encounter->a = &encounter->moved;
        body_coast(&encounter->moved, slice.start);
    }
    encounter->travelled =
        vec3_length(vec3_sub(dvec3_between(encounter->a->position, b->position), pair->offset));
}

#endif
