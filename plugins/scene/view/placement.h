/* Where parts and entities are at the moment drawn. */
#ifndef SCENE_PLACEMENT_H
#define SCENE_PLACEMENT_H

#include "section/scene.h"

#include <cairn/scene_view.h>
#include <cglm/struct.h>

/* Scale acts along the local axes, before the rotation. */
typedef struct pose {
    double position[3];
    versors rotation;
    vec3s scale;
} pose;

#define POSE_IDENTITY ((pose){.rotation.w = 1, .scale = {{1, 1, 1}}})

static inline vec3s vector_of(const float v[3]) {
    return (vec3s){{v[0], v[1], v[2]}};
}

/* From `from` to `to`: small enough for floats wherever they are. */
static inline vec3s vector_between(const double from[3], const double to[3]) {
    return (vec3s){{(float)(to[0] - from[0]), (float)(to[1] - from[1]), (float)(to[2] - from[2])}};
}

/* `world` may be `local`. */
void pose_point(const pose *frame, const double local[3], double world[3]);
/* A child that is turned within an unevenly scaled parent is scaled along its own axes: an
 * instance cannot be sheared. */
pose pose_within(const pose *parent, const pose *child);
void pose_to_instance(const pose *placed, cairn_render_instance *instance);

/* `before` may be NULL. */
pose part_pose(const cairn_part_state *now, const cairn_part_state *before, double fraction);
/* Moving or static; NULL if it is not there. */
const cairn_part_state *find_part(const cairn_view_input *input, cairn_id id);
pose drawn_pose(const cairn_view_input *input, const cairn_part_state *part);

/* What an entity gets from itself and its ancestors. */
typedef struct lineage {
    pose local;      /* within the part, or else the world */
    bool is_carried; /* it or an ancestor has a part, */
    cairn_id part;   /* which is zero if its name finds none */
    bool visible;
    const material_component *material; /* or NULL */
} lineage;

lineage trace_lineage(const cairn_scene *scene, const entity *subject);

typedef struct placement {
    pose world;
    const cairn_part_state *part; /* that carries it, or NULL */
    bool visible;
} placement;

/* False if the part that carries it is not there. */
bool place_entity(const cairn_view_input *input, const entity *subject, placement *place);

/* An empty scene for an input that has none. */
const cairn_scene *scene_of(const cairn_view_input *input);

#endif
