/* Contacts that have a triangle's own normal. */
#include "narrowphase/nearest.h"
#include "narrowphase/surroundings.h"
#include "narrowphase/terrain_pair.h"

/* Of b's size: how far the rest of b may reach below a plane beyond what touches the face. */
#define FACE_SLACK 5e-3f
/* Of its depth: how far from a triangle a sunk centre may be. Below a crease it is under neither
 * face. */
#define SUNK_REACH 1.5f
/* A face whose cosine with a buried centre's way out is below this is the far side of a wall. */
#define FAR_SIDE (-0.5f)

static bool is_over(const face *face, vec3 point, double slack) {
    const dvec3 *corners = face->triangle.corners;
    dvec3 normal = vec3_widen(face->plane.normal);
    bool inside = true;
    for (int i = 0, before = 2; i < 3; before = i++) {
        dvec3 edge = dvec3_sub(corners[i], corners[before]);
        double depth =
            dvec3_dot(dvec3_cross(normal, edge), dvec3_sub(vec3_widen(point), corners[i]));
        inside &= depth * fabs(depth) >= -slack * slack * dvec3_dot(edge, edge);
    }
    return inside;
}

static void start_patch(const terrain_pair *job, const face *face, patch *patch) {
    patch_start(patch, &job->pair, face->plane.normal);
    patch->on_face = true;
    patch->tolerance = job->tolerance;
}

/* b's points that are over the face once it has moved by `slide`, which is along the face. */
static void clip_to_face(terrain_pair *job, const face *face, vec3 slide, patch *patch) {
    convex_pair *pair = &job->pair;
    start_patch(job, face, patch);
    pair_place_triangle(pair, &face->triangle, face->index);
    pair->a.position = vec3_negate(slide);
    facet of_a, of_b;
    triangle_facet(&pair->a, face->plane.normal, false, &of_a);
    of_a.offset = face->plane.offset;
    find_facet(&pair->b, vec3_negate(face->plane.normal), face->lowest.index, &of_b);
    patch_clip(patch, &of_a, &of_b);
}

/* Where along the face to look for b: here if it is near already, and where it will come down. */
static uint32_t list_slides(const terrain_pair *job, const face *face, vec3 slides[2]) {
    if (face->separation < -DEEP_OVERLAP * job->pair.b.size)
        return 0; /* b may only reach round the edge */
    uint32_t count = 0;
    if (face->separation <= job->pair.reach.margin)
        slides[count++] = vec3_all(0);
    vec3 travel = job->pair.reach.travel;
    float closing = -vec3_dot(travel, face->plane.normal);
    if (face->separation > 0 && closing > 0)
        slides[count++] = vec3_scale(vec3_add_scaled(travel, face->plane.normal, closing),
                                     minimum(face->separation / closing, 1));
    return count;
}

static void land_on(terrain_pair *job, const face *face, vec3 slide) {
    patch patch;
    start_patch(job, face, &patch);
    patch_touch_plane(&patch, &job->pair.b, face->plane.offset);
    bool whole = true;
    for (uint32_t i = 0; whole && patch.count > 1 && i < patch.count; i++)
        whole = is_over(face, vec3_add(patch.points[i].position, slide), job->tolerance);
    if (!whole) {
        clip_to_face(job, face, slide, &patch);
        if (patch.deepest > face->separation + patch.tolerance)
            patch_add(&patch, face->lowest.point, face->separation + patch.rounding,
                      face->lowest.index);
    }
    if (patch.count)
        keep_patch(job, &job->clusters, &patch);
    add_separating_plane(job, face->plane, whole);
}

bool meet_face_below(terrain_pair *job, const face *face) {
    vec3 slides[2];
    for (uint32_t i = 0, count = list_slides(job, face, slides); i < count; i++) {
        if (is_over(face, vec3_add(face->lowest.point, slides[i]), job->tolerance)) {
            land_on(job, face, slides[i]);
            return true;
        }
    }
    return false;
}

/* The face's normal is a true one only where b comes no lower than what touches the face. Other
 * points are where b may come down next. */
bool meet_face(terrain_pair *job, const face *face) {
    vec3 slides[2];
    uint32_t count = job->pair.b.kind == CORE_POINT ? 0 : list_slides(job, face, slides);
    for (uint32_t i = 0; i < count; i++) {
        patch patch;
        clip_to_face(job, face, slides[i], &patch);
        if (patch.deepest <= face->separation + FACE_SLACK * job->pair.b.size) {
            keep_patch(job, &job->clusters, &patch);
            add_separating_plane(job, face->plane, false);
            return true;
        }
        if (patch.count)
            keep_patch(job, &job->followers, &patch);
    }
    return false;
}

void meet_from_behind(terrain_pair *job, const face *face, float depth) {
    if (depth > job->sunk_depth && depth - job->outer_radius >= job->gap)
        return;
    float distance = (float)dvec3_length(triangle_offset(&face->triangle, vec3_widen(job->centre)));
    note_gap(job, distance - job->outer_radius);
    if (distance > job->sunk_depth || distance > SUNK_REACH * depth + job->tolerance)
        return;
    if (job->burial == BURIAL_UNKNOWN)
        job->burial = terrain_covers(job->terrain, dvec3_offset(job->origin, job->centre),
                                     job->sunk_depth, &job->way_out)
                          ? BURIED
                          : IN_THE_OPEN;
    if (job->burial == IN_THE_OPEN || vec3_dot(job->way_out, face->plane.normal) < FAR_SIDE)
        return;
    patch patch;
    start_patch(job, face, &patch);
    patch_touch_plane(&patch, &job->pair.b, face->plane.offset);
    if (patch.count)
        keep_patch(job, &job->clusters, &patch);
    add_separating_plane(job, face->plane, true);
}
