/* Closest points. Optional. Threads: any number at once, while none changes the world. */
#ifndef CAIRN_PHYSICS_CLOSEST_H
#define CAIRN_PHYSICS_CLOSEST_H

#include "physics_queries.h"

#define CAIRN_PHYSICS_CLOSEST "cairn.physics.closest/1"

typedef struct cairn_closest {
    cairn_id part;
    /* m. Negative in overlap: then it is how far along the normal the two have to be parted. A mesh
     * or a heightfield is only a surface, so that is from one of its triangles. */
    double distance;
    double on_part[3], on_other[3];
    float normal[3]; /* from the part to the other */
} cairn_closest;

typedef struct cairn_physics_closest {
    uint32_t size;

    /* The part that is nearest to a shape, or to a point if `shape` is NULL. `reach` is in m, and
     * zero means no limit. False if there is none so near. */
    bool (*nearest)(cairn_world *world, const cairn_query_shape *shape, const double position[3],
                    double reach, const cairn_query_filter *filter, cairn_closest *closest);
    /* False for a stale id, and if neither part is convex. */
    bool (*between)(cairn_world *world, cairn_id part, cairn_id other, cairn_closest *closest);
} cairn_physics_closest;

#endif
