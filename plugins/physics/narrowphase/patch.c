#include "narrowphase/patch.h"

/* The square of the sine, 0.1 rad, below which two edges lie along each other. */
#define PARALLEL_SINE_SQUARED 0.01f
/* Of the pair's size: edges that have parted sideways by more than this no longer touch. */
#define WIDEST_PARTING 0.1f
/* A face whose cosine with the normal is below this, 0.03 rad, touches only at its edge. */
#define EDGE_CONTACT_COSINE 0.9995f

/* The feature of the one deepest point, where clipping did not find it. */
#define DEEPEST_FEATURE 0x7fffffffu

static void add_block(patch *patch, uint32_t lanes, const corner_block *block, float offset) {
    float4 distances = vec3x4_dot(block->points, vec3x4_all(patch->normal)) - offset;
    patch_add_lanes(patch, lanes, &block->points, distances, block->vertices);
}

/* Every vertex, so that a tumbling hull knows of the next corner to land. */
static float touch_plane_everywhere(patch *patch, const convex *b, float offset) {
    const polyhedron *polyhedron = b->polyhedron;
    vec3x4 local = vec3x4_all(mat3_apply_transposed(&b->axes, patch->normal));
    float base = vec3_dot(b->position, patch->normal) - offset;
    float4 least = float4_all(INFINITY);
    for (uint32_t i = 0; i < polyhedron->block_count; i++) {
        float4 distances = vec3x4_dot(polyhedron->blocks[i], local) + base;
        least = float4_min(least, distances);
        for (uint32_t lanes = mask4_bits(distances <= patch->limit); lanes; lanes &= lanes - 1) {
            uint32_t vertex = 4 * i + (uint32_t)__builtin_ctz(lanes);
            if (vertex < polyhedron->surface.vertex_count)
                patch_add(patch, convex_vertex(b, vertex), distances[vertex % 4], vertex + b->tag);
        }
    }
    return float4_smallest(least)[0];
}

float patch_touch_plane(patch *patch, const convex *b, float offset) {
    patch->on_face = true;
    if (b->kind == CORE_POLYHEDRON && convex_vertex_count(b) <= MOST_SCANNED_VERTICES)
        return touch_plane_everywhere(patch, b, offset);
    vec3 down = vec3_negate(patch->normal);
    core_vertex lowest = convex_support(b, down);
    float distance = vec3_dot(lowest.point, patch->normal) - offset;
    if (distance <= patch->limit && b->kind != CORE_POINT) {
        facet facet;
        find_facet(b, down, lowest.index, &facet);
        uint32_t wanted = facet.radius > 0 ? 5 : 15; /* every other corner of a rim */
        for (uint32_t i = 0; 4 * i < facet.count; i++)
            add_block(patch, wanted & lanes_in_use(facet.count, i), &facet.blocks[i], offset);
    }
    if (distance <= patch->limit && patch->deepest + patch->rounding > distance + patch->tolerance)
        patch_add(patch, lowest.point, distance, DEEPEST_FEATURE);
    return distance - patch->rounding;
}

/* If two segments lie along each other, adds the ends of the stretch that they share. */
static bool add_parallel_edges(patch *patch, const facet *of_a, const facet *of_b, float size) {
    vec3 a = facet_corner(of_a, 0), along_a = vec3_sub(facet_corner(of_a, 1), a);
    vec3 b = facet_corner(of_b, 0), along_b = vec3_sub(facet_corner(of_b, 1), b);
    float squared_a = vec3_dot(along_a, along_a), shared = vec3_dot(along_a, along_b);
    if (shared * shared <= (1 - PARALLEL_SINE_SQUARED) * squared_a * vec3_dot(along_b, along_b))
        return false;
    /* Places are shares of a's length. */
    float start = vec3_dot(vec3_sub(b, a), along_a) / squared_a, run = shared / squared_a;
    const float ends[2] = {start, start + run};
    const float kept[2] = {clamp(ends[0], 0, 1), clamp(ends[1], 0, 1)};
    if (fabsf(kept[1] - kept[0]) * sqrtf(squared_a) <= patch->tolerance)
        return false;
    for (uint32_t i = 0; i < 2; i++) {
        vec3 on_b = vec3_add_scaled(b, along_b, (kept[i] - start) / run);
        vec3 between = vec3_sub(on_b, vec3_add_scaled(a, along_a, kept[i]));
        float distance = vec3_dot(between, patch->normal);
        float parting = vec3_length(vec3_sub_scaled(between, patch->normal, distance));
        if (distance <= patch->limit && parting <= WIDEST_PARTING * size)
            patch_add(patch, on_b, distance, facet_vertex(of_b, i));
    }
    return true;
}

static void add_facets(patch *patch, const convex_pair *pair, const separation *separation) {
    vec3 normal = separation->normal, back = vec3_negate(normal);
    facet of_a, of_b;
    find_facet(&pair->a, normal, separation->vertex_a, &of_a);
    find_facet(&pair->b, back, separation->vertex_b, &of_b);
    float facing_a = vec3_dot(of_a.normal, normal), facing_b = vec3_dot(of_b.normal, back);
    float facing = maximum(facing_a, facing_b);
    if (of_a.count == 1 || of_b.count == 1) {
        patch->on_face = facing > ON_FACE_COSINE;
        return;
    }
    /* A face is only nearly flat, which matters to a far smaller shape. */
    if (pair->a.kind == CORE_POLYHEDRON)
        of_a.offset = vec3_dot(of_a.normal, separation->on_b) - facing_a * separation->distance;
    /* Seen along the normal, an edge that lies along the rim of a face flickers in and out of it.
     */
    if (minimum(facing_a, facing_b) < LEAST_FACING && facing < EDGE_CONTACT_COSINE &&
        of_a.radius + of_b.radius == 0) {
        facet edge_a, edge_b;
        find_edge_facet(&pair->a, normal, separation->vertex_a, &edge_a);
        find_edge_facet(&pair->b, back, separation->vertex_b, &edge_b);
        if (add_parallel_edges(patch, &edge_a, &edge_b, pair->size)) {
            if (patch->count == 1) /* they cross, and that is the other end of what touches */
                patch_add(patch, separation->on_b, separation->distance, DEEPEST_FEATURE);
            return;
        }
    }
    if (facing >= LEAST_FACING)
        patch_clip(patch, &of_a, &of_b);
}

void patch_from_separation(patch *patch, const convex_pair *pair, const separation *separation) {
    patch_start(patch, pair, separation->normal);
    add_facets(patch, pair, separation);
    float least = separation->distance - patch->rounding;
    if (patch->deepest > least + patch->tolerance)
        patch_add(patch, separation->on_b, separation->distance, DEEPEST_FEATURE);
    /* A sloping face seems nearer than it is just beyond its edge. */
    for (uint32_t i = 0; i < patch->count; i++)
        patch->points[i].separation = maximum(patch->points[i].separation, least);
    patch->deepest = maximum(patch->deepest, least);
}
