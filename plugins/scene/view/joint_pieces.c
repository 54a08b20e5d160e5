#include "joint_pieces.h"

#include "meshes.h"

#include <string.h>

/* Anchors are given at the moment of the last step, and their parts are drawn a little earlier. */
static void drawn_anchor(const cairn_view_input *input, cairn_id id, const double at[3],
                         double drawn[3]) {
    const cairn_part_state *part = id && input->previous_count ? find_part(input, id) : NULL;
    memcpy(drawn, at, 3 * sizeof *at);
    if (!part)
        return;
    scaled_pose now = part_pose(part, NULL, 1), shown = drawn_pose(input, part);
    vec3 local =
        quat_unrotate(now.rotation, dvec3_between(dvec3_load(now.position), dvec3_load(at)));
    scaled_pose_point(&shown, (double[]){local.x, local.y, local.z}, drawn);
}

void joint_locate(drawn_joint *joint) {
    double end[3];
    drawn_anchor(joint->input, joint->state->a, joint->state->at_a, joint->start);
    drawn_anchor(joint->input, joint->state->b, joint->state->at_b, end);
    joint->span = dvec3_between(dvec3_load(joint->start), dvec3_load(end));
}

static void add_at_level(const drawn_joint *joint, cairn_mesh mesh, vec3 from, vec3 to, vec3 scale,
                         const paint *usual) {
    /* The meshes look the same end for end, so the axis is flipped to point upward, and the
     * rotation from +y is never near 180 degrees. */
    vec3 axis =
        vec3_direction(to.y >= from.y ? vec3_sub(to, from) : vec3_sub(from, to), (vec3){0, 1, 0});
    scaled_pose placed = {.rotation = quat_normalize((quat){axis.z, 0, -axis.x, 1 + axis.y}),
                          .scale = scale};
    for (int i = 0; i < 3; i++)
        placed.position[i] = joint->start[i] + (vec3_at(from, i) + vec3_at(to, i)) / 2;
    const paint *chosen = joint->own_paint ? joint->own_paint : usual;
    cairn_render_instance instance = {.mesh = mesh, .material = chosen->material};
    scaled_pose_to_instance(&placed, &instance);
    memcpy(instance.color, chosen->color, sizeof instance.color);
    if (chosen->color[3] > 0)
        buffer_append(&joint->view->instances, &instance, sizeof instance);
}

void joint_add_piece(const drawn_joint *joint, const asset *mesh, vec3 from, vec3 to, vec3 scale,
                     const paint *usual) {
    add_at_level(joint, mesh->handles[detail_level(joint->eye, joint->start, scale.x)], from, to,
                 scale, usual);
}

void joint_add_rod(const drawn_joint *joint, vec3 from, vec3 to, float across, const paint *usual) {
    float length = vec3_distance(from, to);
    if (length > SHORTEST_DRAWN)
        joint_add_piece(joint, builtin_mesh(&joint->view->store, MODEL_CYLINDER), from, to,
                        (vec3){across, length, across}, usual);
}

void joint_add_coil(const drawn_joint *joint, vec3 from, vec3 to, float across,
                    const paint *usual) {
    float length = vec3_distance(from, to), stretch;
    if (!(length > SHORTEST_DRAWN))
        return;
    const asset *coil = coil_mesh(&joint->view->store, length / across, &stretch);
    int level =
        detail_level(joint->eye, joint->start, 4 * across); /* its wire shows facets early */
    add_at_level(joint, coil->handles[level], from, to, (vec3){across, across * stretch, across},
                 usual);
}
