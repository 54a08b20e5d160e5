/* What one triangle cannot tell about a terrain. These ask the geometry, not the indices, so
 * unwelded vertices and T-junctions make no difference. */
#ifndef PHYSICS_NARROWPHASE_SURROUNDINGS_H
#define PHYSICS_NARROWPHASE_SURROUNDINGS_H

#include "shapes/terrain.h"

/* Whether a ball could touch the surface at `point` along `normal`: false on an edge or vertex
 * where a neighbour stands in the way. `scale` is a length no larger than the triangles there, and
 * `noise` is how far the point may be from the ones that meet at it. */
bool terrain_exposes(const shape *terrain, dvec3 point, vec3 normal, double scale, double noise);

/* Whether `point` is behind the nearest surface within `depth` of it; gives that one's normal. */
bool terrain_covers(const shape *terrain, dvec3 point, float depth, vec3 *normal);

#endif
