/* Rays against the shapes that a physics plugin shows, for one that answers no queries itself. */
#ifndef EDITOR_VIEWPORT_RAY_CAST_H
#define EDITOR_VIEWPORT_RAY_CAST_H

#include <cairn/physics_queries.h>

/* As cairn_physics_queries.cast_ray, but it tries every part, and knows nothing of layers or reach.
 * A part that the ray starts inside is not seen. */
bool cast_ray_at_shapes(const cairn_physics *physics, cairn_world *world, const cairn_ray *path,
                        const cairn_query_filter *filter, cairn_hit *nearest);

#endif
