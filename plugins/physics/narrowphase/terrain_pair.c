/* A convex shape against a mesh or heightfield, in the terrain's axes and from b's origin.
 *
 * A triangle is first tried as a face, with its own normal. One that b meets in no such way waits:
 * most turn out to lie in the shelter of a face that was met. The rest are tried as edges and
 * corners, and count only where the whole surface, not just that triangle, has the normal found.
 * Points that are still apart are taken where b's travel brings them together, so that a triangle
 * which b passes by has no say.
 */
#include "narrowphase/clusters.h"
#include "narrowphase/nearest.h"
#include "narrowphase/pairs.h"
#include "narrowphase/placing.h"
#include "narrowphase/surroundings.h"

/* Of b's size: how far the rest of b may reach below a plane beyond what touches the face. */
#define FACE_SLACK 5e-3f
/* Of b's size: a gap below this is a touch. */
#define TOUCH 0.01f
/* b is lifted out while its centre has sunk no more than this share of its size, or this many
 * metres. */
#define SUNK_SHARE 0.5f
#define SUNK_DEPTH 0.02f
/* Of b's outer radius: how far a search looks around when it expects only to measure a gap. */
#define LOOK_AHEAD 0.5f
/* Of its longest edge: a triangle no taller than this, nor than the tolerance, is only rounding. */
#define SLIVER 1e-4

enum { MOST_WAITING = 32, MOST_SHELTERS = 8, MOST_ADVANCES = 6 };

/* A triangle, and how b stands to its plane. */
typedef struct face {
    triangle triangle;
    uint32_t index;
    half_space plane;
    float width;        /* the triangle's least */
    core_vertex lowest; /* b's, along the normal */
    float separation;
} face;

typedef enum burial { BURIAL_UNKNOWN, IN_THE_OPEN, BURIED } burial;

typedef struct terrain_pair {
    terrain_query query;
    const shape *terrain;
    dvec3 origin; /* b's, in the terrain's frame */
    dvec3 middle; /* of the query's box, from there */
    vec3 centre;
    float outer_radius, sunk_depth;
    convex_pair pair;
    float gap;
    burial burial;
    vec3 way_out; /* of a buried centre */
    uint32_t waiting_count, shelter_count;
    face waiting[MOST_WAITING];
    half_space shelters[MOST_SHELTERS];
    clusters clusters, followers;
} terrain_pair;

static void note_gap(terrain_pair *job, float gap) {
    job->gap = minimum(job->gap, gap);
}

/* Moves the triangle back by b's travel up to `time`. */
static void place_face(terrain_pair *job, const face *face, float time) {
    pair_place_triangle(&job->pair, &face->triangle, face->index);
    job->pair.a.position = vec3_scale(job->pair.reach.travel, -time);
}

static bool is_over_triangle(const face *face, vec3 point, double slack) {
    const dvec3 *corners = face->triangle.corners;
    dvec3 normal = vec3_widen(face->plane.normal);
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        dvec3 edge = dvec3_sub(corners[(i + 1) % 3], corners[i]);
        double depth =
            dvec3_dot(dvec3_cross(normal, edge), dvec3_sub(vec3_widen(point), corners[i]));
        inside &= depth * fabs(depth) >= -slack * slack * dvec3_dot(edge, edge);
    }
    return inside;
}

/* The points of b that are over the face at `time`, with their present separations. */
static void clip_to_face(terrain_pair *job, const face *face, float time, patch *patch) {
    convex_pair *pair = &job->pair;
    vec3 normal = face->plane.normal;
    patch_start(patch, pair, normal);
    patch->on_face = true;
    patch->tolerance = job->clusters.tolerance;
    if (pair->b.kind != CORE_POINT) {
        place_face(job, face, time);
        pair->a.position =
            vec3_sub_scaled(pair->a.position, normal, vec3_dot(pair->a.position, normal));
        facet of_a, of_b;
        triangle_facet(&pair->a, normal, false, &of_a);
        of_a.offset = face->plane.offset;
        find_facet(&pair->b, vec3_negate(normal), face->lowest.index, &of_b);
        patch_clip(patch, &of_a, &of_b);
    }
    if (patch->deepest > face->separation + patch->tolerance &&
        is_over_triangle(face, vec3_add_scaled(face->lowest.point, pair->reach.travel, time),
                         patch->tolerance))
        patch_add(patch, face->lowest.point, face->separation + patch->rounding,
                  face->lowest.index);
}

static void add_shelter(terrain_pair *job, half_space plane) {
    for (uint32_t i = 0; i < job->shelter_count; i++)
        if (vec3_dot(job->shelters[i].normal, plane.normal) > ON_FACE_COSINE)
            return;
    if (job->shelter_count < MOST_SHELTERS)
        job->shelters[job->shelter_count++] = plane;
}

