/* The overlap of two facets. One is the region and the other the outline: the overlap's corners are
 * the ends of the outline's edges within the region, and the region's corners within the outline.
 * Each lane carries one edge or corner. */
#include "narrowphase/patch.h"

/* Marks a feature as a crossing of edges, not a vertex. */
#define CROSSING 0x80000000u

/* A facet as the other one sees it. */
typedef struct view {
    const facet *facet;
    vec3 axis;    /* the patch's normal, turned to point out of this facet */
    float facing; /* the cosine between that and the facet's normal */
    bool is_b;
} view;

/* How far the points are from the facet's plane, along the axis. */
static inline float4 heights_above(const view *view, vec3x4 points) {
    return (vec3x4_dot(points, vec3x4_all(view->facet->normal)) - view->facet->offset) /
           view->facing;
}

/* Adds points that lie on the other facet. */
static inline void add_above(patch *patch, const view *view, uint32_t lanes, vec3x4 points,
                             uint4 features) {
    float4 heights = heights_above(view, points);
    if (view->is_b)
        points = vec3x4_add_scaled(points, vec3x4_all(patch->normal), heights);
    patch_add_lanes(patch, lanes, &points, heights, features);
}

/* The corners that follow those of a block. */
static inline corner_block following(const facet *facet, uint32_t block) {
    const corner_block *own = &facet->blocks[block];
    const corner_block *after = &facet->blocks[4 * block + 4 < facet->count ? block + 1 : 0];
    return (corner_block){{float4_advance(own->points.x, after->points.x),
                           float4_advance(own->points.y, after->points.y),
                           float4_advance(own->points.z, after->points.z)},
                          (uint4)float4_advance((float4)own->vertices, (float4)after->vertices)};
}

/* The same from either end. */
static inline uint4 edge_names(uint4 from, uint4 to) {
    return ((from + to) << 12) + (from ^ to);
}

/* The planes through a polygon's edges, along the axis: inside is dot(inward, p) >= offset. */
typedef struct fence_block {
    vec3x4 inward;
    float4 offsets;
    uint4 names;
} fence_block;

static inline void build_fence(const view *view, float slack, fence_block *fence) {
    for (uint32_t i = 0; 4 * i < view->facet->count; i++) {
        const corner_block *from = &view->facet->blocks[i], to = following(view->facet, i);
        vec3x4 inward = vec3x4_cross(vec3x4_all(view->axis), vec3x4_sub(to.points, from->points));
        float4 lengths = float4_sqrt(vec3x4_dot(inward, inward));
        fence[i] = (fence_block){inward, vec3x4_dot(inward, from->points) - slack * lengths,
                                 edge_names(from->vertices, to.vertices)};
    }
}

static inline float4 depths_inside(const fence_block *fence, uint32_t edge, vec3x4 points) {
    return vec3x4_dot(points, vec3x4_all(vec3x4_lane(&fence[edge / 4].inward, edge % 4))) -
           fence[edge / 4].offsets[edge % 4];
}

/* The part of each edge that is inside the region, and the region's edges that cut it. */
typedef struct spans {
    float4 enter, leave;
    uint4 entry, exit;
} spans;

static inline spans spans_in_polygon(const fence_block *fence, uint32_t count, vec3x4 from,
                                     vec3x4 to) {
    spans inside = {.leave = float4_all(1)};
    for (uint32_t edge = 0; edge < count; edge++) {
        float4 start = depths_inside(fence, edge, from), end = depths_inside(fence, edge, to);
        /* An edge that is wholly outside enters after its end. */
        float4 cut = float4_select((start < 0) & (end < 0), float4_all(2), start / (start - end));
        mask4 enters = (start < 0) & (cut > inside.enter),
              leaves = (end < 0) & (cut < inside.leave);
        uint4 name = (uint4){0} + fence[edge / 4].names[edge % 4];
        inside = (spans){
            float4_select(enters, cut, inside.enter), float4_select(leaves, cut, inside.leave),
            uint4_select(enters, name, inside.entry), uint4_select(leaves, name, inside.exit)};
    }
    return inside;
}

