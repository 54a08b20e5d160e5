#include "narrowphase/sieve.h"

#include "narrowphase/placing.h"

#define EACH_AXIS(k) _Pragma("GCC unroll 3") for (int(k) = 0; (k) < 3; (k)++)

/* In radians: more than a contact's normal may lean over a neighbour. See surroundings.c. */
#define LEANING 5e-3f
/* Normals that differ by more than this say too little of where b may touch. */
#define SHARPEST_BEND 0.5f
/* Of b's size: more than the tolerances of a patch and of a touch. */
#define PLACE_SLACK 0.02f
/* A query along b's length has to be this much slimmer than the box round b to pay. */
#define SLIMMER 0.75f

static float girth(vec3 half) {
    return half.x + half.y + half.z;
}

/* A query is a box that is swept along a line. That line is b's travel, or else its longest axis: a
 * log that lies aslant covers little of the box round it. `standing` is half of all that counts, in
 * b's axes, and `half` is the core's. */
static terrain_query shape_query(const sieve *sieve, const convex_pair *pair, const shape *shape,
                                 vec3 middle, float4 half, float4 standing) {
    const convex *b = &pair->b;
    vec3 travel = pair->reach.travel, centre = convex_point(b, shape->centre);
    box3 bounds = box3_union(box3_grow(convex_bounds(b, shape), sieve->room),
                             box3_grow((box3){centre, centre}, sieve->around_centre + sieve->room));
    vec3 start = vec3_scale(vec3_add(bounds.low, bounds.high), 0.5f);
    terrain_query query = {vec3_widen(start), vec3_sub(bounds.high, start), vec3_widen(travel),
                           .reach = 1};
    query.radius = maximum(shape->outer_radius, sieve->around_centre) + sieve->room +
                   vec3_length(vec3_sub(start, centre));

    vec3 spine = float4_vector(float4_keep((uint4){0, 1, 2, 3} == float4_largest_lane(half), half));
    mat3 spans = {vec3_abs(b->axes.x), vec3_abs(b->axes.y), vec3_abs(b->axes.z)};
    vec3 across = vec3_min(mat3_apply(&spans, vec3_sub(float4_vector(standing), spine)),
                           vec3_all(vec3_length(vec3_sub(float4_vector(standing), spine))));
    across = vec3_add_scaled(across, vec3_abs(travel), 0.5f);
    if (girth(across) < SLIMMER * girth(query.half)) {
        query.origin =
            vec3_widen(vec3_add_scaled(convex_point(b, vec3_sub(middle, spine)), travel, 0.5f));
        query.travel = vec3_widen(mat3_apply(&b->axes, vec3_add(spine, spine)));
        query.half = across;
        float core = vec3_length(vec3_sub(float4_vector(half), spine)) + b->rounding;
        float sunk = vec3_length(vec3_sub(shape->centre, middle)) + sieve->around_centre;
        query.radius = maximum(core, sunk) + sieve->room + 0.5f * vec3_length(travel);
    }
    return query;
}

terrain_query sieve_start(sieve *sieve, const convex_pair *pair, const shape *b, float room,
                          float around_centre) {
    const convex *core = &pair->b;
    sieve->kind = core->kind;
    sieve->rounding = core->rounding;
    sieve->margin = pair->reach.margin;
    sieve->room = room;
    sieve->around_centre = around_centre;
    sieve->slack = PLACE_SLACK * pair->size + pair->noise;
    sieve->gaps = float4_all(room);

    vec3 middle = vec3_scale(vec3_add(b->bounds.low, b->bounds.high), 0.5f);
    float4 half =
        float4_from(core->kind == CORE_POLYHEDRON ? vec3_sub(b->bounds.high, middle) : core->half);
    float4 centre = float4_from(vec3_sub(b->centre, middle));
    float4 standing = float4_max(half + core->rounding, float4_abs(centre) + around_centre) +
                      (room + pair->noise);
    float4 travel = float4_from(mat3_apply_transposed(&core->axes, pair->reach.travel));
    terrain_query query = shape_query(sieve, pair, b, middle, half, standing);
    float4 origin = float4_from(
        vec3_sub(mat3_apply_transposed(&core->axes, dvec3_narrow(query.origin)), middle));
    const vec3 axes[3] = {core->axes.x, core->axes.y, core->axes.z};
    EACH_AXIS(k) {
        sieve->axes[k] = vec3x4_all(axes[k]);
        sieve->origin[k] = float4_all(origin[k]);
        sieve->half[k] = float4_all(half[k]);
        sieve->centre[k] = float4_all(centre[k]);
        sieve->travel[k] = float4_all(travel[k]);
        sieve->low[k] = float4_all(minimum(travel[k], 0) - standing[k]);
        sieve->high[k] = float4_all(maximum(travel[k], 0) + standing[k]);
    }
    return query;
}

