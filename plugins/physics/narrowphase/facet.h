/* The part of a core that faces a direction: a point, a segment, a polygon or a disc. */
#ifndef PHYSICS_NARROWPHASE_FACET_H
#define PHYSICS_NARROWPHASE_FACET_H

#include "narrowphase/convex.h"

typedef struct facet {
    uint32_t count; /* of corners; a disc has eight on its rim, with the foremost first */
    vec3 normal;    /* outward; zero for a point or a segment */
    float offset;   /* of its plane */
    float radius;   /* of a disc, else zero */
    vec3 centre;    /* of a disc */
    corner_block blocks[MOST_FACE_CORNERS / 4]; /* the vertices include the convex's tag */
} facet;

/* `vertex` is the core's foremost along `direction`. The facet holds it, and the most level edge
 * that leaves it. */
void find_facet(const convex *convex, vec3 direction, uint32_t vertex, facet *facet);
/* Only that edge. */
void find_edge_facet(const convex *convex, vec3 direction, uint32_t vertex, facet *facet);

/* The face of a box at the `sign` end of an axis. */
static inline void box_facet(const convex *box, uint32_t axis, float sign, facet *facet) {
    static const uint8_t following[4] = {1, 2, 0, 1};
    const vec3 axes[3] = {box->axes.x, box->axes.y, box->axes.z};
    const float half[3] = {box->half.x, box->half.y, box->half.z};
    uint32_t u = following[axis], v = following[axis + 1];
    float4 along_u = {1, -1, -1, 1}, along_v = (float4){1, 1, -1, -1} * sign;
    facet->count = 4;
    facet->radius = 0;
    facet->normal = vec3_scale(axes[axis], sign);
    vec3 centre = vec3_add_scaled(box->position, facet->normal, half[axis]);
    facet->offset = vec3_dot(facet->normal, centre);
    facet->blocks[0].points = vec3x4_add_scaled(
        vec3x4_add_scaled(vec3x4_all(centre), vec3x4_all(axes[u]), along_u * half[u]),
        vec3x4_all(axes[v]), along_v * half[v]);
    facet->blocks[0].vertices = ((uint4)(along_u < 0) & 1u << u) +
                                ((uint4)(along_v < 0) & 1u << v) +
                                (((uint32_t)(sign < 0) << axis) + box->tag);
}

/* A triangle, seen from the side that `normal` points to. */
void triangle_facet(const convex *triangle, vec3 normal, bool from_behind, facet *facet);

static inline vec3 facet_corner(const facet *facet, uint32_t corner) {
    return vec3x4_lane(&facet->blocks[corner / 4].points, corner % 4);
}

static inline uint32_t facet_vertex(const facet *facet, uint32_t corner) {
    return facet->blocks[corner / 4].vertices[corner % 4];
}

#endif