/* The face's normal is a true one only where b comes no lower than what touches the face. Other
 * points are where b may come down next, and can only join a manifold that exists without them. */
static bool meet_face(terrain_pair *job, const face *face, float time) {
    patch patch;
    clip_to_face(job, face, time, &patch);
    if (!patch.count)
        return false;
    bool met = patch.deepest <= face->separation + FACE_SLACK * job->pair.b.size;
    clusters_add(met ? &job->clusters : &job->followers, &patch);
    if (met)
        add_shelter(job, face->plane);
    return met;
}

static bool meet_face_in_time(terrain_pair *job, const face *face) {
    if (face->separation < -DEEP_OVERLAP * job->pair.b.size)
        return false; /* b may only reach round its edge */
    if (face->separation <= job->pair.reach.margin && meet_face(job, face, 0))
        return true;
    float closing = -vec3_dot(job->pair.reach.travel, face->plane.normal);
    if (face->separation <= 0 || closing <= 0)
        return false;
    float time = minimum(face->separation / closing, 1);
    return meet_face(job, face, time);
}

/* b overlaps the triangle, whose least overlap points into a neighbour: the face must do. */
static void press_out(terrain_pair *job, const face *face, float overlap) {
    float deep = DEEP_OVERLAP * job->pair.b.size;
    patch patch;
    if (face->separation >= -deep) {
        /* Below a crease, a corner is under neither of its faces. */
        dvec3 offset = triangle_offset(&face->triangle, vec3_widen(face->lowest.point));
        if (job->shelter_count || dvec3_length(offset) > -2 * face->separation)
            return;
        patch_start(&patch, &job->pair, face->plane.normal);
        patch.on_face = true;
        patch_add(&patch, face->lowest.point, face->separation + patch.rounding,
                  face->lowest.index);
    } else {
        clip_to_face(job, face, 0, &patch);
        if (overlap < deep / 4 || patch.deepest > -deep / 2)
            return;
    }
    clusters_add(&job->clusters, &patch);
}

/* Advances b until it touches the triangle or is seen to pass it. False if it stays out of reach.
 */
static bool approach(terrain_pair *job, const face *face, float *time, separation *found) {
    place_face(job, face, 0);
    convex_pair pair = job->pair;
    vec3 travel = pair.reach.travel;
    float touch = TOUCH * pair.size;
    *time = 0;
    found->normal = face->plane.normal;
    for (int step = 1;; step++) {
        simplex simplex;
        simplex.count = 0;
        bool in_reach = find_separation(&pair, found->normal, true, &simplex, found);
        float gap = found->distance - pair.b.rounding, closing = -vec3_dot(travel, found->normal);
        if (step == 1)
            note_gap(job, gap - pair.noise);
        if (!in_reach || (step > 1 && closing <= 0))
            return false;
        if (gap <= touch || gap >= closing * (1 - *time) || step == MOST_ADVANCES)
            return true;
        *time += (gap - touch / 2) / closing;
        pair.a.position = vec3_scale(travel, -*time);
        pair.reach.travel = vec3_scale(travel, 1 - *time);
    }
}

static void meet_edge(terrain_pair *job, const face *face) {
    float time;
    separation found;
    if (!approach(job, face, &time, &found))
        return;
    convex_pair *pair = &job->pair;
    place_face(job, face, time);
    if (pair->b.kind == CORE_CYLINDER)
        sharpen_cylinder_axis(pair, &found);

    vec3 on_a =
        vec3_sub(vec3_sub_scaled(found.on_b, found.normal, found.distance), pair->a.position);
    dvec3 point = dvec3_add(vec3_widen(on_a), triangle_offset(&face->triangle, vec3_widen(on_a)));
    if (!terrain_exposes(job->terrain, dvec3_add(job->origin, point), found.normal,
                         minimum(pair->size, face->width), pair->noise)) {
        if (found.distance < pair->b.rounding && time == 0)
            press_out(job, face, pair->b.rounding - found.distance);
        return;
    }
    patch patch;
    patch_from_separation(&patch, pair, &found);
    float closed = -time * vec3_dot(pair->reach.travel, found.normal);
    for (uint32_t i = 0; i < patch.count; i++)
        patch.points[i].separation += closed;
    patch.deepest += closed;
    clusters_add(&job->clusters, &patch);
}

static bool is_sheltered(const terrain_pair *job, const face *face) {
    const dvec3 *corners = face->triangle.corners;
    for (uint32_t i = 0; i < job->shelter_count; i++) {
        dvec3 normal = vec3_widen(job->shelters[i].normal);
        double highest =
            dmaximum(dvec3_dot(normal, corners[0]),
                     dmaximum(dvec3_dot(normal, corners[1]), dvec3_dot(normal, corners[2])));
        if (highest <= job->shelters[i].offset + job->clusters.tolerance)
            return true;
    }
    return false;
}