/* Four triangles in b's axes. Each bound allows for rounding. */
typedef struct placed_block {
    float4 corners[3][3]; /* by corner, and then by axis */
    float4 low[3], high[3];
    float4 furthest, noise; /* the greatest coordinate, and the error in any */
    float4 normal[3];
    float4 bend;               /* with the error of that normal */
    float4 height, separation; /* of b's centre, and of b, over the plane; each at least */
    float4 reach;              /* the greatest separation that counts */
} placed_block;

HOT void place_corners(const sieve *sieve, const triangle_block *block, placed_block *placed) {
    placed->furthest = float4_all(0);
    EACH_AXIS(k) {
        float4 a = vec3x4_dot(block->corners[0], sieve->axes[k]) + sieve->origin[k];
        float4 b = vec3x4_dot(block->corners[1], sieve->axes[k]) + sieve->origin[k];
        float4 c = vec3x4_dot(block->corners[2], sieve->axes[k]) + sieve->origin[k];
        placed->corners[0][k] = a;
        placed->corners[1][k] = b;
        placed->corners[2][k] = c;
        placed->low[k] = float4_min(a, float4_min(b, c));
        placed->high[k] = float4_max(a, float4_max(b, c));
        placed->furthest =
            float4_max(placed->furthest, float4_max(placed->high[k], -placed->low[k]));
    }
    placed->noise = (placed->furthest + (sieve->high[0] + sieve->high[1] + sieve->high[2])) *
                    (4 * ROUNDING_NOISE);
    EACH_AXIS(k) {
        placed->low[k] -= placed->noise;
        placed->high[k] += placed->noise;
    }
}

HOT mask4 overlaps(const placed_block *placed, int axis, float4 low, float4 high) {
    return (placed->low[axis] <= high) & (placed->high[axis] >= low);
}

