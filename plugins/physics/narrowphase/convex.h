/* A convex shape placed in the frame of one query: a core, and a radius that rounds it. */
#ifndef PHYSICS_NARROWPHASE_CONVEX_H
#define PHYSICS_NARROWPHASE_CONVEX_H

#include "narrowphase/collide.h"
#include "shapes/polyhedron.h"

/* In metres: the size that tolerances take a point to have. */
#define POINT_SIZE 0.01f
/* Of a coordinate: the error that a few float operations leave in it. */
#define ROUNDING_NOISE 3e-7f

/* For the few functions whose call would cost as much as their work. */
#define HOT static inline __attribute__((always_inline))

typedef struct convex {
    core_kind kind;
    union {
        mat3 axes;
        vec3 corners[3]; /* triangle: from `position` */
    };
    vec3 position;
    vec3 half; /* the core's extents along its axes; unused by a polyhedron or triangle */
    float rounding;
    float size;   /* its inner radius: tolerances are shares of this */
    float extent; /* no coordinate is larger */
    uint32_t tag; /* added to its vertices' indices, to tell its features from any other's */
    const polyhedron *polyhedron;
} convex;

typedef struct core_vertex {
    vec3 point;
    uint32_t index; /* means nothing on a cylinder */
} core_vertex;

/* Two convex shapes in one frame, whose origin is b's. */
typedef struct convex_pair {
    convex a, b;
    collide_reach reach;
    float size;  /* the smaller of theirs */
    float noise; /* lengths below this are rounding */
} convex_pair;

enum { TAG_OF_B = 0, TAG_OF_A = MOST_HULL_VERTICES };

HOT void convex_place(convex *placed, const shape *shape, vec3 position, quat rotation,
                      uint32_t tag) {
    placed->kind = shape->traits->core;
    placed->axes = quat_matrix(rotation);
    placed->position = position;
    bool rounded = placed->kind <= CORE_SEGMENT;
    placed->half = rounded ? (vec3){0, shape->sweep_radius, 0} : shape->bounds.high;
    placed->rounding = rounded ? shape->definition.radius : 0;
    placed->size = shape->inner_radius > 0 ? shape->inner_radius : POINT_SIZE;
    placed->extent = shape->outer_radius + fabsf(shape->centre.x) + fabsf(shape->centre.y) +
                     fabsf(shape->centre.z);
    placed->tag = tag;
    placed->polyhedron = shape->polyhedron;
}

HOT vec3 convex_point(const convex *convex, vec3 local) {
    return vec3_add(convex->position, mat3_apply(&convex->axes, local));
}

/* Of its core; zero for a cylinder. */
static inline uint32_t convex_vertex_count(const convex *convex) {
    static const uint8_t counts[] = {
        [CORE_POINT] = 1, [CORE_SEGMENT] = 2, [CORE_BOX] = 8, [CORE_TRIANGLE] = 3};
    return convex->kind == CORE_POLYHEDRON ? convex->polyhedron->surface.vertex_count
                                           : counts[convex->kind];
}

/* A box's index has a bit for each axis, set at its negative end. */
HOT vec3 convex_vertex(const convex *convex, uint32_t index) {
    static const float signs[2] = {1, -1};
    switch (convex->kind) {
    case CORE_POLYHEDRON:
        return convex_point(convex, convex->polyhedron->surface.vertices[index]);
    case CORE_BOX:
        return convex_point(
            convex, vec3_multiply(convex->half, (vec3){signs[index & 1], signs[index >> 1 & 1],
                                                       signs[index >> 2]}));
    case CORE_TRIANGLE:
        return vec3_add(convex->position, convex->corners[index]);
    default:
        return vec3_add_scaled(convex->position, convex->axes.y, signs[index] * convex->half.y);
    }
}

/* The point of a cylinder's rim, in its own frame, that is furthest along `local`. */
static inline vec3 cylinder_support(vec3 half, vec3 local) {
    vec3 outward = vec3_direction((vec3){local.x, 0, local.z}, (vec3){1, 0, 0});
    return (vec3){outward.x * half.x, local.y < 0 ? -half.y : half.y, outward.z * half.x};
}

/* The point of the core that is furthest along `direction`. */
HOT core_vertex convex_support(const convex *convex, vec3 direction) {
    vec3 local = mat3_apply_transposed(&convex->axes, direction);
    uint32_t index;
    switch (convex->kind) {
    case CORE_POLYHEDRON:
        index = polyhedron_support(convex->polyhedron, local);
        break;
    case CORE_BOX:
        index = mask4_bits(float4_from(local) < 0);
        break;
    case CORE_TRIANGLE:
        index = local.x >= maximum(local.y, local.z) ? 0 : 1 + (local.z > local.y);
        break;
    case CORE_CYLINDER:
        return (core_vertex){convex_point(convex, cylinder_support(convex->half, local)), 0};
    case CORE_SEGMENT:
        index = local.y < 0;
        break;
    default:
        return (core_vertex){convex->position, 0};
    }
    return (core_vertex){convex_vertex(convex, index), index};
}

/* The least of dot(normal, point) over the whole shape. */
HOT float convex_lowest(const convex *convex, vec3 normal) {
    vec3 down = vec3_negate(normal);
    float base = vec3_dot(normal, convex->position) - convex->rounding;
    if (convex->kind == CORE_POLYHEDRON && convex_vertex_count(convex) <= MOST_SCANNED_VERTICES)
        return base -
               polyhedron_scan(convex->polyhedron, mat3_apply_transposed(&convex->axes, down));
    if (convex->kind == CORE_POLYHEDRON || convex->kind == CORE_TRIANGLE)
        return vec3_dot(normal, convex_support(convex, down).point) - convex->rounding;
    vec3 local = vec3_abs(mat3_apply_transposed(&convex->axes, normal));
    if (convex->kind == CORE_CYLINDER)
        local = (vec3){sqrtf(local.x * local.x + local.z * local.z), local.y, 0};
    return base - vec3_dot(local, convex->half);
}

/* Sets the tolerances once both shapes are placed. */
static inline void pair_measure(convex_pair *pair) {
    pair->size = minimum(pair->a.size, pair->b.size);
    pair->noise = ROUNDING_NOISE * (pair->a.extent + pair->b.extent);
}

static inline float pair_rounding(const convex_pair *pair) {
    return pair->a.rounding + pair->b.rounding;
}

/* The largest separation along `normal` that counts. */
static inline float reach_along(collide_reach reach, vec3 normal) {
    return reach.margin + maximum(-vec3_dot(reach.travel, normal), 0);
}

/* Makes `a` a triangle of a terrain. */
static inline void pair_place_triangle(convex_pair *pair, const triangle *triangle,
                                       uint32_t index) {
    convex *a = &pair->a;
    a->kind = CORE_TRIANGLE;
    a->position = a->half = vec3_all(0);
    a->rounding = a->extent = 0;
    a->size = INFINITY;
    a->tag = TAG_OF_A + 3 * index;
    a->polyhedron = NULL;
    for (int i = 0; i < 3; i++) {
        a->corners[i] = dvec3_narrow(triangle->corners[i]);
        vec3 reach = vec3_abs(a->corners[i]);
        a->extent = maximum(a->extent, reach.x + reach.y + reach.z);
    }
    pair_measure(pair);
}

#endif
