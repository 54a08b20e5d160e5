/* Contacts with a triangle's edges and corners. */
#include "narrowphase/nearest.h"
#include "narrowphase/surroundings.h"
#include "narrowphase/terrain_pair.h"

/* Of a hidden overlap: how far to lift b to be clear of it. */
#define LIFT 3
/* Right beside a vertex, neighbours can all hide each other; a lifted search looks this much
 * closer. */
#define CLOSER_LOOK 0.05f
/* A normal whose cosine with a face's is below this pushes from its back. */
#define FROM_BEHIND (-0.1f)

enum { MOST_ADVANCES = 6 };

bool pass_by(terrain_pair *job, const face *face, vec3 *axis) {
    vec3 offset = dvec3_narrow(triangle_offset(&face->triangle, vec3_widen(job->centre)));
    *axis = vec3_direction(vec3_negate(offset), face->plane.normal);
    half_space plane = {*axis, (float)triangle_highest(&face->triangle, vec3_widen(*axis))};
    float gap = convex_lowest(&job->pair.b, *axis) - plane.offset;
    if (gap <= reach_along(job->pair.reach, *axis)) {
        if (gap < face->separation)
            *axis = face->plane.normal;
        return false;
    }
    note_gap(job, gap);
    add_separating_plane(job, plane, true);
    return true;
}

/* Advances b until it touches the triangle or is seen to pass it. False if it stays out of reach.
 */
static bool approach(terrain_pair *job, float *time, separation *found) {
    convex_pair *pair = &job->pair;
    vec3 travel = pair->reach.travel;
    float touch = TOUCHING_SHARE * pair->size;
    bool in_reach;
    *time = 0;
    for (int step = 1;; step++) {
        simplex simplex;
        simplex.count = 0;
        in_reach = find_separation(pair, found->normal, true, &simplex, found);
        float gap = found->distance - pair->b.rounding, closing = -vec3_dot(travel, found->normal);
        if (step == 1)
            note_gap(job, gap - pair->noise);
        else
            in_reach &= closing > 0;
        if (!in_reach || gap <= touch || gap >= closing * (HORIZON - *time) ||
            step == MOST_ADVANCES)
            break;
        *time += (gap - touch / 2) / closing;
        pair->a.position = vec3_scale(travel, -*time);
        pair->reach.travel = vec3_scale(travel, maximum(1 - *time, 0));
    }
    pair->reach.travel = travel;
    return in_reach;
}

static bool is_exposed(const terrain_pair *job, const face *face, const separation *found) {
    if (vec3_dot(found->normal, face->plane.normal) < FROM_BEHIND)
        return false;
    const convex_pair *pair = &job->pair;
    dvec3 point = vec3_widen(
        vec3_sub(vec3_sub_scaled(found->on_b, found->normal, found->distance), pair->a.position));
    point = dvec3_add(point, triangle_offset(&face->triangle, point));
    float scale = minimum(pair->size, face->width) * (vec3_is_zero(job->lift) ? 1 : CLOSER_LOOK);
    return terrain_exposes(job->terrain, dvec3_add(job->origin, point), found->normal, scale,
                           pair->noise);
}

void meet_edge(terrain_pair *job, face *face, vec3 axis) {
    convex_pair *pair = &job->pair;
    pair_place_triangle(pair, &face->triangle, face->index);
    float time;
    separation found = {.normal = axis};
    if (!approach(job, &time, &found))
        return;
    if (pair->b.kind == CORE_CYLINDER)
        find_exact_axis(pair, found.normal, &found);

    float overlap = pair->b.rounding - found.distance;
    if (is_exposed(job, face, &found)) {
        patch patch;
        patch_from_separation(&patch, pair, &found);
        patch_shift(&patch, -time * vec3_dot(pair->reach.travel, found.normal));
        keep_patch(job, &job->clusters, &patch);
        face->has_contact = time == 0;
        float top = (float)triangle_highest(&face->triangle, vec3_widen(found.normal));
        if (pair->b.kind == CORE_POINT)
            add_separating_plane(job, (half_space){found.normal, top}, true);
    } else if (time == 0 && overlap > job->hidden_overlap) {
        job->hidden_overlap = overlap;
        job->way_up =
            vec3_scale(face->plane.normal, minimum(LIFT * overlap, overlap - face->separation));
    }
}
