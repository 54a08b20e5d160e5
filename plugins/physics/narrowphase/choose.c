/* Which four points of a patch to keep. */
#include "narrowphase/patch.h"

/* In tolerances: a point that hovers this high counts half as much as one that touches. */
#define HALF_WEIGHT_HEIGHT 4

/* b's own vertices stay where they are as it slides, so other points count for this much. */
#define PASSING_WEIGHT 0.85f

/* Breaks ties in depth the same way at every step; no likely edge is square to it. */
static const vec3 PREFERRED_SIDE = {0.61f, 0.47f, 0.83f};

static bool is_vertex_of_b(const manifold_point *point) {
    return point->feature < TAG_OF_A;
}

static uint32_t outermost_of_deepest(const manifold_point *points, uint32_t count, float cutoff) {
    uint32_t best[2] = {0, 0};
    float best_reach[2] = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        float reach = vec3_dot(points[i].position, PREFERRED_SIDE);
        reach = points[i].separation <= cutoff ? reach : -INFINITY;
        bool rank = is_vertex_of_b(&points[i]);
        best[rank] = reach > best_reach[rank] ? i : best[rank];
        best_reach[rank] = maximum(reach, best_reach[rank]);
    }
    return best[best_reach[1] > -INFINITY];
}

/* The points in the patch's plane, from the first chosen, four to a block. Unused lanes repeat
 * point 0, which wins any tie with them. */
typedef struct spread {
    uint32_t block_count;
    vec3x4 offsets[MOST_PATCH_POINTS / 4 + 1];
    float4 weights[MOST_PATCH_POINTS / 4 + 1];
    float4 gains[MOST_PATCH_POINTS / 4 + 1]; /* what each would add to those chosen */
} spread;

static void lay_out(spread *spread, const manifold_point *points, uint32_t count, vec3 origin,
                    vec3 normal, float touching, float half_weight) {
    spread->block_count = (count + 3) / 4;
    for (uint32_t i = 0; i < spread->block_count; i++) {
        float4 rows[4];
        uint4 features;
        for (uint32_t lane = 0; lane < 4; lane++) {
            const manifold_point *point = &points[4 * i + lane < count ? 4 * i + lane : 0];
            rows[lane] = (float4){point->position.x, point->position.y, point->position.z,
                                  point->separation};
            features[lane] = point->feature;
        }
        float4_transpose(rows, rows);
        vec3x4 offsets = vec3x4_sub((vec3x4){rows[0], rows[1], rows[2]}, vec3x4_all(origin));
        vec3x4 up = vec3x4_all(normal);
        spread->offsets[i] = vec3x4_add_scaled(offsets, up, -vec3x4_dot(offsets, up));
        spread->weights[i] =
            float4_select(features < TAG_OF_A, float4_all(1), float4_all(PASSING_WEIGHT)) /
            (half_weight + float4_max(rows[3] - touching, float4_all(0)));
    }
}

/* The point whose weighted gain is largest, among those that gain more than `least`; or NONE. */
static uint32_t best_gain(const spread *spread, float least) {
    uint32_t best = NONE;
    float best_score = 0;
    for (uint32_t i = 0; i < spread->block_count; i++) {
        float4 scores =
            float4_keep(spread->gains[i] > least, spread->gains[i] * spread->weights[i]);
        float score = float4_largest(scores)[0];
        best = score > best_score ? 4 * i + float4_largest_lane(scores) : best;
        best_score = maximum(score, best_score);
    }
    return best;
}

static vec3 offset_of(const spread *spread, uint32_t point) {
    return vec3x4_lane(&spread->offsets[point / 4], point % 4);
}

/* Twice the area that each point adds beyond the edge of a polygon that turns left about `up`. */
static float4 area_beyond(vec3x4 offsets, vec3 from, vec3 to, vec3 up) {
    vec3 outward = vec3_cross(vec3_sub(to, from), up);
    return vec3x4_dot(offsets, vec3x4_all(outward)) - vec3_dot(from, outward);
}

uint32_t choose_points(const manifold_point *points, uint32_t count, vec3 normal, float tolerance,
                       manifold_point chosen[MANIFOLD_POINTS]) {
    float deepest = INFINITY;
    for (uint32_t i = 0; i < count; i++)
        deepest = minimum(deepest, points[i].separation);
    chosen[0] = points[outermost_of_deepest(points, count, deepest + tolerance)];
    spread spread;
    lay_out(&spread, points, count, chosen[0].position, normal, maximum(deepest, 0) + tolerance,
            HALF_WEIGHT_HEIGHT * tolerance);

    for (uint32_t i = 0; i < spread.block_count; i++)
        spread.gains[i] = float4_sqrt(vec3x4_dot(spread.offsets[i], spread.offsets[i]));
    uint32_t second = best_gain(&spread, 4 * tolerance);
    if (second == NONE)
        return 1;
    chosen[1] = points[second];

    vec3 origin = vec3_all(0), far = offset_of(&spread, second);
    float least_area = 4 * tolerance * vec3_length(far);
    for (uint32_t i = 0; i < spread.block_count; i++)
        spread.gains[i] = float4_abs(area_beyond(spread.offsets[i], origin, far, normal));
    uint32_t third = best_gain(&spread, least_area);
    if (third == NONE) { /* they are in a line: the next best is the furthest beyond either end */
        for (uint32_t i = 0; i < spread.block_count; i++) {
            float4 along = vec3x4_dot(spread.offsets[i], vec3x4_all(far));
            spread.gains[i] = float4_max(-along, along - vec3_dot(far, far));
        }
        third = best_gain(&spread, least_area);
        chosen[2] = points[third == NONE ? 0 : third];
        return third == NONE ? 2 : 3;
    }
    chosen[2] = points[third];

    vec3 side = offset_of(&spread, third);
    vec3 up = vec3_scale(normal, copysignf(1, vec3_dot(vec3_cross(far, side), normal)));
    for (uint32_t i = 0; i < spread.block_count; i++)
        spread.gains[i] = float4_max(area_beyond(spread.offsets[i], origin, far, up),
                                     float4_max(area_beyond(spread.offsets[i], far, side, up),
                                                area_beyond(spread.offsets[i], side, origin, up)));
    uint32_t fourth = best_gain(&spread, least_area);
    chosen[3] = points[fourth == NONE ? 0 : fourth];
    return fourth == NONE ? 3 : 4;
}
