/* Any two convex shapes: find the axis, starting from last time's, then clip along it. */
#include "narrowphase/pairs.h"
#include "narrowphase/patch.h"

#include <string.h>

/* The cache holds one of two things. With the top two bits of its last word clear, an axis as three
 * floats. Otherwise those bits count a simplex's corners, each of the first words holds one's two
 * vertices, and the rest of the last word is the axis, in ten bits a component. */
enum { COUNT_SHIFT = 30, AXIS_BITS = 10, AXIS_ZERO = 1 << (AXIS_BITS - 1) };

/* How far from one the square of a cached axis may be. */
#define UNIT_SLACK 1e-5f

static uint32_t pack_component(float value, int place) {
    return (uint32_t)(int32_t)(clamp(value, -1, 1) * (AXIS_ZERO - 1) + (AXIS_ZERO + 0.5f))
           << place * AXIS_BITS;
}

static float unpack_component(uint32_t word, int place) {
    return (float)((int32_t)(word >> place * AXIS_BITS & (2 * AXIS_ZERO - 1)) - AXIS_ZERO);
}

static void remember_axis(collide_cache *cache, vec3 axis) {
    memcpy(cache->words, &axis, sizeof axis);
    cache->words[3] = 0;
}

static void remember_simplex(collide_cache *cache, const simplex *simplex, vec3 axis) {
    *cache = (collide_cache){0};
    for (uint32_t i = 0; i < simplex->count; i++)
        cache->words[i] = simplex->corners[i].a.index << 16 | simplex->corners[i].b.index;
    cache->words[3] = simplex->count << COUNT_SHIFT | pack_component(axis.x, 0) |
                      pack_component(axis.y, 1) | pack_component(axis.z, 2);
}

static bool recall_axis(const collide_cache *cache, vec3 *axis) {
    memcpy(axis, cache->words, sizeof *axis);
    return fabsf(vec3_dot(*axis, *axis) - 1) < UNIT_SLACK;
}

/* A full simplex has turned with the shapes, so its normal is a better axis than the old one. */
static bool recall_simplex(const collide_cache *cache, const convex_pair *pair, simplex *simplex,
                           vec3 *axis) {
    uint32_t last = cache->words[3], count = last >> COUNT_SHIFT;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = cache->words[i] >> 16, b = cache->words[i] & UINT16_MAX;
        if (a >= convex_vertex_count(&pair->a) || b >= convex_vertex_count(&pair->b))
            return false;
        simplex->corners[i] = difference_of((core_vertex){convex_vertex(&pair->a, a), a},
                                            (core_vertex){convex_vertex(&pair->b, b), b});
    }
    *axis = (vec3){unpack_component(last, 0), unpack_component(last, 1), unpack_component(last, 2)};
    if (count == 3) {
        const difference_point *corners = simplex->corners;
        vec3 area = dvec3_narrow(dvec3_area(corners[0].point, corners[1].point, corners[2].point));
        float agreement = vec3_dot(area, *axis);
        if (agreement != 0)
            *axis = vec3_scale(area, copysignf(1, agreement));
    }
    simplex->count = count;
    return !vec3_is_zero(*axis);
}

static vec3 first_guess(const convex_pair *pair) {
    return vec3_direction(vec3_sub(pair->b.position, pair->a.position), (vec3){0, 1, 0});
}

void collide_cores(const convex_pair *pair, collide_cache *cache, collision *result) {
    simplex simplex;
    simplex.count = 0;
    vec3 axis;
    bool warm;
    if (cache->words[3] >> COUNT_SHIFT) {
        warm = recall_simplex(cache, pair, &simplex, &axis);
    } else if ((warm = recall_axis(cache, &axis))) {
        float gap = convex_lowest(&pair->b, axis) + convex_lowest(&pair->a, vec3_negate(axis));
        if (gap > reach_along(pair->reach, axis)) {
            report_gap(gap - pair->noise, result);
            return;
        }
    }

    separation found;
    if (!find_separation(pair, warm ? axis : first_guess(pair), warm, &simplex, &found)) {
        remember_axis(cache, found.normal);
        report_gap(found.distance - pair_rounding(pair) - pair->noise, result);
        return;
    }
    if (pair->a.kind == CORE_CYLINDER || pair->b.kind == CORE_CYLINDER) {
        sharpen_cylinder_axis(pair, &found);
        remember_axis(cache, found.normal);
    } else {
        remember_simplex(cache, &simplex, found.normal);
    }
    patch patch;
    patch_from_separation(&patch, pair, &found);
    patch_finish(&patch, result);
}
