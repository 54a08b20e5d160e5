#include "mover/depenetration.h"

#include <formats/array.h>

enum { MOST_PUSHES_OUT = 8 };

/* Leaves each part in turn by the shortest way. That fails where two parts push against each other,
 * or where the shortest way is into the floor. */
static depenetration push_out(capsule *self) {
    depenetration outcome = DEPENETRATION_CLEAR;
    touch met;
    double depth;
    for (int pushes = 0; capsule_overlaps(self, self->skin / 2, &met, &depth); pushes++) {
        if (pushes == MOST_PUSHES_OUT || !(depth > 0))
            return DEPENETRATION_STUCK;
        if (met.normal.y >= self->walkable)
            outcome = DEPENETRATION_LIFTED;
        else
            capsule_press(self, met.part, dvec3_negate(met.normal));
        capsule_slide(self, dvec3_scale(met.normal, depth));
    }
    return outcome;
}

/* A tight fit, which leaves no room for the skin, is no overlap. */
static bool fits_at(capsule *self, dvec3 feet) {
    touch met;
    double depth;
    self->feet = feet;
    return !capsule_overlaps(self, self->skin, &met, &depth);
}

/* Tries up and all round, at distances that grow from an eighth of the radius to about 30 radii. */
static bool search_for_room(capsule *self, dvec3 start) {
    enum { RINGS = 14 };
    static const double GROWTH = 1.53, D = 0.5773502691896258;
    const dvec3 ways[] = {{0, 1, 0}, {1, 0, 0},  {-1, 0, 0}, {0, 0, 1},  {0, 0, -1},
                          {D, D, D}, {-D, D, D}, {D, D, -D}, {-D, D, -D}};
    double distance = self->radius / 8;
    for (int ring = 0; ring < RINGS; ring++) {
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            dvec3 motion = dvec3_scale(ways[way], distance);
            touch met;
            self->feet = start;
            capsule_sweep(self, &motion, &met);
            if (!fits_at(self, self->feet))
                continue;
            /* Back to the surface that it came out of. */
            dvec3 back = dvec3_sub(start, self->feet);
            self->passes = PASS_NOTHING;
            capsule_sweep(self, &back, &met);
            return true;
        }
        distance *= GROWTH;
    }
    self->feet = start;
    return false;
}

depenetration depenetrate(capsule *self) {
    dvec3 start = self->feet;
    self->passes = PASS_OVERLAPPED;
    depenetration outcome = push_out(self);
    if (outcome == DEPENETRATION_STUCK && (fits_at(self, start) || search_for_room(self, start)))
        outcome = DEPENETRATION_CLEAR;
    self->passes = PASS_NOTHING;
    return outcome;
}
