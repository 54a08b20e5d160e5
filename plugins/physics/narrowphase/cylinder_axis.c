#include "narrowphase/patch.h"

/* In radians: beyond what a walk is wrong by, or a resting pair turns in a step. */
#define NEAR_ANGLE 0.03f
/* In radians: a normal that is this nearly square to a cylinder's axis is its side's. */
#define SIDE_ANGLE 2e-3f
/* Of the pair's size: how far past a cylinder's end that angle may carry a point of its side. */
#define OVERRUN 4e-3f

static separation measure_along(const convex_pair *pair, vec3 axis) {
    difference_point lowest = difference_lowest(pair, axis);
    return (separation){axis, (float)dvec3_dot(vec3_widen(axis), lowest.point), lowest.b.point,
                        lowest.a.index, lowest.b.index};
}

/* A face's normal is the axis if some point over the face is as near as the two come along it. */
static bool touches_face(const convex_pair *pair, vec3 axis, vec3 near, separation *found) {
    separation along = measure_along(pair, axis);
    /* A hull's face is only nearly flat, so for a far smaller shape its normal may be a poor axis.
     */
    if (pair->a.kind == CORE_POLYHEDRON && along.distance < measure_along(pair, near).distance -
                                                                PATCH_TOLERANCE * pair->size -
                                                                pair->noise)
        return false;
    facet of_a, of_b;
    find_facet(&pair->a, axis, along.vertex_a, &of_a);
    find_facet(&pair->b, vec3_negate(axis), along.vertex_b, &of_b);
    if (maximum(vec3_dot(of_a.normal, axis), -vec3_dot(of_b.normal, axis)) < ON_FACE_COSINE)
        return false;
    patch patch;
    patch_start(&patch, pair, axis);
    patch.limit = along.distance + patch.tolerance / 4;
    patch_clip(&patch, &of_a, &of_b);
    if (!patch.count)
        return false;
    along.on_b = vec3_sub(patch.points[0].position, patch.to_surface);
    *found = along;
    return true;
}

static bool shows_face(const convex *convex, vec3 direction, vec3 *normal) {
    facet facet;
    find_facet(convex, direction, convex_support(convex, direction).index, &facet);
    *normal = facet.normal;
    return vec3_dot(facet.normal, direction) > 1 - NEAR_ANGLE * NEAR_ANGLE / 2;
}

static bool shows_side(const convex *convex, vec3 direction, float angle) {
    return convex->kind == CORE_CYLINDER && fabsf(vec3_dot(convex->axes.y, direction)) <= angle;
}

/* A capsule's cap runs on past the cylinder's rim by the radius times the angle. */
static bool ends_on_side(const convex_pair *pair, const convex *convex, vec3 normal) {
    float overrun = OVERRUN * pair->size + pair->noise;
    return convex->kind == CORE_CYLINDER &&
           shows_side(convex, normal, minimum(SIDE_ANGLE, overrun / convex->half.x));
}

static void round_off(convex *cylinder) {
    cylinder->kind = CORE_SEGMENT;
    cylinder->rounding = cylinder->half.x;
    cylinder->half.x = cylinder->half.z = 0;
}

/* Where its side touches, a cylinder is the capsule on the same axis. */
static bool touches_side(const convex_pair *pair, vec3 near, separation *found) {
    bool side_of_a = shows_side(&pair->a, near, NEAR_ANGLE);
    bool side_of_b = shows_side(&pair->b, near, NEAR_ANGLE);
    if (!side_of_a && !side_of_b)
        return false;
    convex_pair rounded = *pair;
    if (side_of_a)
        round_off(&rounded.a);
    if (side_of_b)
        round_off(&rounded.b);
    simplex simplex;
    simplex.count = 0;
    separation exact;
    if (!find_separation(&rounded, near, true, &simplex, &exact) ||
        side_of_a != ends_on_side(pair, &pair->a, exact.normal) ||
        side_of_b != ends_on_side(pair, &pair->b, exact.normal))
        return false;
    *found = measure_along(pair, exact.normal);
    found->on_b = vec3_sub_scaled(exact.on_b, exact.normal, rounded.b.rounding - pair->b.rounding);
    return true;
}

bool find_exact_axis(const convex_pair *pair, vec3 near, separation *found) {
    vec3 face;
    return (shows_face(&pair->a, near, &face) && touches_face(pair, face, near, found)) ||
           (shows_face(&pair->b, vec3_negate(near), &face) &&
            touches_face(pair, vec3_negate(face), near, found)) ||
           touches_side(pair, near, found);
}
