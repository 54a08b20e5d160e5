/* Where parts and entities are at the moment drawn. */
#ifndef SCENE_PLACEMENT_H
#define SCENE_PLACEMENT_H

#include "section/scene.h"

#include <cairn/scene_view.h>
#include <formats/vector_drawing.h>

/* Scale acts along the local axes, before the rotation. */
typedef struct scaled_pose {
    double position[3];
    quat rotation;
    vec3 scale;
} scaled_pose;

#define SCALED_POSE_IDENTITY ((scaled_pose){.rotation.w = 1, .scale = {1, 1, 1}})

/* `world` may be `local`. */
void scaled_pose_point(const scaled_pose *frame, const double local[3], double world[3]);
/* A child that is turned within an unevenly scaled parent is scaled along its own axes: an
 * instance cannot be sheared. */
scaled_pose scaled_pose_compose(const scaled_pose *parent, const scaled_pose *child);
void scaled_pose_to_instance(const scaled_pose *placed, cairn_render_instance *instance);

/* `before` may be NULL. */
scaled_pose part_pose(const cairn_part_state *now, const cairn_part_state *before, double fraction);
/* Moving or static; NULL if it is not there. */
const cairn_part_state *find_part(const cairn_view_input *input, cairn_id id);
scaled_pose drawn_pose(const cairn_view_input *input, const cairn_part_state *part);

/* What an entity gets from itself and its ancestors. */
typedef struct lineage {
    scaled_pose local; /* within the part, or else the world */
    bool is_carried;   /* it or an ancestor has a part, */
    cairn_id part;     /* which is zero if its name finds none */
    bool visible;
    bool has_model;   /* the entity of that part has, or for a piece its parent, */
    bool shows_shape; /* and asks for shapes to be drawn instead */
    const material_component *material; /* or NULL */
} lineage;

lineage trace_lineage(const cairn_scene *scene, const entity *subject);

/* Whether the input asks for the entity not to be drawn. */
bool is_omitted(const cairn_view_input *input, cairn_id id);

typedef struct placement {
    scaled_pose world;
    const cairn_part_state *part; /* that carries it, or NULL */
    bool visible;
} placement;

/* False if the part that carries it is not there. */
bool place_entity(const cairn_view_input *input, const entity *subject, placement *place);

/* An empty scene for an input that has none. */
const cairn_scene *scene_of(const cairn_view_input *input);

#endif
