/* The point of a segment or a triangle that is nearest to the origin. */
#ifndef PHYSICS_NARROWPHASE_NEAREST_H
#define PHYSICS_NARROWPHASE_NEAREST_H

#include "shapes/triangle_list.h"

typedef struct nearest {
    dvec3 point;
    double weights[3]; /* of the corners; zero for one that plays no part */
} nearest;

static inline nearest nearest_on_edge(const dvec3 *corners, int from, int to) {
    dvec3 along = dvec3_sub(corners[to], corners[from]);
    double reach = -dvec3_dot(corners[from], along), squared = dvec3_dot(along, along);
    double share = reach <= 0 ? 0 : reach >= squared ? 1 : reach / squared;
    nearest found = {.point = dvec3_add_scaled(corners[from], along, share)};
    found.weights[from] = 1 - share;
    found.weights[to] = share;
    return found;
}

/* The triangle may have no area. */
static inline nearest nearest_on_triangle(const dvec3 *corners) {
    dvec3 first = dvec3_sub(corners[1], corners[0]), second = dvec3_sub(corners[2], corners[0]);
    dvec3 area = dvec3_cross(first, second), lever = dvec3_cross(area, corners[0]);
    double whole = dvec3_dot(area, area);
    double shares[3] = {0, -dvec3_dot(lever, second), dvec3_dot(lever, first)};
    shares[0] = whole - shares[1] - shares[2];
    if (dminimum(shares[0], dminimum(shares[1], shares[2])) > 0) {
        double by = 1 / whole;
        return (nearest){dvec3_scale(area, dvec3_dot(area, corners[0]) * by),
                         {shares[0] * by, shares[1] * by, shares[2] * by}};
    }
    /* It is on an edge that the origin lies beyond. */
    nearest best = {corners[0], {1}};
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        if (shares[i] > 0)
            continue;
        nearest found = nearest_on_edge(corners, (i + 1) % 3, (i + 2) % 3);
        double squared = dvec3_dot(found.point, found.point);
        if (squared < least)
            best = found, least = squared;
    }
    return best;
}

/* From `point` to the nearest point of the triangle. */
static inline dvec3 triangle_offset(const triangle *triangle, dvec3 point) {
    const dvec3 corners[3] = {dvec3_sub(triangle->corners[0], point),
                              dvec3_sub(triangle->corners[1], point),
                              dvec3_sub(triangle->corners[2], point)};
    return nearest_on_triangle(corners).point;
}

#endif
