/* Two boxes, by the separating axis test: their six face normals and nine crossings of edges. */
#include "narrowphase/pairs.h"
#include "narrowphase/patch.h"

/* Of the pair's size: how much better an axis must be to displace one of a's faces, or a crossing
 * to displace any face. It keeps a resting pair on one axis. */
#define AXIS_PREFERENCE 1e-3f
/* Edges whose sine, squared, is below this have no crossing that rounding leaves a direction. */
#define LEAST_SINE_SQUARED 1e-5f
/* Of the pair's size: boxes that slide past each other with less overlap than this do not meet. */
#define GRAZE 0.01f
/* Faces whose cosine is above this, 0.014 rad, can slide past each other. */
#define GRAZE_COSINE 0.9999f

/* b as a sees it. The fourth lane of each is zero. */
typedef struct relation {
    float4 axes[3]; /* b's */
    float4 offset, half_a, half_b;
} relation;

typedef struct candidate {
    vec3 normal; /* in the pair's frame */
    float separation;
} candidate;

/* Puts the fourth lane out of the running. */
static const float4 NO_FOURTH = {0, 0, 0, -INFINITY};

static inline float4 next_lanes(float4 a) {
    return FLOAT4_SHUFFLE(a, 1, 2, 0, 3);
}

static inline float4 previous_lanes(float4 a) {
    return FLOAT4_SHUFFLE(a, 2, 0, 1, 3);
}

static inline float4 combine(const float4 *columns, float4 by) {
    return columns[0] * by[0] + columns[1] * by[1] + columns[2] * by[2];
}

static inline vec3 axis_of(const convex *box, uint32_t axis) {
    return axis == 0 ? box->axes.x : axis == 1 ? box->axes.y : box->axes.z;
}

static inline float4 in_frame_of(const convex *box, vec3 v) {
    const mat3 *m = &box->axes;
    const float4 rows[3] = {
        {m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}};
    return combine(rows, float4_from(v));
}

/* Lane i is the separation along (a's axis i) x (b's axis j). */
static inline float4 crossing_separations(const relation *b, uint32_t j) {
    uint32_t u = (j + 1) % 3, v = (j + 2) % 3;
    float4 next = next_lanes(b->axes[j]), previous = previous_lanes(b->axes[j]);
    float4 apart = float4_abs(previous_lanes(b->offset) * next - next_lanes(b->offset) * previous);
    float4 reach = next_lanes(b->half_a) * float4_abs(previous) +
                   previous_lanes(b->half_a) * float4_abs(next) +
                   b->half_b[u] * float4_abs(b->axes[v]) + b->half_b[v] * float4_abs(b->axes[u]);
    float4 squared = next * next + previous * previous;
    return float4_select(squared > LEAST_SINE_SQUARED, (apart - reach) / float4_sqrt(squared),
                         float4_all(-INFINITY));
}

static inline void consider_crossings(const convex_pair *pair, const relation *b, float preference,
                                      candidate *best) {
    const float4 found[3] = {crossing_separations(b, 0), crossing_separations(b, 1),
                             crossing_separations(b, 2)};
    float4 largest = float4_max(found[0], float4_max(found[1], found[2]));
    if (!mask4_bits(largest > best->separation + preference))
        return;
    uint32_t i = float4_largest_lane(largest) % 3;
    uint32_t j = found[0][i] == largest[i] ? 0 : found[1][i] == largest[i] ? 1 : 2;
    vec3 across = vec3_cross(axis_of(&pair->a, i), axis_of(&pair->b, j));
    *best = (candidate){vec3_direction(across, best->normal), largest[i]};
}

/* Whether some other face of a, parallel to one of b's, all but parts the two for the whole step:
 * as the corners of a wall's bricks, or a crate and the next tile of its floor. */
static bool only_grazes(const convex_pair *pair, const relation *b, float4 faces_a, vec3 normal) {
    float graze = GRAZE * pair->size;
    float4 parallel = float4_max(float4_abs(b->axes[0]),
                                 float4_max(float4_abs(b->axes[1]), float4_abs(b->axes[2])));
    float4 travel = in_frame_of(&pair->a, pair->reach.travel);
    float4 closing = float4_max(float4_select(b->offset < 0, travel, -travel), float4_all(0));
    return mask4_bits((faces_a - closing > -graze) & (parallel > GRAZE_COSINE) &
                      (float4_abs(in_frame_of(&pair->a, normal)) < 0.5f));
}

static inline void facing_facet(const convex *box, vec3 direction, facet *facet) {
    float4 local = in_frame_of(box, direction);
    uint32_t axis = float4_largest_lane(float4_abs(local)) % 3;
    box_facet(box, axis, copysignf(1, local[axis]), facet);
}

void collide_boxes(const convex_pair *pair, collide_cache *cache, collision *result) {
    const convex *a = &pair->a;
    vec3 offset = vec3_sub(pair->b.position, a->position);
    relation b = {{in_frame_of(a, pair->b.axes.x), in_frame_of(a, pair->b.axes.y),
                   in_frame_of(a, pair->b.axes.z)},
                  in_frame_of(a, offset),
                  float4_from(a->half),
                  float4_from(pair->b.half)};
    float4 spans[4] = {float4_abs(b.axes[0]), float4_abs(b.axes[1]), float4_abs(b.axes[2])};
    float4 faces_a = float4_abs(b.offset) - b.half_a - combine(spans, b.half_b) + NO_FOURTH;
    float4_transpose(spans, spans);
    float4 faces_b =
        float4_abs(in_frame_of(&pair->b, offset)) - b.half_b - combine(spans, b.half_a) + NO_FOURTH;

    float preference = AXIS_PREFERENCE * pair->size + pair->noise;
    bool b_leads = float4_largest(faces_b)[0] > float4_largest(faces_a)[0] + preference;
    float4 faces = b_leads ? faces_b : faces_a;
    uint32_t face = float4_largest_lane(faces) % 3;
    candidate best = {axis_of(b_leads ? &pair->b : a, face), faces[face]};
    consider_crossings(pair, &b, preference, &best);
    best.normal = vec3_scale(best.normal, copysignf(1, vec3_dot(best.normal, offset)));
    if (!(best.separation <= reach_along(pair->reach, best.normal)) ||
        only_grazes(pair, &b, faces_a, best.normal)) {
        report_gap(best.separation, result);
        return;
    }

    facet of_a, of_b;
    facing_facet(a, best.normal, &of_a);
    facing_facet(&pair->b, vec3_negate(best.normal), &of_b);
    patch patch;
    patch_start(&patch, pair, best.normal);
    patch_clip(&patch, &of_a, &of_b);
    /* Boxes that are apart may be nearest at a corner, which is none of the fifteen axes. */
    if (patch.deepest > best.separation + 4 * preference)
        collide_cores(pair, cache, result);
    else
        patch_finish(&patch, result);
}
