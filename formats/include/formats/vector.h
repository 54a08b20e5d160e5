/* Cairn's vectors, rotations and poses. Floats hold what is relative; doubles hold places in the
 * world. Every operation here and in dvector.h gives the same bits on every machine, which is why
 * they are not cglm's: it has no doubles, and its SIMD paths add in another order than its scalar
 * ones. What only drawing needs is cglm's, in vector_drawing.h. */
#ifndef FORMATS_VECTOR_H
#define FORMATS_VECTOR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define PI 3.14159265358979323846

typedef struct vec3 {
    float x, y, z;
} vec3;

typedef struct quat {
    float x, y, z, w;
} quat;

typedef struct symmetric3 {
    float xx, yy, zz, xy, xz, yz;
} symmetric3;

typedef struct mat3 {
    vec3 x, y, z; /* columns */
} mat3;

typedef struct dvec3 {
    double x, y, z;
} dvec3;

typedef struct transform {
    vec3 position;
    quat rotation;
} transform;

typedef struct pose {
    dvec3 position;
    quat rotation;
} pose;

typedef struct box3 {
    vec3 low, high;
} box3;

#define NO_ROTATION ((quat){0, 0, 0, 1})

/* How far from 1 a squared length may be and count as unit: some 80 roundings of a float, and too
 * little to see in any result. Errors add up in a product, so normalise one that is kept. */
#define UNIT_TOLERANCE 1e-5

/* Unlike fminf and fmaxf, each is one instruction, with the same answer at every SIMD width. */
static inline float minimum(float a, float b) {
    return a < b ? a : b;
}

static inline float maximum(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float value, float low, float high) {
    return minimum(maximum(value, low), high);
}

#define ALGEBRA(name) name
#define ALGEBRA_REAL float
#define ALGEBRA_SQRT sqrtf
#include "algebra.h"

static inline vec3 vec3_min(vec3 a, vec3 b) {
    return (vec3){minimum(a.x, b.x), minimum(a.y, b.y), minimum(a.z, b.z)};
}

static inline vec3 vec3_max(vec3 a, vec3 b) {
    return (vec3){maximum(a.x, b.x), maximum(a.y, b.y), maximum(a.z, b.z)};
}

static inline vec3 vec3_abs(vec3 a) {
    return (vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

static inline vec3 vec3_all(float value) {
    return (vec3){value, value, value};
}

static inline vec3 vec3_load(const float v[3]) {
    return (vec3){v[0], v[1], v[2]};
}

static inline quat quat_load(const float q[4]) {
    return (quat){q[0], q[1], q[2], q[3]};
}

static inline dvec3 dvec3_load(const double v[3]) {
    return (dvec3){v[0], v[1], v[2]};
}

/* Axes are numbered x, y, z from 0. */
static inline float *vec3_element(vec3 *v, int axis) {
    return axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z;
}

static inline float vec3_at(vec3 v, int axis) {
    return *vec3_element(&v, axis);
}

static inline bool vec3_is_zero(vec3 a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* `otherwise` when `a` is too short to have a direction. */
static inline vec3 vec3_direction(vec3 a, vec3 otherwise) {
    float squared = vec3_dot(a, a);
    return squared > 1e-30f ? vec3_scale(a, 1 / sqrtf(squared)) : otherwise;
}

/* A unit vector at right angles to the unit vector `a`. */
static inline vec3 vec3_perpendicular(vec3 a) {
    vec3 across = fabsf(a.x) > 0.5f ? (vec3){a.y, -a.x, 0} : (vec3){0, a.z, -a.y};
    return vec3_scale(across, 1 / vec3_length(across));
}

static inline vec3 mat3_apply(const mat3 *m, vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline vec3 mat3_apply_transposed(const mat3 *m, vec3 v) {
    return (vec3){vec3_dot(m->x, v), vec3_dot(m->y, v), vec3_dot(m->z, v)};
}

static inline dvec3 dvec3_offset(dvec3 place, vec3 by) {
    return (dvec3){place.x + by.x, place.y + by.y, place.z + by.z};
}

/* to - from, rounded once. */
static inline vec3 dvec3_between(dvec3 from, dvec3 to) {
    return (vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

static inline vec3 dvec3_narrow(dvec3 a) {
    return (vec3){(float)a.x, (float)a.y, (float)a.z};
}

static inline vec3 transform_point(transform t, vec3 point) {
    return vec3_add(t.position, quat_rotate(t.rotation, point));
}

/* `inner`, then `outer`. */
static inline transform transform_compose(transform outer, transform inner) {
    return (transform){transform_point(outer, inner.position),
                       quat_multiply(outer.rotation, inner.rotation)};
}

static inline dvec3 pose_point(pose p, vec3 point) {
    return dvec3_offset(p.position, quat_rotate(p.rotation, point));
}

static inline pose pose_compose(pose outer, transform inner) {
    return (pose){pose_point(outer, inner.position), quat_multiply(outer.rotation, inner.rotation)};
}

/* `other`, as `frame` sees it. */
static inline transform pose_relative(pose frame, pose other) {
    return (transform){quat_unrotate(frame.rotation, dvec3_between(frame.position, other.position)),
                       quat_multiply(quat_conjugate(frame.rotation), other.rotation)};
}

static inline box3 box3_union(box3 a, box3 b) {
    return (box3){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

static inline box3 box3_grow(box3 a, float margin) {
    return (box3){vec3_sub(a.low, vec3_all(margin)), vec3_add(a.high, vec3_all(margin))};
}

/* All that `a` passes through as it moves by `travel`. */
static inline box3 box3_sweep(box3 a, vec3 travel) {
    return (box3){vec3_add(a.low, vec3_min(travel, vec3_all(0))),
                  vec3_add(a.high, vec3_max(travel, vec3_all(0)))};
}

static inline box3 box3_transform(box3 a, transform t) {
    mat3 axes = quat_matrix(t.rotation);
    mat3 reach = {vec3_abs(axes.x), vec3_abs(axes.y), vec3_abs(axes.z)};
    vec3 centre =
        vec3_add(t.position, mat3_apply(&axes, vec3_scale(vec3_add(a.low, a.high), 0.5f)));
    vec3 half = mat3_apply(&reach, vec3_scale(vec3_sub(a.high, a.low), 0.5f));
    return (box3){vec3_sub(centre, half), vec3_add(centre, half)};
}

#endif
