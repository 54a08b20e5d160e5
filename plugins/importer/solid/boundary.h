/* Repairs a mesh as people make them into the boundary of a solid: joins its vertices, turns its
 * triangles one way, and closes its small holes. What stays open is a sheet.
 *
 * Throughout this folder the model is centred on the origin, and the unit of length is its longest
 * side. */
#ifndef IMPORTER_SOLID_BOUNDARY_H
#define IMPORTER_SOLID_BOUNDARY_H

#include "decomposition.h"

#include <formats/list.h>

typedef struct facet {
    dvec3 corners[3];
    bool is_sheet; /* it has no inside, but a thickness about it */
} facet;

/* Along its normal, and twice its area long. */
static inline dvec3 facet_cross(const facet *side) {
    return dvec3_cross(dvec3_sub(side->corners[1], side->corners[0]),
                       dvec3_sub(side->corners[2], side->corners[0]));
}

static inline double facet_area(const facet *side) {
    return dvec3_length(facet_cross(side)) / 2;
}

/* Of the tetrahedron that it makes with the origin; negative if it faces the origin. */
static inline double facet_volume(const facet *side) {
    return dvec3_dot(side->corners[0], facet_cross(side)) / 6;
}

/* Appends a facet for each triangle, moved by -`centre` and divided by `size`. Those that are not
 * sheets form closed surfaces, which may cross. False if memory runs out. */
bool boundary_repair(const indexed_mesh *mesh, dvec3 centre, double size, byte_buffer *facets);

#endif
