/* A convex shape against a mesh or heightfield, in the terrain's axes and from b's origin.
 *
 * A triangle is first tried as a face, with its own normal. Most that b meets in no such way lie
 * behind a plane that already separates them from b. The rest are tried as edges and corners, and
 * count only where the whole surface, not just that triangle, has the normal found. Points that are
 * still apart are taken where b's travel brings them together, so that a triangle which b passes by
 * has no say.
 */
#ifndef PHYSICS_NARROWPHASE_TERRAIN_PAIR_H
#define PHYSICS_NARROWPHASE_TERRAIN_PAIR_H

#include "narrowphase/clusters.h"
#include "narrowphase/placing.h"
#include "narrowphase/sieve.h"

/* Of b's size: a gap below this is a touch. */
#define TOUCHING_SHARE 0.01f

enum { MOST_WAITING = 64, MOST_SEPARATING_PLANES = 8 };

/* A triangle, and how b stands to its plane. */
typedef struct face {
    triangle triangle;
    uint32_t index;
    half_space plane;
    float width; /* the triangle's least */
    float separation;
    bool may_touch;     /* if not, it follows: see sieve.h */
    core_vertex lowest; /* b's, along the normal */

    /* See terrain_ranking.c. */
    vec3x4 corners;           /* the last lane repeats the first */
    float bend, gap;          /* the second is INFINITY until it is known */
    vec3 axis;                /* of that gap */
    uint32_t nearest_corners; /* a bit for each that is highest along it */
    bool has_contact;
} face;

/* A plane that b stays in front of. */
typedef struct separating_plane {
    half_space plane;
    bool whole; /* every point of b that can reach it is already known */
} separating_plane;

typedef enum burial { BURIAL_UNKNOWN, IN_THE_OPEN, BURIED } burial;

typedef struct terrain_pair {
    terrain_query query;
    const shape *terrain;
    dvec3 origin; /* b's, in the terrain's frame; the rest is measured from it */
    vec3 centre;  /* b's */
    float outer_radius, sunk_depth, tolerance;
    convex_pair pair;
    sieve sieve;
    float gap; /* no triangle seen so far is nearer */

    vec3 lift;            /* from where b is to where the search has it */
    float hidden_overlap; /* the deepest with a triangle whose way out leads into a neighbour */
    vec3 way_up;          /* a lift that should clear it */
    burial burial;
    vec3 way_out; /* of a buried centre */

    uint32_t waiting_count, plane_count;
    face waiting[MOST_WAITING];
    separating_plane separating_planes[MOST_SEPARATING_PLANES];
    clusters clusters;
    clusters followers; /* points that may only join a manifold that exists without them */
} terrain_pair;

/* Each of these three is true if it has dealt with the face. */

/* For the face that b's lowest point is over, now or when it comes down. */
bool meet_face_below(terrain_pair *job, const face *face);
/* For a face that some other part of b may be over. */
bool meet_face(terrain_pair *job, const face *face);
/* For a triangle that b, as a whole, keeps clear of. If not, gives an axis for meet_edge. */
bool pass_by(terrain_pair *job, const face *face, vec3 *axis);

void meet_edge(terrain_pair *job, face *face, vec3 axis);
/* b's centre is `depth` behind the face, which lifts it out if the nearest surface agrees. */
void meet_from_behind(terrain_pair *job, const face *face, float depth);

/* terrain_ranking.c */

/* Sets the face's gap, if b and the ground are such that it has a closed form. */
void face_rank(const terrain_pair *job, face *face);
/* Whether a waiting neighbour shows that its edges and corners have no contact of their own. */
bool face_is_outranked(const terrain_pair *job, const face *face);

static inline void note_gap(terrain_pair *job, float gap) {
    job->gap = minimum(job->gap, gap);
}

static inline void keep_patch(const terrain_pair *job, clusters *clusters, patch *patch) {
    if (!vec3_is_zero(job->lift))
        patch_shift(patch, -vec3_dot(job->lift, patch->normal));
    clusters_add(clusters, patch);
}

/* The latest takes the last place if there is no other. */
static inline void add_separating_plane(terrain_pair *job, half_space plane, bool whole) {
    for (uint32_t i = 0; i < job->plane_count; i++)
        if (vec3_dot(job->separating_planes[i].plane.normal, plane.normal) > ON_FACE_COSINE &&
            fabsf(job->separating_planes[i].plane.offset - plane.offset) < job->tolerance)
            return;
    job->plane_count += job->plane_count < MOST_SEPARATING_PLANES;
    job->separating_planes[job->plane_count - 1] = (separating_plane){plane, whole};
}

#endif
