/* Gilbert, Johnson and Keerthi's walk, aimed not at the origin but at a target that the best axis
 * so far proves to be just outside the difference. One loop then serves shapes that are apart,
 * touch or overlap a little, and a warm start usually ends after one look at each shape. */
#include "narrowphase/separation.h"

#include "narrowphase/nearest.h"

/* Of the pair's size: how far the target stays from the difference. */
#define TARGET_CLEARANCE 1e-3f
/* Of the pair's size: progress below this ends the walk. On a curve it leaves 0.003 rad. */
#define LEAST_PROGRESS 4e-6f
/* Axes whose cosine is above this, 1e-6 rad, share their lowest point. */
#define SAME_AXIS (1 - 5e-13)
/* Axes whose cosine is above this, 1e-4 rad, share their target. */
#define SETTLED_AXIS (1 - 5e-9)

enum { MOST_STEPS = 48 };

typedef struct walk {
    simplex *simplex;
    dvec3 target;
    nearest nearest; /* to the target, and measured from it */
} walk;

/* Drops the corners that the nearest point does not need. */
static void prune(walk *walk) {
    simplex *simplex = walk->simplex;
    double *weights = walk->nearest.weights;
    for (uint32_t i = simplex->count; i-- > 0;) {
        if (weights[i] == 0 && i < --simplex->count) {
            simplex->corners[i] = simplex->corners[simplex->count];
            weights[i] = weights[simplex->count];
        }
    }
}

static void aim(walk *walk) {
    const simplex *simplex = walk->simplex;
    dvec3 corners[3];
    for (uint32_t i = 0; i < simplex->count; i++)
        corners[i] = dvec3_sub(simplex->corners[i].point, walk->target);
    if (simplex->count == 3)
        walk->nearest = nearest_on_triangle(corners);
    else if (simplex->count == 2)
        walk->nearest = nearest_on_edge(corners, 0, 1);
    else
        walk->nearest = (nearest){corners[0], {1}};
}

/* Of the tetrahedron on a full simplex and `apex`, keeps the new side nearest to the target. */
static void pivot(walk *walk, const difference_point *apex) {
    simplex *simplex = walk->simplex;
    dvec3 top = dvec3_sub(apex->point, walk->target), edges[3], areas[3];
    for (int i = 0; i < 3; i++)
        edges[i] = dvec3_sub(simplex->corners[i].point, apex->point);
    for (int i = 0; i < 3; i++)
        areas[i] = dvec3_cross(edges[(i + 1) % 3], edges[(i + 2) % 3]);
    double inward = dvec3_dot(areas[0], edges[0]), least = INFINITY;
    int replaced = -1;
    for (int i = 0; i < 3; i++) {
        if (dvec3_dot(areas[i], top) * inward < 0)
            continue; /* the target is behind this side */
        dvec3 corners[3] = {dvec3_add(top, edges[0]), dvec3_add(top, edges[1]),
                            dvec3_add(top, edges[2])};
        corners[i] = top;
        nearest found = nearest_on_triangle(corners);
        double squared = dvec3_dot(found.point, found.point);
        if (squared < least)
            walk->nearest = found, least = squared, replaced = i;
    }
    if (replaced >= 0)
        simplex->corners[replaced] = *apex;
    else
        aim(walk);
}

static void extend(walk *walk, const difference_point *corner) {
    if (walk->simplex->count == 3) {
        pivot(walk, corner);
    } else {
        walk->simplex->corners[walk->simplex->count++] = *corner;
        aim(walk);
    }
}

typedef struct probe {
    dvec3 axis;
    double distance;
    difference_point lowest;
} probe;

/* False if the pair is out of reach along the axis. */
static bool look_along(const convex_pair *pair, dvec3 axis, probe *probe) {
    vec3 normal = dvec3_narrow(axis);
    probe->axis = axis;
    probe->lowest = difference_lowest(pair, normal);
    probe->distance = dvec3_dot(axis, probe->lowest.point);
    return probe->distance <= reach_along(pair->reach, normal) + pair_rounding(pair);
}

static vec3 witness_on_b(const walk *walk) {
    vec3 sum = vec3_all(0);
    for (uint32_t i = 0; i < walk->simplex->count; i++)
        sum = vec3_add_scaled(sum, walk->simplex->corners[i].b.point,
                              (float)walk->nearest.weights[i]);
    return sum;
}

static bool walk_from(const convex_pair *pair, vec3 start, simplex *simplex, separation *found) {
    double clearance = TARGET_CLEARANCE * pair->size + 8 * pair->noise;
    double least_progress = LEAST_PROGRESS * pair->size + pair->noise / 4;
    probe last;
    bool in_reach = look_along(pair, dvec3_unit(vec3_widen(start)), &last);
    dvec3 best_axis = last.axis;
    double best_distance = last.distance;
    walk walk = {.simplex = simplex};
    bool has_new_corner = simplex->count == 0;

    for (int step = 1; in_reach; step++) {
        double setback = dminimum(best_distance - clearance, 0);
        walk.target = dvec3_scale(best_axis, setback);
        if (has_new_corner)
            extend(&walk, &last.lowest);
        else
            aim(&walk);
        prune(&walk);

        double length = dvec3_length(walk.nearest.point);
        dvec3 axis = length > 0 ? dvec3_scale(walk.nearest.point, 1 / length) : best_axis;
        double agreement = dvec3_dot(axis, best_axis);
        if (dvec3_dot(axis, last.axis) < SAME_AXIS)
            in_reach = look_along(pair, axis, &last);
        double progress = length + setback * agreement - dvec3_dot(axis, last.lowest.point);
        has_new_corner = progress > least_progress;
        bool improved = last.distance > best_distance;
        if (!has_new_corner && (setback == 0 || agreement > SETTLED_AXIS || !improved))
            break;
        if (improved)
            best_axis = last.axis, best_distance = last.distance;
        if (step == MOST_STEPS && in_reach) {
            in_reach = look_along(pair, best_axis, &last);
            break;
        }
    }
    found->normal = dvec3_narrow(last.axis);
    found->distance = (float)last.distance;
    if (in_reach) {
        found->on_b = witness_on_b(&walk);
        found->vertex_a = last.lowest.a.index;
        found->vertex_b = last.lowest.b.index;
    }
    return in_reach;
}

bool find_separation(const convex_pair *pair, vec3 axis, bool trusted, simplex *simplex,
                     separation *found) {
    if (!walk_from(pair, axis, simplex, found))
        return false;
    float shallow = trusted ? DEEP_OVERLAP * pair->size : pair->noise;
    if (found->distance >= -shallow || !find_least_overlap(pair, &axis))
        return true;
    if (dvec3_dot(vec3_widen(axis), difference_lowest(pair, axis).point) <= found->distance)
        return true;
    simplex->count = 0;
    return walk_from(pair, axis, simplex, found);
}
