#include "narrowphase/terrain_pair.h"

#include "narrowphase/pairs.h"

/* b is lifted out while its centre has sunk no more than this share of its inner radius, or this
 * many metres. */
#define SUNK_SHARE 0.5f
#define SUNK_DEPTH 0.02f
/* Of b's outer radius: how far a search looks around when it expects only to measure a gap. */
#define LOOK_AHEAD 0.25f
/* Of its longest edge: a triangle no taller than this, nor than the tolerance, is only rounding. */
#define SLIVER 1e-4
/* Of the deepest contact: a hidden overlap up to this is explained by it. */
#define EXPLAINED_OVERLAP 1.5f

enum { MOST_LIFTS = 3 };

typedef enum cover { UNCOVERED, EDGES_COVERED, ALL_COVERED } cover;

static cover cover_of(const terrain_pair *job, const face *face) {
    cover found = UNCOVERED;
    for (const separating_plane *each = job->separating_planes;
         each < job->separating_planes + job->plane_count; each++) {
        if (triangle_highest(&face->triangle, vec3_widen(each->plane.normal)) >
            each->plane.offset + job->tolerance)
            continue;
        if (each->whole)
            return ALL_COVERED;
        if (vec3_dot(each->plane.normal, face->plane.normal) > SIMILAR_NORMAL)
            found = EDGES_COVERED;
    }
    return found;
}

/* For a face that b's lowest point is not over. */
static void meet_beside(terrain_pair *job, face *face) {
    cover cover = cover_of(job, face);
    if (cover == ALL_COVERED)
        return;
    bool is_ranked = face->nearest_corners;
    if (is_ranked && face->gap > reach_along(job->pair.reach, face->axis) + job->tolerance) {
        note_gap(job, face->gap);
        return;
    }
    if (cover == EDGES_COVERED || face_is_outranked(job, face))
        meet_face(job, face);
    else if ((is_ranked || !pass_by(job, face, &face->axis)) && !meet_face(job, face))
        meet_edge(job, face, face->axis);
}

static void meet_waiting(terrain_pair *job) {
    uint8_t rest[MOST_WAITING];
    uint32_t count = 0;
    for (uint32_t i = 0; i < job->waiting_count; i++) {
        face *face = &job->waiting[i];
        if (!face->may_touch)
            continue;
        if (meet_face_below(job, face)) {
            face->gap = face->separation;
            continue;
        }
        face_rank(job, face);
        rest[count++] = (uint8_t)i;
    }
    for (uint32_t i = 0; i < count; i++)
        meet_beside(job, &job->waiting[rest[i]]);
    FOR_EACH_OF (face, job->waiting, job->waiting_count) {
        if (!face->may_touch && cover_of(job, face) != ALL_COVERED)
            meet_face(job, face);
    }
    job->waiting_count = 0;
}

/* False for a triangle that has no normal to speak of. */
static bool measure_face(face *face, float tolerance) {
    double longest = sqrt(triangle_longest_squared(&face->triangle));
    dvec3 area = triangle_area(&face->triangle);
    double length = dvec3_length(area);
    if (length <= dminimum(SLIVER * longest, tolerance) * longest)
        return false;
    dvec3 normal = dvec3_scale(area, 1 / length);
    face->plane =
        (half_space){dvec3_narrow(normal), (float)dvec3_dot(normal, face->triangle.corners[0])};
    face->width = (float)length / (float)longest;
    return true;
}

static void gather_triangle(terrain_pair *job, uint32_t index, float bend, bool may_touch) {
    face *face = &job->waiting[job->waiting_count];
    face->triangle = terrain_triangle(job->terrain, index, job->origin);
    face->index = index;
    face->may_touch = may_touch;
    if (!measure_face(face, job->tolerance))
        return;
    vec3 normal = face->plane.normal;
    float height = vec3_dot(normal, job->centre) - face->plane.offset;
    if (height < 0) {
        meet_from_behind(job, face, -height);
        return;
    }
    const convex *b = &job->pair.b;
    face->lowest = convex_support(b, vec3_negate(normal));
    face->separation = vec3_dot(normal, face->lowest.point) - b->rounding - face->plane.offset;
    if (face->separation > reach_along(job->pair.reach, normal)) {
        note_gap(job, face->separation);
        return;
    }
    float4 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = float4_from(dvec3_narrow(face->triangle.corners[i % 3]));
    float4_transpose(corners, corners);
    face->corners = (vec3x4){corners[0], corners[1], corners[2]};
    face->bend = bend;
    face->gap = INFINITY;
    face->nearest_corners = 0;
    face->has_contact = false;
    if (++job->waiting_count == MOST_WAITING)
        meet_waiting(job);
}

