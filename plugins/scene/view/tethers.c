#include "tethers.h"

#include <formats/list.h>
#include <formats/pattern.h>

#define SLACK_SEGMENTS 14

static const material_component hemp = {.color = {0.50f, 0.38f, 0.20f, 1},
                                        .roughness = 0.9f,
                                        .pattern = PATTERN_STRANDS,
                                        .shadow = true};
static const material_component elastic = {.color = {0.08f, 0.38f, 0.42f, 1},
                                           .roughness = 0.6f,
                                           .pattern = PATTERN_STRANDS,
                                           .shadow = true};

static float thickness_of(const drawn_joint *joint) {
    return clamp(0.015f * fmaxf(joint->state->length, vec3_length(joint->span)), 0.006f, 0.045f);
}

/* A parabola, whose arc is as long as the rope to second order in a shallow sag, and which hangs
 * to half the rope's length when its ends meet. */
static float sag_of(const drawn_joint *joint) {
    float distance = vec3_length(joint->span), slack = joint->state->length - distance;
    return slack > 0 ? sqrtf(3 * distance * slack / 8 + slack * slack / 4) : 0;
}

static void draw_cord(const drawn_joint *joint, const material_component *stuff) {
    paint usual = paint_of(&joint->view->store, &joint->view->scene.version, stuff, false);
    float across = thickness_of(joint), sag = sag_of(joint);
    int segments = sag > across ? SLACK_SEGMENTS : 1;
    vec3 from = {0};
    for (int i = 1; i <= segments; i++) {
        float along = (float)i / (float)segments;
        vec3 to = vec3_scale(joint->span, along);
        to.y -= 4 * sag * along * (1 - along);
        joint_add_rod(joint, from, to, across, &usual);
        from = to;
    }
}

void draw_rope(const drawn_joint *joint) {
    draw_cord(joint, &hemp);
}

void draw_bungee(const drawn_joint *joint) {
    draw_cord(joint, &elastic);
}

/* The rope is drawn taut, over a sheave at each fixed point. */
void draw_pulley(const drawn_joint *joint) {
    const float sheave_width = 5, sheave_thickness = 1.6f; /* in thicknesses of the rope */
    const pulleys *known = scene_of(joint->input)->world.pulleys;
    const pulley *fixed =
        known ? find_id(known->items, known->count, sizeof *fixed, joint->state->id) : NULL;
    if (!fixed)
        return;
    const vec3 path[] = {
        vec3_all(0), dvec3_between(dvec3_load(joint->start), dvec3_load(fixed->over[0])),
        dvec3_between(dvec3_load(joint->start), dvec3_load(fixed->over[1])), joint->span};
    paint cord = paint_of(&joint->view->store, &joint->view->scene.version, &hemp, false);
    paint dark = joint_dark_metal(joint);
    float across = thickness_of(joint);
    for (int leg = 0; leg < 3; leg++)
        joint_add_rod(joint, path[leg], path[leg + 1], across, &cord);
    for (int bend = 1; bend < 3; bend++) {
        vec3 axis = vec3_direction(
            vec3_cross(vec3_sub(path[bend], path[bend - 1]), vec3_sub(path[bend + 1], path[bend])),
            (vec3){0, 0, 1});
        vec3 half = vec3_scale(axis, sheave_thickness * across / 2);
        joint_add_rod(joint, vec3_sub(path[bend], half), vec3_add(path[bend], half),
                      sheave_width * across, &dark);
    }
}

void draw_spring(const drawn_joint *joint) {
    paint steel = joint_bright_metal(joint);
    if (joint->state->length > SHORTEST_DRAWN)
        joint_add_coil(joint, vec3_all(0), joint->span,
                       clamp(0.22f * joint->state->length, 0.01f, 0.3f), &steel);
    else
        draw_rod(joint);
}

static void sketch_cord(const drawn_joint *joint, const material_component *stuff) {
    const float shade = 0.7f; /* the mean of the strands that it leaves out */
    const float *color = stuff->color;
    paint plain = {{shade * color[0], shade * color[1], shade * color[2], 1},
                   joint->view->builtin_materials[MATERIAL_PLAIN]};
    joint_add_rod(joint, vec3_all(0), joint->span, thickness_of(joint), &plain);
}

void sketch_rope(const drawn_joint *joint) {
    sketch_cord(joint, &hemp);
}

void sketch_bungee(const drawn_joint *joint) {
    sketch_cord(joint, &elastic);
}

void draw_rod(const drawn_joint *joint) {
    paint steel = joint_bright_metal(joint);
    joint_add_rod(joint, vec3_all(0), joint->span, thickness_of(joint), &steel);
}
