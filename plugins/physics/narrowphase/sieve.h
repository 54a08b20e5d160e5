/* Spares most of a terrain's triangles the work of a contact, four at a time and in b's own axes.
 *
 * Where two shapes touch, their normals agree. So a triangle can only touch the part of b that is
 * lowest along some normal that the triangle, its edges or its corners have. On smooth ground those
 * normals are all but the same, and that part of b is a corner or an edge, however large b is.
 */
#ifndef PHYSICS_NARROWPHASE_SIEVE_H
#define PHYSICS_NARROWPHASE_SIEVE_H

#include "narrowphase/convex.h"
#include "shapes/terrain.h"

/* In steps. The solver slows what is about to land, so an edge just beyond the step's end must be
 * one that b will meet. */
#define HORIZON 1.5f

/* Places are in b's axes, from the middle of its bounds. Every lane has the same numbers. */
typedef struct sieve {
    core_kind kind;
    vec3x4 axes[3];   /* b's, in the terrain's frame */
    float4 origin[3]; /* the query's */
    float4 half[3];   /* of the core's bounds */
    float4 centre[3]; /* of mass */
    float4 travel[3];
    float4 low[3], high[3]; /* of all that b may touch, or be near */
    float rounding, margin;
    float room, around_centre; /* m: see sieve_start() */
    float slack;               /* m: covers the tolerances of a contact's place */
    float4 gaps;               /* no triangle that was dropped is nearer than the least of these */
} sieve;

/* A bit for each of a block's triangles. */
typedef struct sifted {
    uint32_t touching;  /* it may touch b, or have b's centre just behind it */
    uint32_t following; /* it does not touch, but b may turn onto it within the step */
} sifted;

/* Triangles count within `room` of b's path, and within `around_centre` of its centre. Returns a
 * query that holds them, from b's origin and with no visitor. */
terrain_query sieve_start(sieve *sieve, const convex_pair *pair, const shape *b, float room,
                          float around_centre);
sifted sieve_sift(sieve *sieve, const triangle_block *block);

#endif
