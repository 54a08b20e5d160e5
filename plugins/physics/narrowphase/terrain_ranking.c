/* Ranks the triangles under a box or a capsule by their gaps, which have closed forms.
 *
 * The distance from one convex shape to another has one minimum. So if a neighbour holds the edge
 * or corner at which a triangle is nearest to b, and is itself nearer, the surface has no contact
 * there. On smooth ground that leaves a walk to only one or two of the many triangles in reach.
 */
#include "narrowphase/terrain_pair.h"

/* A box's gap is taken along the axes of the separating axis test. That is short of the distance by
 * half the square of the angle to the true normal, which is little only where the bend is. */
#define SMOOTH_BEND 0.25f
/* The square of the sine below which two directions give no axis. */
#define PARALLEL 1e-8f

/* In b's axes: a triangle's corners in the first three lanes, and the edges that leave them. */
typedef struct outline {
    vec3x4 corners, edges;
    vec3 normal;
} outline;

typedef struct best_axis {
    vec3 normal;
    float gap;
} best_axis;

#define NEXT_CORNER(lanes) FLOAT4_SHUFFLE(lanes, 1, 2, 0, 1)

static outline outline_of(const convex *b, const face *face) {
    vec3x4 c = {vec3x4_dot(face->corners, vec3x4_all(b->axes.x)),
                vec3x4_dot(face->corners, vec3x4_all(b->axes.y)),
                vec3x4_dot(face->corners, vec3x4_all(b->axes.z))};
    vec3x4 next = {NEXT_CORNER(c.x), NEXT_CORNER(c.y), NEXT_CORNER(c.z)};
    return (outline){c, vec3x4_sub(next, c), mat3_apply_transposed(&b->axes, face->plane.normal)};
}

/* Tries four axes, of any length above the root of `least`, each turned to the triangle's front. */
HOT void try_axes(const convex *b, const outline *triangle, vec3x4 axes, float4 least,
                  best_axis *best) {
    float4 square = vec3x4_dot(axes, axes), scale = 1.0f / float4_sqrt(square);
    scale = float4_select(vec3x4_dot(axes, vec3x4_all(triangle->normal)) < 0, -scale, scale);
    axes = (vec3x4){axes.x * scale, axes.y * scale, axes.z * scale};
    float4 top = vec3x4_dot(axes, vec3x4_all(vec3x4_lane(&triangle->corners, 0)));
    top = float4_max(top, vec3x4_dot(axes, vec3x4_all(vec3x4_lane(&triangle->corners, 1))));
    top = float4_max(top, vec3x4_dot(axes, vec3x4_all(vec3x4_lane(&triangle->corners, 2))));
    float4 depth = vec3x4_dot((vec3x4){float4_abs(axes.x), float4_abs(axes.y), float4_abs(axes.z)},
                              vec3x4_all(b->half));
    float4 gaps =
        float4_select(square > least, -(depth + top) - b->rounding, float4_all(-INFINITY));
    uint32_t lane = float4_largest_lane(gaps);
    if (gaps[lane] > best->gap)
        *best = (best_axis){vec3x4_lane(&axes, lane), gaps[lane]};
}

/* Each edge across each of the box's axes, and in the last lane one of those axes itself. */
static void try_box_axes(const convex *b, const outline *triangle, best_axis *best) {
    const mask4 edges = {-1, -1, -1, 0};
    const float4 last = {0, 0, 0, 1};
    float4 x = float4_keep(edges, triangle->edges.x), y = float4_keep(edges, triangle->edges.y);
    float4 z = float4_keep(edges, triangle->edges.z), least = (x * x + y * y + z * z) * PARALLEL;
    try_axes(b, triangle, (vec3x4){last, z, -y}, least, best);
    try_axes(b, triangle, (vec3x4){-z, last, x}, least, best);
    try_axes(b, triangle, (vec3x4){y, -x, last}, least, best);
}

/* From the nearest point of each edge to that of the segment, which lies along y. */
static void try_segment_axes(const convex *b, const outline *triangle, best_axis *best) {
    const vec3x4 *from = &triangle->corners, *edge = &triangle->edges;
    const float4 zero = float4_all(0), one = float4_all(1), half = float4_all(b->half.y);
    float4 across = edge->x * edge->x + edge->z * edge->z, square = across + edge->y * edge->y;
    float4 toward = -(from->x * edge->x + from->z * edge->z);
    float4 share = float4_min(float4_max(toward / (across + square * PARALLEL), zero), one);
    float4 on_b = float4_min(float4_max(from->y + edge->y * share, -half), half);
    share = float4_min(float4_max((toward + (on_b - from->y) * edge->y) / square, zero), one);
    vec3x4 on_edge = vec3x4_add_scaled(*from, *edge, share);
    try_axes(b, triangle, vec3x4_sub((vec3x4){zero, on_b, zero}, on_edge), square * PARALLEL, best);
}

void face_rank(const terrain_pair *job, face *face) {
    const convex *b = &job->pair.b;
    if ((b->kind != CORE_BOX && b->kind != CORE_SEGMENT) || face->bend > SMOOTH_BEND)
        return;
    outline triangle = outline_of(b, face);
    best_axis best = {triangle.normal, face->separation};
    (b->kind == CORE_BOX ? try_box_axes : try_segment_axes)(b, &triangle, &best);
    if (best.gap < -DEEP_OVERLAP * b->size)
        return;
    float4 heights = vec3x4_dot(triangle.corners, vec3x4_all(best.normal));
    face->nearest_corners = mask4_bits(heights >= float4_largest(heights) - job->tolerance) & 7;
    face->axis = mat3_apply(&b->axes, best.normal);
    face->gap = best.gap;
}

static bool has_corner(const face *face, vec3 corner) {
    const vec3x4 *own = &face->corners;
    return mask4_bits((own->x == corner.x) & (own->y == corner.y) & (own->z == corner.z));
}

bool face_is_outranked(const terrain_pair *job, const face *face) {
    if (!face->nearest_corners || face->nearest_corners == 7)
        return false;
    /* One that b comes down on is met where that will be, and so may yet be the nearest. */
    float closing = -vec3_dot(job->pair.reach.travel, face->axis);
    if (face->gap > TOUCHING_SHARE * job->pair.size && face->gap < closing * HORIZON)
        return false;
    vec3 first = vec3x4_lane(&face->corners, (uint32_t)__builtin_ctz(face->nearest_corners));
    vec3 last = vec3x4_lane(&face->corners, 31 - (uint32_t)__builtin_clz(face->nearest_corners));
    FOR_EACH_OF (other, job->waiting, job->waiting_count) {
        /* One that is as near counts too, once it has made its contact. */
        float lead = other->has_contact ? -job->tolerance : job->tolerance;
        bool has_first = has_corner(other, first), has_last = has_corner(other, last);
        if ((other->gap + lead < face->gap) & has_first & has_last)
            return true;
    }
    return false;
}