HOT vec3x4 edge_to(const placed_block *placed, int corner) {
    const float4 *from = placed->corners[0], *to = placed->corners[corner];
    return (vec3x4){to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

/* A sliver's normal is mostly rounding. Its bend is then so large that nothing follows from it. */
HOT void measure_planes(const sieve *sieve, float4 bends, placed_block *placed) {
    vec3x4 first = edge_to(placed, 1), second = edge_to(placed, 2);
    vec3x4 area = vec3x4_cross(first, second);
    float4 scale = 1.0f / (float4_sqrt(vec3x4_dot(area, area)) + 1e-30f);
    float4 *normal = placed->normal, span = float4_all(0);
    normal[0] = area.x * scale;
    normal[1] = area.y * scale;
    normal[2] = area.z * scale;
    float4 offset = span, centre = span, closing = span, depth[3];
    EACH_AXIS(k) {
        span += placed->high[k] - placed->low[k];
        offset += normal[k] * placed->corners[0][k];
        centre += normal[k] * sieve->centre[k];
        closing -= normal[k] * sieve->travel[k];
        depth[k] = float4_abs(normal[k]) * sieve->half[k];
    }
    float4 across = sieve->kind == CORE_CYLINDER
                        ? float4_sqrt(depth[0] * depth[0] + depth[2] * depth[2])
                        : depth[0] + depth[2];
    float4 doubt = float4_min(2.0f * placed->noise * span * scale, float4_all(ANY_BEND));
    float4 error = placed->noise + doubt * (span + placed->noise * (0.5f / ROUNDING_NOISE));
    placed->bend = bends + doubt + LEANING;
    placed->height = centre - offset;
    placed->separation = -(offset + error) - (across + depth[1] + sieve->rounding);
    placed->reach = sieve->margin + float4_max(closing, float4_all(0));
    placed->noise = error;
}

/* The triangles that may be met by the part of b which is lowest along one of their normals, or
 * which would be if b's ends rose or fell by `sway`. `low` and `high` are the triangles' bounds,
 * taken back to b's core. */
HOT mask4 meet_lowest_part(const sieve *sieve, const placed_block *placed, const float4 low[3],
                           const float4 high[3], float4 sway) {
    mask4 meets = {-1, -1, -1, -1};
    const float4 *normal = placed->normal;
    EACH_AXIS(k) {
        float4 half = sieve->half[k], middle, doubt;
        if (sieve->kind == CORE_CYLINDER && k != 1) {
            /* A rim's lowest point goes round it as the normal's part across the axis does. */
            float4 across = float4_sqrt(normal[0] * normal[0] + normal[2] * normal[2]);
            mask4 is_tilted = (across - placed->bend) * half > sway;
            middle = float4_keep(is_tilted, -normal[k] * half / across);
            doubt = float4_select(is_tilted, half * placed->bend / (across - 0.5f * placed->bend),
                                  half);
        } else {
            mask4 is_tilted = (float4_abs(normal[k]) - placed->bend) * half > sway;
            is_tilted &= sieve->kind == CORE_POLYHEDRON ? 0 : -1;
            middle = float4_keep(is_tilted, float4_select(normal[k] > 0, -half, half));
            doubt = float4_keep(~is_tilted, half);
        }
        meets &= (low[k] <= middle + doubt) & (high[k] >= middle - doubt);
    }
    return meets;
}

/* From the core to a triangle that it touches are its rounding and the gap, along a normal, and
 * some of its travel. */
HOT sifted sift_by_normals(const sieve *sieve, const placed_block *placed, mask4 near) {
    const float4 zero = float4_all(0);
    float4 longest = placed->reach + (sieve->rounding + (sieve->room - sieve->margin));
    float4 shortest = sieve->rounding + float4_min(placed->separation, zero) * (1 + placed->bend);
    float4 doubt = placed->bend * float4_max(longest, -shortest) + sieve->slack, low[3], high[3];
    EACH_AXIS(k) {
        float4 first = placed->normal[k] * shortest, last = placed->normal[k] * longest;
        float4 path = sieve->travel[k] * HORIZON;
        low[k] = placed->low[k] + float4_min(first, last) - (float4_max(path, zero) + doubt);
        high[k] = placed->high[k] + float4_max(first, last) - (float4_min(path, zero) - doubt);
    }
    mask4 touches =
        ~(placed->bend <= SHARPEST_BEND) | meet_lowest_part(sieve, placed, low, high, zero);
    sifted found = {.touching = mask4_bits(near & touches)};
    if (mask4_bits(near & ~touches))
        found.following =
            mask4_bits(near & ~touches & meet_lowest_part(sieve, placed, low, high, placed->reach));
    return found;
}

/* One that has b's centre behind it counts only if that centre is sunk in it. */
HOT uint32_t sift_from_behind(sieve *sieve, const placed_block *placed, mask4 behind) {
    mask4 holds_centre = behind;
    float4 distance = float4_all(-INFINITY);
    EACH_AXIS(k) {
        holds_centre &= overlaps(placed, k, sieve->centre[k] - sieve->around_centre,
                                 sieve->centre[k] + sieve->around_centre);
        distance =
            float4_max(distance, float4_max(placed->low[k], -placed->high[k]) - sieve->half[k]);
    }
    sieve->gaps =
        float4_select(behind, float4_min(sieve->gaps, distance - sieve->rounding), sieve->gaps);
    return mask4_bits(holds_centre);
}

sifted sieve_sift(sieve *sieve, const triangle_block *block) {
    placed_block placed;
    place_corners(sieve, block, &placed);
    mask4 near = (uint4){0, 1, 2, 3} < block->count;
    EACH_AXIS(k) near &= overlaps(&placed, k, sieve->low[k], sieve->high[k]);
    if (!mask4_bits(near))
        return (sifted){0, 0};

    measure_planes(sieve, block->bends, &placed);
    mask4 behind = near & (placed.height < placed.noise);
    uint32_t sunk = mask4_bits(behind) ? sift_from_behind(sieve, &placed, behind) : 0;
    mask4 is_clear = near & (placed.separation > placed.reach);
    sieve->gaps = float4_select(is_clear, float4_min(sieve->gaps, placed.separation), sieve->gaps);
    near &= ~is_clear & (placed.height >= -placed.noise);
    if (!mask4_bits(near))
        return (sifted){sunk, 0};

    sifted found = sift_by_normals(sieve, &placed, near);
    return (sifted){found.touching | sunk, found.following & ~sunk};
}