static void gather_block(terrain_query *query, const triangle_block *block) {
    terrain_pair *job = (terrain_pair *)query;
    sifted found = sieve_sift(&job->sieve, block);
    for (uint32_t lanes = found.touching | found.following; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        gather_triangle(job, block->indices[lane], block->bends[lane], found.touching >> lane & 1);
    }
}

/* Searches all that b sweeps, and `job->gap` around it. */
static void search(terrain_pair *job, const shape *b) {
    job->query = sieve_start(&job->sieve, &job->pair, b, job->gap, job->sunk_depth);
    job->query.origin = dvec3_add(job->origin, job->query.origin);
    job->query.visit_block = gather_block;
    job->burial = BURIAL_UNKNOWN;
    job->waiting_count = job->plane_count = 0;
    job->hidden_overlap = 0;
    terrain_search(job->terrain, &job->query);
    meet_waiting(job);
    note_gap(job, float4_smallest(job->sieve.gaps)[0]);
}

/* In a crease or on a saddle, every triangle's least overlap may lead into a neighbour. Shapes that
 * are apart have no such trouble, so b is lifted clear and brought back down. */
static void search_from_above(terrain_pair *job, const shape *b) {
    for (int i = 0; i < MOST_LIFTS && job->hidden_overlap > 0; i++) {
        float deepest = clusters_deepest(&job->clusters);
        if (job->clusters.count &&
            job->hidden_overlap <= EXPLAINED_OVERLAP * maximum(-deepest, 0) + job->tolerance)
            return;
        job->origin = dvec3_offset(job->origin, job->way_up);
        job->lift = vec3_add(job->lift, job->way_up);
        job->pair.reach.travel = vec3_negate(job->lift);
        job->gap = 0;
        search(job, b);
    }
}

/* The cache's first word is one while the pair touches. */
void collide_terrain(const placed_shape *a, const placed_shape *b, collide_reach reach,
                     collide_cache *cache, collision *result) {
    const shape *shape = b->shape;
    quat to_terrain = quat_conjugate(a->pose.rotation);
    quat rotation = quat_multiply(to_terrain, b->pose.rotation);
    terrain_pair job;
    job.origin = pose_locate(&a->pose, b->pose.position);
    job.centre = quat_rotate(rotation, shape->centre);
    bool was_touching = cache->words[0] == 1;
    *cache = (collide_cache){0};

    float clearance =
        terrain_clearance(a->shape, dvec3_offset(job.origin, job.centre)) - shape->outer_radius;
    if (!(clearance <= reach.margin + vec3_length(reach.travel) + SUNK_DEPTH)) {
        report_gap(clearance, result);
        return;
    }
    reach.travel = quat_rotate(to_terrain, reach.travel);
    pair_place_b(&job.pair, shape, rotation, reach);
    job.terrain = a->shape;
    job.outer_radius = shape->outer_radius;
    job.sunk_depth = maximum(SUNK_SHARE * shape->inner_radius, SUNK_DEPTH);
    job.tolerance = PATCH_TOLERANCE * job.pair.size + job.pair.noise;
    job.gap = reach.margin + (was_touching ? 0 : LOOK_AHEAD * shape->outer_radius);
    job.lift = vec3_all(0);
    clusters_start(&job.clusters, job.tolerance);
    clusters_start(&job.followers, job.tolerance);

    search(&job, shape);
    search_from_above(&job, shape);
    cache->words[0] = job.clusters.count > 0;
    if (!job.clusters.count) {
        report_gap(maximum(job.gap - job.tolerance, clearance), result);
        return;
    }
    clusters_adopt(&job.clusters, &job.followers);
    clusters_finish(&job.clusters, a->pose.rotation, result);
}
