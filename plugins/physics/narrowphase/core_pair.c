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

/* A point on a cylinder's rims is named by a bit for each sign, and the share of |x| in |x| + |z|.
 */
enum { RIM_STEPS = (1 << 13) - 1 };

static uint32_t name_of(const convex *convex, core_vertex vertex) {
    if (convex->kind != CORE_CYLINDER)
        return vertex.index;
    vec3 local = mat3_apply_transposed(&convex->axes, vec3_sub(vertex.point, convex->position));
    float share = clamp(fabsf(local.x) / (fabsf(local.x) + fabsf(local.z)), 0, 1);
    return (uint32_t)(int32_t)(share * RIM_STEPS) << 3 | mask4_bits(float4_from(local) < 0);
}

static vec3 named_rim_point(const convex *cylinder, uint32_t name) {
    float x = (float)(name >> 3), z = RIM_STEPS - x;
    vec3 toward = {name & 1 ? -x : x, name & 2 ? -1 : 1, name & 4 ? -z : z};
    return convex_point(cylinder, cylinder_support(cylinder->half, toward));
}

HOT bool find_named(const convex *convex, uint32_t name, core_vertex *vertex) {
    if (name < convex_vertex_count(convex))
        *vertex = (core_vertex){convex_vertex(convex, name), name};
    else if (convex->kind == CORE_CYLINDER)
        *vertex = (core_vertex){named_rim_point(convex, name), 0};
    else
        return false;
    return true;
}

static void remember_simplex(collide_cache *cache, const convex_pair *pair, const simplex *simplex,
                             vec3 axis) {
    *cache = (collide_cache){0};
    for (uint32_t i = 0; i < simplex->count; i++)
        cache->words[i] = name_of(&pair->a, simplex->corners[i].a) << 16 |
                          name_of(&pair->b, simplex->corners[i].b);
    cache->words[3] = simplex->count << COUNT_SHIFT | pack_component(axis.x, 0) |
                      pack_component(axis.y, 1) | pack_component(axis.z, 2);
}

static bool cached_axis(const collide_cache *cache, vec3 *axis) {
    memcpy(axis, cache->words, sizeof *axis);
    return fabsf(vec3_dot(*axis, *axis) - 1) < UNIT_SLACK;
}

static bool has_cylinder(const convex_pair *pair) {
    return pair->a.kind == CORE_CYLINDER || pair->b.kind == CORE_CYLINDER;
}

/* A full simplex on flat sides has turned with the shapes, so its normal is a better axis than the
 * old one. */
static bool cached_simplex(const collide_cache *cache, const convex_pair *pair, simplex *simplex,
                           vec3 *axis) {
    uint32_t last = cache->words[3], count = last >> COUNT_SHIFT;
    for (uint32_t i = 0; i < count; i++) {
        core_vertex a, b;
        if (!find_named(&pair->a, cache->words[i] >> 16, &a) ||
            !find_named(&pair->b, cache->words[i] & UINT16_MAX, &b))
            return false;
        simplex->corners[i] = difference_of(a, b);
    }
    *axis = (vec3){unpack_component(last, 0), unpack_component(last, 1), unpack_component(last, 2)};
    if (count == 3 && !has_cylinder(pair)) {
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

static void finish(const convex_pair *pair, const separation *found, collision *result) {
    patch patch;
    patch_from_separation(&patch, pair, found);
    patch_finish(&patch, result);
}

/* Tries to settle the pair by the cached axis alone. */
static bool settle_by_axis(const convex_pair *pair, vec3 axis, collide_cache *cache,
                           collision *result) {
    float gap = convex_lowest(&pair->b, axis) + convex_lowest(&pair->a, vec3_negate(axis));
    if (gap > reach_along(pair->reach, axis)) {
        report_gap(gap - pair->noise, result);
        return true;
    }
    separation found;
    if (!has_cylinder(pair) || !find_exact_axis(pair, axis, &found))
        return false;
    gap = found.distance - pair_rounding(pair);
    if (gap < -DEEP_OVERLAP * pair->size || gap > reach_along(pair->reach, found.normal))
        return false;
    remember_axis(cache, found.normal);
    finish(pair, &found, result);
    return true;
}

void collide_cores(const convex_pair *pair, collide_cache *cache, collision *result) {
    simplex simplex;
    simplex.count = 0;
    vec3 axis;
    bool has_simplex = cache->words[3] >> COUNT_SHIFT;
    bool warm =
        has_simplex ? cached_simplex(cache, pair, &simplex, &axis) : cached_axis(cache, &axis);
    if (warm && !has_simplex && settle_by_axis(pair, axis, cache, result))
        return;

    separation found;
    if (!find_separation(pair, warm ? axis : first_guess(pair), warm, &simplex, &found)) {
        remember_axis(cache, found.normal);
        report_gap(found.distance - pair_rounding(pair) - pair->noise, result);
        return;
    }
    if (has_cylinder(pair) && find_exact_axis(pair, found.normal, &found))
        remember_axis(cache, found.normal);
    else
        remember_simplex(cache, pair, &simplex, found.normal);
    finish(pair, &found, result);
}
