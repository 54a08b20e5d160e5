/* How two parts' frictions, or restitutions, become their contact's. */
#ifndef PHYSICS_MODEL_COMBINE_H
#define PHYSICS_MODEL_COMBINE_H

#include "core/vector.h"

/* Where two parts differ the later rule holds. The last four are in the order of precedence of
 * glTF's KHR_physics_rigid_bodies. Chunks store these numbers. */
typedef enum combine_rule {
    COMBINE_DEFAULT,
    COMBINE_GEOMETRIC_MEAN,
    COMBINE_PRODUCT,
    COMBINE_GREATEST,
    COMBINE_LEAST,
    COMBINE_MEAN
} combine_rule;

/* `standard` holds where neither part names a rule. */
static inline float combine(float a, combine_rule of_a, float b, combine_rule of_b,
                            combine_rule standard) {
    combine_rule rule = of_a > of_b ? of_a : of_b;
    switch (rule == COMBINE_DEFAULT ? standard : rule) {
    case COMBINE_PRODUCT:
        return a * b;
    case COMBINE_GREATEST:
        return maximum(a, b);
    case COMBINE_LEAST:
        return minimum(a, b);
    case COMBINE_MEAN:
        return 0.5f * (a + b);
    default:
        return sqrtf(a * b);
    }
}

#endif
