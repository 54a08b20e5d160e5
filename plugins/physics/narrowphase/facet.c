#include "narrowphase/facet.h"

#define HALF_ROOT_TWO 0.70710678f

/* In radians. The corners on a cap's rim stay put while it tilts less than the first, and follow
 * its foremost point once it tilts more than the second. */
#define RESTING_TILT 5e-4f
#define ROLLING_TILT 3e-3f

/* A hull stands on one of its first, and so largest, faces, and within 0.05 rad of square. */
#define STANDING_COSINE 0.99875f
enum { MOST_STANDING_FACES = 64 };

enum { RIM_CORNERS = 8, CYLINDER_SIDE_VERTEX = 2 * RIM_CORNERS };

static inline vec3x4 gather(vec3 a, vec3 b, vec3 c, vec3 d) {
    return (vec3x4){{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
}

static inline vec3x4 place_points(const convex *convex, vec3x4 local) {
    vec3x4 sum = vec3x4_all(convex->position);
    sum = vec3x4_add_scaled(sum, vec3x4_all(convex->axes.x), local.x);
    sum = vec3x4_add_scaled(sum, vec3x4_all(convex->axes.y), local.y);
    return vec3x4_add_scaled(sum, vec3x4_all(convex->axes.z), local.z);
}

static void segment_facet(const convex *convex, core_vertex from, core_vertex to, facet *facet) {
    facet->count = from.index == to.index ? 1 : 2;
    facet->normal = vec3_all(0);
    facet->offset = facet->radius = 0;
    facet->blocks[0] =
        (corner_block){gather(from.point, to.point, from.point, from.point),
                       (uint4){from.index, to.index, from.index, from.index} + convex->tag};
}

static const polyhedron_spoke *most_level_spoke(const polyhedron *polyhedron, uint32_t vertex,
                                                vec3 local) {
    uint32_t best = polyhedron->first_spoke[vertex], end = polyhedron->first_spoke[vertex + 1];
    float best_rise = -INFINITY;
    for (uint32_t i = best; i < end; i++) {
        float rise = vec3_dot(polyhedron->spokes[i].direction, local);
        best = rise > best_rise ? i : best;
        best_rise = maximum(rise, best_rise);
    }
    return &polyhedron->spokes[best];
}

/* Slivers along an edge can cut a vertex off from the face that the hull stands on. */
static const polyhedron_face *look_past_slivers(const polyhedron *polyhedron, uint32_t vertex,
                                                vec3 local, const polyhedron_face *best) {
    float best_facing = maximum(vec3_dot(best->normal, local), STANDING_COSINE);
    vec3 point = polyhedron->surface.vertices[vertex];
    for (uint32_t i = 0; i < polyhedron->face_count && i < MOST_STANDING_FACES; i++) {
        const polyhedron_face *face = &polyhedron->faces[i];
        float facing = vec3_dot(face->normal, local);
        if (facing > best_facing &&
            face->offset - vec3_dot(face->normal, point) < polyhedron->sliver_height)
            best = face, best_facing = facing;
    }
    return best;
}

static void polyhedron_facet(const convex *convex, vec3 local, uint32_t vertex, facet *facet) {
    const polyhedron *polyhedron = convex->polyhedron;
    const uint16_t *sides = most_level_spoke(polyhedron, vertex, local)->faces;
    bool second = vec3_dot(polyhedron->faces[sides[1]].normal, local) >
                  vec3_dot(polyhedron->faces[sides[0]].normal, local);
    const polyhedron_face *face = &polyhedron->faces[sides[second]];
    if (polyhedron->sliver_height > 0)
        face = look_past_slivers(polyhedron, vertex, local, face);
    facet->count = face->count;
    facet->radius = 0;
    facet->normal = mat3_apply(&convex->axes, face->normal);
    facet->offset = face->offset + vec3_dot(facet->normal, convex->position);
    const corner_block *local_blocks = polyhedron->corners + face->first_block;
    for (uint32_t i = 0; 4 * i < face->count; i++)
        facet->blocks[i] = (corner_block){place_points(convex, local_blocks[i].points),
                                          local_blocks[i].vertices + convex->tag};
}

static void cap_facet(const convex *cylinder, vec3 local, facet *facet) {
    static const vec3 quarters[4] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}};
    uint32_t quarter = fabsf(local.x) >= fabsf(local.z) ? 2 * (local.x < 0) : 1 + 2 * (local.z > 0);
    float tilt = sqrtf(local.x * local.x + local.z * local.z);
    vec3 first = quarters[quarter];
    if (tilt > RESTING_TILT) {
        float share = minimum((tilt - RESTING_TILT) / (ROLLING_TILT - RESTING_TILT), 1);
        first = vec3_direction(vec3_add_scaled(vec3_scale(first, 1 - share),
                                               (vec3){local.x, 0, local.z}, share / tilt),
                               first);
    }
    float sign = local.y < 0 ? -1 : 1;
    facet->count = RIM_CORNERS;
    facet->radius = cylinder->half.x;
    facet->normal = vec3_scale(cylinder->axes.y, sign);
    facet->centre = vec3_add_scaled(cylinder->position, facet->normal, cylinder->half.y);
    facet->offset = vec3_dot(facet->normal, facet->centre);

    float4 cosines = (float4){1, HALF_ROOT_TWO, 0, -HALF_ROOT_TWO} * facet->radius;
    float4 sines = (float4){0, HALF_ROOT_TWO, 1, HALF_ROOT_TWO} * (facet->radius * sign);
    for (uint32_t half = 0; half < 2; half++, cosines = -cosines, sines = -sines) {
        vec3x4 rim = {cosines * first.x + sines * first.z, float4_all(sign * cylinder->half.y),
                      cosines * first.z - sines * first.x};
        uint4 steps = (uint4){0, 1, 2, 3} + 4 * half;
        uint4 places = ((sign < 0 ? -steps : steps) + 2 * quarter) % RIM_CORNERS;
        facet->blocks[half] = (corner_block){place_points(cylinder, rim),
                                             places + (RIM_CORNERS * (sign < 0) + cylinder->tag)};
    }
}