static void meet_waiting(terrain_pair *job) {
    for (uint32_t i = 0; i < job->waiting_count; i++)
        if (!is_sheltered(job, &job->waiting[i]))
            meet_edge(job, &job->waiting[i]);
    job->waiting_count = 0;
}

/* b's centre is `depth` behind the face, which lifts it out if the nearest surface agrees. */
static void meet_from_behind(terrain_pair *job, const face *face, float depth) {
    float reach = maximum(job->outer_radius, job->sunk_depth);
    if (depth > job->sunk_depth && depth - reach >= job->gap)
        return;
    float distance = (float)dvec3_length(triangle_offset(&face->triangle, vec3_widen(job->centre)));
    note_gap(job, distance - job->outer_radius);
    if (distance > job->sunk_depth || distance > 1.5f * depth + job->clusters.tolerance)
        return;
    if (job->burial == BURIAL_UNKNOWN)
        job->burial = terrain_covers(job->terrain, dvec3_offset(job->origin, job->centre),
                                     job->sunk_depth, &job->way_out)
                          ? BURIED
                          : IN_THE_OPEN;
    if (job->burial == IN_THE_OPEN || vec3_dot(job->way_out, face->plane.normal) < -0.5f)
        return;
    patch patch;
    patch_start(&patch, &job->pair, face->plane.normal);
    patch_touch_plane(&patch, &job->pair.b, face->plane.offset);
    if (patch.count)
        clusters_add(&job->clusters, &patch);
    add_shelter(job, face->plane);
}

/* False for a triangle that has no normal to speak of. */
static bool measure_face(face *face, float tolerance) {
    const dvec3 *corners = face->triangle.corners;
    double longest = sqrt(triangle_longest_squared(&face->triangle));
    dvec3 area = triangle_area(&face->triangle);
    double length = dvec3_length(area);
    if (length <= dminimum(SLIVER * longest, tolerance) * longest)
        return false;
    dvec3 normal = dvec3_scale(area, 1 / length);
    face->plane = (half_space){dvec3_narrow(normal), (float)dvec3_dot(normal, corners[0])};
    face->width = (float)(length / longest);
    return true;
}

static void meet_triangle(terrain_query *query, const triangle *found, uint32_t index) {
    terrain_pair *job = (terrain_pair *)query;
    face *face = &job->waiting[job->waiting_count];
    face->triangle = triangle_shift(found, job->middle);
    face->index = index;
    if (!measure_face(face, job->clusters.tolerance))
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
    if (face->separation > reach_along(job->pair.reach, normal))
        note_gap(job, face->separation);
    else if (!meet_face_in_time(job, face) && ++job->waiting_count == MOST_WAITING)
        meet_waiting(job);
}

/* Searches all that b sweeps, and `job->gap` around it. */
static void search(terrain_pair *job, const shape *b) {
    box3 around = box3_grow((box3){job->centre, job->centre}, job->sunk_depth);
    box3 bounds = box3_grow(box3_union(convex_bounds(&job->pair.b, b), around), job->gap);
    vec3 middle = vec3_scale(vec3_add(bounds.low, bounds.high), 0.5f);
    job->middle = vec3_widen(middle);
    job->query = (terrain_query){dvec3_add(job->origin, job->middle), vec3_sub(bounds.high, middle),
                                 vec3_widen(job->pair.reach.travel), 1, meet_triangle};
    job->burial = BURIAL_UNKNOWN;
    job->waiting_count = job->shelter_count = job->clusters.count = job->followers.count = 0;
    job->clusters.tolerance = PATCH_TOLERANCE * job->pair.size + job->pair.noise;
    job->followers.tolerance = job->clusters.tolerance;
    terrain_search(job->terrain, &job->query);
    meet_waiting(job);
    clusters_adopt(&job->clusters, &job->followers);
}

/* The cache's first word is one while the pair touches. */
void collide_terrain(const placed_shape *a, const placed_shape *b, collide_reach reach,
                     collide_cache *cache, collision *result) {
    const shape *shape = b->shape;
    quat to_terrain = quat_conjugate(a->pose.rotation);
    quat rotation = quat_multiply(to_terrain, b->pose.rotation);
    terrain_pair job;
    job.terrain = a->shape;
    job.origin = pose_locate(&a->pose, b->pose.position);
    job.centre = quat_rotate(rotation, shape->centre);
    job.outer_radius = shape->outer_radius;
    job.sunk_depth = maximum(SUNK_SHARE * shape->inner_radius, SUNK_DEPTH);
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
    job.gap = reach.margin + (was_touching ? 0 : LOOK_AHEAD * shape->outer_radius);
    search(&job, shape);
    cache->words[0] = job.clusters.count > 0;
    if (job.clusters.count)
        clusters_finish(&job.clusters, a->pose.rotation, result);
    else
        report_gap(maximum(job.gap, clearance), result);
}
