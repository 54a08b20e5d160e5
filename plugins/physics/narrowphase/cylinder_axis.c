#include "narrowphase/facet.h"
#include "narrowphase/separation.h"

/* In radians: well beyond what a walk can be wrong by. */
#define WALK_ERROR 0.03f
/* Of the pair's size: an exact axis may seem this much worse than the one that was walked to. */
#define EXACT_PREFERENCE 2e-5f

static bool adopt(const convex_pair *pair, vec3 axis, separation *found) {
    if (vec3_dot(axis, found->normal) < 1 - WALK_ERROR * WALK_ERROR / 2)
        return false;
    difference_point lowest = difference_lowest(pair, axis);
    float distance = (float)dvec3_dot(vec3_widen(axis), lowest.point);
    if (distance < found->distance - EXACT_PREFERENCE * pair->size - pair->noise)
        return false;
    *found = (separation){axis, distance, found->on_b, lowest.a.index, lowest.b.index};
    return true;
}

/* Where its side touches, a cylinder is the capsule on the same axis. */
static bool round_off(convex *convex, vec3 normal) {
    if (convex->kind != CORE_CYLINDER || fabsf(vec3_dot(convex->axes.y, normal)) > WALK_ERROR)
        return false;
    convex->kind = CORE_SEGMENT;
    convex->rounding = convex->half.x;
    return true;
}

void sharpen_cylinder_axis(const convex_pair *pair, separation *found) {
    facet facet;
    find_facet(&pair->a, found->normal, found->vertex_a, &facet);
    if (adopt(pair, facet.normal, found))
        return;
    find_facet(&pair->b, vec3_negate(found->normal), found->vertex_b, &facet);
    if (adopt(pair, vec3_negate(facet.normal), found))
        return;

    convex_pair rounded = *pair;
    bool a_on_side = round_off(&rounded.a, found->normal);
    bool b_on_side = round_off(&rounded.b, found->normal);
    simplex simplex = {0};
    separation exact;
    if ((a_on_side || b_on_side) &&
        find_separation(&rounded, found->normal, true, &simplex, &exact) &&
        adopt(pair, exact.normal, found))
        found->on_b =
            vec3_sub_scaled(exact.on_b, exact.normal, rounded.b.rounding - pair->b.rounding);
}