static void side_facet(const convex *cylinder, vec3 local, facet *facet) {
    vec3 top = cylinder_support(cylinder->half, (vec3){local.x, 1, local.z});
    vec3 bottom = {top.x, -top.y, top.z};
    segment_facet(cylinder, (core_vertex){convex_point(cylinder, top), CYLINDER_SIDE_VERTEX},
                  (core_vertex){convex_point(cylinder, bottom), CYLINDER_SIDE_VERTEX + 1}, facet);
}

void triangle_facet(const convex *triangle, vec3 normal, bool from_behind, facet *facet) {
    uint32_t second = from_behind ? 2 : 1, third = 3 - second;
    vec3 first = convex_vertex(triangle, 0);
    facet->count = 3;
    facet->radius = 0;
    facet->normal = normal;
    facet->offset = vec3_dot(normal, first);
    facet->blocks[0] = (corner_block){
        gather(first, convex_vertex(triangle, second), convex_vertex(triangle, third), first),
        (uint4){0, second, third, 0} + triangle->tag};
}

static uint32_t largest_axis(vec3 v) {
    return float4_largest_lane((float4){v.x, v.y, v.z, -INFINITY}) % 3;
}

static uint32_t most_level_neighbour(const convex *convex, vec3 direction, uint32_t vertex) {
    vec3 local = mat3_apply_transposed(&convex->axes, direction);
    switch (convex->kind) {
    case CORE_POLYHEDRON:
        return most_level_spoke(convex->polyhedron, vertex, local)->vertex;
    case CORE_BOX:
        return vertex ^ 1u << largest_axis(vec3_negate(vec3_abs(local)));
    case CORE_TRIANGLE: {
        uint32_t next = (vertex + 1) % 3, last = (vertex + 2) % 3;
        vec3 step = vec3_sub(convex->corners[next], convex->corners[last]);
        return vec3_dot(step, direction) >= 0 ? next : last;
    }
    case CORE_SEGMENT:
        return vertex ^ 1;
    default:
        return vertex;
    }
}

void find_edge_facet(const convex *convex, vec3 direction, uint32_t vertex, facet *facet) {
    if (convex->kind == CORE_CYLINDER) {
        side_facet(convex, mat3_apply_transposed(&convex->axes, direction), facet);
        return;
    }
    uint32_t other = most_level_neighbour(convex, direction, vertex);
    segment_facet(convex, (core_vertex){convex_vertex(convex, vertex), vertex},
                  (core_vertex){convex_vertex(convex, other), other}, facet);
}

void find_facet(const convex *convex, vec3 direction, uint32_t vertex, facet *facet) {
    vec3 local = mat3_apply_transposed(&convex->axes, direction);
    if (convex->kind == CORE_POLYHEDRON) {
        polyhedron_facet(convex, local, vertex, facet);
    } else if (convex->kind == CORE_BOX) {
        uint32_t axis = largest_axis(vec3_abs(local));
        box_facet(convex, axis, copysignf(1, float4_from(local)[axis]), facet);
    } else if (convex->kind == CORE_CYLINDER && fabsf(local.y) > HALF_ROOT_TWO) {
        cap_facet(convex, local, facet);
    } else if (convex->kind == CORE_TRIANGLE) {
        const vec3 *corners = convex->corners;
        dvec3 area =
            dvec3_area(vec3_widen(corners[0]), vec3_widen(corners[1]), vec3_widen(corners[2]));
        vec3 normal = vec3_direction(dvec3_narrow(area), vec3_all(0));
        bool from_behind = vec3_dot(normal, direction) < 0;
        triangle_facet(convex, from_behind ? vec3_negate(normal) : normal, from_behind, facet);
    } else {
        find_edge_facet(convex, direction, vertex, facet);
    }
}
