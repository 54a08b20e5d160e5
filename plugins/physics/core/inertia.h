/* Inertia tensors, and their principal axes. */
#ifndef PHYSICS_CORE_INERTIA_H
#define PHYSICS_CORE_INERTIA_H

#include "core/vector.h"

enum { MOST_JACOBI_TURNS = 24 };

/* Products of inertia below this share of the moments are rounding. */
#define DIAGONAL_ENOUGH 1e-7f
/* No moment is taken as less than these shares of the sum. A compound's axes are only as good as
 * floats, and about a row of particles their rounding would become spin. */
#define THINNEST_MOMENT 1e-7f
#define THINNEST_COMPOUND_MOMENT 2e-4f

static inline symmetric3 inertia_rotate(quat rotation, symmetric3 tensor) {
    mat3 rows = quat_matrix(quat_conjugate(rotation));
    vec3 x = symmetric3_apply(tensor, rows.x), y = symmetric3_apply(tensor, rows.y);
    vec3 z = symmetric3_apply(tensor, rows.z);
    return (symmetric3){vec3_dot(rows.x, x), vec3_dot(rows.y, y), vec3_dot(rows.z, z),
                        vec3_dot(rows.x, y), vec3_dot(rows.x, z), vec3_dot(rows.y, z)};
}

/* The turn about `axis` that clears the product between two moments (Jacobi's method). */
static inline quat clearing_turn(vec3 axis, float first, float second, float product) {
    float cotangent = (first - second) / (2 * product);
    float tangent = copysignf(1, cotangent) / (fabsf(cotangent) + sqrtf(cotangent * cotangent + 1));
    vec3 half = vec3_scale(axis, tangent / (1 + sqrtf(1 + tangent * tangent)));
    return quat_normalize((quat){half.x, half.y, half.z, 1});
}

typedef struct principal_inertia {
    vec3 moments;
    quat axes;
} principal_inertia;

static inline principal_inertia inertia_diagonalize(symmetric3 inertia, bool is_compound) {
    float scale = inertia.xx + inertia.yy + inertia.zz;
    symmetric3 own = inertia;
    quat axes = NO_ROTATION;
    for (int turn = 0; turn < MOST_JACOBI_TURNS; turn++) {
        vec3 products = vec3_abs((vec3){own.yz, own.xz, own.xy});
        float largest = maximum(products.x, maximum(products.y, products.z));
        if (!(largest > DIAGONAL_ENOUGH * scale))
            break;
        quat by = largest == products.x   ? clearing_turn((vec3){1, 0, 0}, own.yy, own.zz, own.yz)
                  : largest == products.y ? clearing_turn((vec3){0, 1, 0}, own.zz, own.xx, own.xz)
                                          : clearing_turn((vec3){0, 0, 1}, own.xx, own.yy, own.xy);
        axes = quat_normalize(quat_multiply(axes, by));
        own = inertia_rotate(quat_conjugate(axes), inertia);
    }
    float thinnest = is_compound ? THINNEST_COMPOUND_MOMENT : THINNEST_MOMENT;
    vec3 moments = vec3_max((vec3){own.xx, own.yy, own.zz}, vec3_all(thinnest * scale));
    return (principal_inertia){moments, axes};
}

#endif
