/* What the look of every joint is made from: its anchors as they are drawn, and rods and coils. */
#ifndef SCENE_JOINT_PIECES_H
#define SCENE_JOINT_PIECES_H

#include "view.h"

#define SHORTEST_DRAWN 1e-5f /* m: below this a piece has no direction */

typedef struct drawn_joint {
    cairn_view *view;
    const cairn_view_input *input;
    const cairn_render_camera *eye;
    const cairn_constraint_state *state;
    const paint *own_paint; /* which takes the place of every other; or NULL */
    double start[3];        /* its anchor on a. Every offset here is from that, in world axes. */
    vec3 span;              /* to its anchor on b */
} drawn_joint;

/* Fills in `start` and `span`. */
void joint_locate(drawn_joint *joint);

/* A mesh that lies along y, with its middle between two offsets. */
void joint_add_piece(const drawn_joint *joint, const asset *mesh, vec3 from, vec3 to, vec3 scale,
                     const paint *usual);
/* These two add nothing if the offsets coincide. */
void joint_add_rod(const drawn_joint *joint, vec3 from, vec3 to, float across, const paint *usual);
void joint_add_coil(const drawn_joint *joint, vec3 from, vec3 to, float across, const paint *usual);

static inline paint joint_bright_metal(const drawn_joint *joint) {
    return (paint){{0.62f, 0.64f, 0.68f, 1}, joint->view->builtin_materials[MATERIAL_METAL]};
}

static inline paint joint_dark_metal(const drawn_joint *joint) {
    return (paint){{0.16f, 0.17f, 0.19f, 1}, joint->view->builtin_materials[MATERIAL_METAL]};
}

#endif
