/* Questions about where things are. Optional. Threads: as for the world. Cairn's own plugin also
 * lets any number of threads ask at once, and call read_part, while none does anything else. */
#ifndef CAIRN_PHYSICS_QUERIES_H
#define CAIRN_PHYSICS_QUERIES_H

#include "physics.h"

#define CAIRN_PHYSICS_QUERIES "cairn.physics.queries/1"

typedef struct cairn_query_filter {
    uint32_t size;
    bool sensors;              /* see sensor parts too */
    const char *const *layers; /* see only parts on these; none means all */
    size_t layer_count;
    const cairn_id *ignored; /* parts to look through */
    size_t ignored_count;
} cairn_query_filter;

typedef struct cairn_ray {
    double origin[3];
    double direction[3]; /* any length but zero */
    double reach;        /* m; zero means no limit */
} cairn_ray;

/* A point, sphere, capsule, cylinder, box or wedge to ask with. */
typedef struct cairn_query_shape {
    cairn_shape_type type;
    float size[3];
    float radius, length;
    float rotation[4]; /* zero means none */
} cairn_query_shape;

typedef struct cairn_hit {
    cairn_id part;
    double distance; /* zero for a query that starts inside */
    double point[3];
    float normal[3];
} cairn_hit;

/* `filter` may be NULL. A query with a number that is not finite finds nothing. */
typedef struct cairn_physics_queries {
    uint32_t size;
    bool (*cast_ray)(cairn_world *world, const cairn_ray *ray, const cairn_query_filter *filter,
                     cairn_hit *nearest);
    bool (*cast_shape)(cairn_world *world, const cairn_query_shape *shape, const cairn_ray *path,
                       const cairn_query_filter *filter, cairn_hit *first);
    /* Fills at most `capacity` ids, ascending, and returns how many parts overlap. */
    size_t (*overlap)(cairn_world *world, const cairn_query_shape *shape, const double position[3],
                      const cairn_query_filter *filter, cairn_id *parts, size_t capacity);
} cairn_physics_queries;

#endif