static spans spans_in_disc(const view *disc, float slack, vec3x4 from, vec3x4 to) {
    vec3x4 axis = vec3x4_all(disc->axis);
    vec3x4 start = vec3x4_add_scaled(from, axis, -heights_above(disc, from));
    vec3x4 along = vec3x4_sub(vec3x4_add_scaled(to, axis, -heights_above(disc, to)), start);
    start = vec3x4_sub(start, vec3x4_all(disc->facet->centre));
    float4 squared = float4_max(vec3x4_dot(along, along), float4_all(slack * slack));
    float4 middle = -vec3x4_dot(start, along) / squared;
    vec3x4 closest = vec3x4_add_scaled(start, along, middle);
    float radius = disc->facet->radius + slack;
    float4 room = radius * radius - vec3x4_dot(closest, closest);
    float4 half = float4_select(room < 0, float4_all(-1), float4_sqrt(float4_abs(room) / squared));
    return (spans){float4_max(middle - half, float4_all(0)),
                   float4_min(middle + half, float4_all(1)), (uint4){0} + 1, (uint4){0} + 2};
}

/* Returns whether the whole outline is inside. */
static bool add_outline_edges(patch *patch, const view *region, const facet *outline) {
    fence_block fence[MOST_FACE_CORNERS / 4];
    bool is_disc = region->facet->radius > 0;
    if (!is_disc)
        build_fence(region, patch->tolerance, fence);
    uint32_t cut = 0;
    for (uint32_t i = 0; 4 * i < outline->count; i++) {
        const corner_block *from = &outline->blocks[i], to = following(outline, i);
        spans inside = is_disc
                           ? spans_in_disc(region, patch->tolerance, from->points, to.points)
                           : spans_in_polygon(fence, region->facet->count, from->points, to.points);
        uint32_t used = lanes_in_use(outline->count, i);
        uint32_t lanes = used & mask4_bits(inside.enter <= inside.leave);
        vec3x4 along = vec3x4_sub(to.points, from->points);
        uint4 names = edge_names(from->vertices, to.vertices) * 5;
        add_above(
            patch, region, lanes, vec3x4_add_scaled(from->points, along, inside.enter),
            uint4_select(inside.enter > 0, (names + inside.entry) | CROSSING, from->vertices));
        /* A segment's two edges run both ways, so their entries are both its ends. */
        if (outline->count > 2)
            add_above(patch, region, lanes & mask4_bits(inside.leave < 1),
                      vec3x4_add_scaled(from->points, along, inside.leave),
                      (names + inside.exit) | CROSSING);
        cut |= used & mask4_bits(inside.enter > 0);
    }
    return !cut;
}

/* A corner within the tolerance of the outline is left to the crossing there. */
static void add_region_corners(patch *patch, const facet *region, const view *outline) {
    fence_block fence[MOST_FACE_CORNERS / 4];
    build_fence(outline, -patch->tolerance, fence);
    for (uint32_t i = 0; 4 * i < region->count; i++) {
        const corner_block *corners = &region->blocks[i];
        float4 depths = float4_all(INFINITY);
        for (uint32_t edge = 0; edge < outline->facet->count; edge++)
            depths = float4_min(depths, depths_inside(fence, edge, corners->points));
        add_above(patch, outline, lanes_in_use(region->count, i) & mask4_bits(depths >= 0),
                  corners->points, corners->vertices);
    }
}

void patch_clip(patch *patch, const facet *of_a, const facet *of_b) {
    vec3 normal = patch->normal;
    const view views[2] = {{of_a, normal, vec3_dot(of_a->normal, normal), false},
                           {of_b, vec3_negate(normal), -vec3_dot(of_b->normal, normal), true}};
    /* Only a region can be a true disc. Between polygons a keeps the part, so features hold. */
    bool b_is_region = views[0].facing < LEAST_FACING || of_b->radius > of_a->radius;
    const view *region = &views[b_is_region], *outline = &views[!b_is_region];
    if (!add_outline_edges(patch, region, outline->facet) && outline->facing >= LEAST_FACING)
        add_region_corners(patch, region->facet, outline);
    patch->on_face = maximum(views[0].facing, views[1].facing) > ON_FACE_COSINE;
}
