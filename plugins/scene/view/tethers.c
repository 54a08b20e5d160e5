/* Ropes, bungees, rods and springs, as instances of a cylinder or a coil. */
#include "meshes.h"
#include "view.h"

#include <formats/array.h>
#include <string.h>

/* A world of more links than this is a net or a cloth, whose curves and coils nobody would see. */
#define MOST_CONSTRAINTS_IN_DETAIL 400
#define SLACK_SEGMENTS 14
#define SHORTEST_DRAWN 1e-5f /* m: below this a link has no direction */

typedef enum tether_form { STRAIGHT, HANGING, COILED } tether_form;

static const struct tether_style {
    const char *type;
    tether_form form;
    builtin_material material;
    float color[4];
} styles[] = {
    {"rope", HANGING, MATERIAL_PLAIN, {0.36f, 0.30f, 0.19f, 1}},
    {"bungee", HANGING, MATERIAL_PLAIN, {0.08f, 0.32f, 0.36f, 1}},
    {"rod", STRAIGHT, MATERIAL_METAL, {0.50f, 0.52f, 0.55f, 1}},
    {"spring", COILED, MATERIAL_METAL, {0.62f, 0.64f, 0.68f, 1}},
};

typedef struct tether {
    const struct tether_style *style;
    double start[3];
    vec3 span;
    float distance, rest_length;
} tether;

/* Anchors are given at the moment of the last step, and their parts are drawn a little earlier. */
static void drawn_anchor(const cairn_view_input *input, cairn_id id, const double at[3],
                         double drawn[3]) {
    const cairn_part_state *part = id && input->previous_count ? find_part(input, id) : NULL;
    memcpy(drawn, at, 3 * sizeof *at);
    if (!part)
        return;
    scaled_pose now = part_pose(part, NULL, 1), shown = drawn_pose(input, part);
    vec3 local = quat_rotate(quat_conjugate(now.rotation),
                             dvec3_between(dvec3_load(now.position), dvec3_load(at)));
    scaled_pose_point(&shown, (double[]){local.x, local.y, local.z}, drawn);
}

/* A mesh that lies along y, laid between two offsets from the tether's start. */
static void add_piece(cairn_view *view, const tether *link, cairn_mesh mesh, vec3 from, vec3 to,
                      vec3 scale) {
    /* The meshes look the same end for end, so the axis is flipped to point upward, and the
     * rotation from +y is never near 180 degrees. */
    vec3 axis = vec3_normalize(to.y >= from.y ? vec3_sub(to, from) : vec3_sub(from, to));
    scaled_pose placed = {.rotation = quat_normalize((quat){axis.z, 0, -axis.x, 1 + axis.y}),
                          .scale = scale};
    for (int i = 0; i < 3; i++)
        placed.position[i] = link->start[i] + (vec3_at(from, i) + vec3_at(to, i)) / 2;
    cairn_render_instance instance = {.mesh = mesh,
                                      .material = view->builtin_materials[link->style->material]};
    scaled_pose_to_instance(&placed, &instance);
    memcpy(instance.color, link->style->color, sizeof instance.color);
    buffer_append(&view->instances, &instance, sizeof instance);
}

/* A parabola, whose arc is as long as the rope to second order in a shallow sag, and which hangs
 * to half the rope's length when its ends meet. */
static float sag_of(const tether *link) {
    float slack = link->rest_length - link->distance;
    return slack > 0 ? sqrtf(3 * link->distance * slack / 8 + slack * slack / 4) : 0;
}

static void add_cord(cairn_view *view, const tether *link, cairn_mesh cylinder, float sag) {
    float across = clamp(0.015f * fmaxf(link->rest_length, link->distance), 0.006f, 0.045f);
    int segments = sag > across ? SLACK_SEGMENTS : 1;
    vec3 from = {0};
    for (int i = 1; i <= segments; i++) {
        float along = (float)i / (float)segments;
        vec3 to = vec3_scale(link->span, along);
        to.y -= 4 * sag * along * (1 - along);
        float length = vec3_distance(from, to);
        if (length > SHORTEST_DRAWN)
            add_piece(view, link, cylinder, from, to, (vec3){across, length, across});
        from = to;
    }
}

static void add_coil(cairn_view *view, const tether *link, const cairn_render_camera *eye) {
    float across = clamp(0.15f * link->rest_length, 0.01f, 0.3f), stretch;
    const asset *coil = coil_mesh(&view->store, link->distance / across, &stretch);
    int level = detail_level(eye, link->start, 4 * across); /* its wire shows facets early */
    add_piece(view, link, coil->handles[level], vec3_all(0), link->span,
              (vec3){across, across * stretch, across});
}

static const struct tether_style *style_of(const cairn_constraint_state *constraint) {
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        if (!strncmp(constraint->type, styles[i].type, sizeof constraint->type))
            return &styles[i];
    return NULL;
}

void add_tethers(cairn_view *view, const cairn_view_input *input, const cairn_render_camera *eye) {
    bool in_detail = input->constraint_count <= MOST_CONSTRAINTS_IN_DETAIL;
    cairn_mesh cylinder = 0;
    FOR_EACH_OF (constraint, input->constraints, input->constraint_count) {
        tether link = {.style = style_of(constraint), .rest_length = constraint->length};
        if (!link.style || constraint->flags & CAIRN_CONSTRAINT_BROKEN)
            continue;
        double end[3];
        drawn_anchor(input, constraint->a, constraint->at_a, link.start);
        drawn_anchor(input, constraint->b, constraint->at_b, end);
        link.span = dvec3_between(dvec3_load(link.start), dvec3_load(end));
        link.distance = vec3_length(link.span);
        if (!cylinder)
            cylinder = builtin_mesh(&view->store, MODEL_CYLINDER)->handles[DETAIL_LEVELS - 1];

        tether_form form = in_detail ? link.style->form : STRAIGHT;
        if (form == COILED && fminf(link.rest_length, link.distance) > SHORTEST_DRAWN)
            add_coil(view, &link, eye);
        else
            add_cord(view, &link, cylinder, form == HANGING ? sag_of(&link) : 0);
    }
}
