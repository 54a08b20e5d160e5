#include "bearings.h"

#include "meshes.h"

#include <formats/dvector.h>

/* A shaft's diameter is at most these shares of a part's lesser and greater width across it. So a
 * wheel gets a slim axle, and a beam a stout pin. */
#define SHARE_OF_THICKNESS 0.55f
#define SHARE_OF_BREADTH 0.16f

/* In diameters of the shaft: */
#define HEAD_WIDTH 1.5f
#define HEAD_HEIGHT 0.3f
#define LONG_SHAFT 6.0f
#define ARM_WIDTH 0.6f
#define BALL_WIDTH 1.5f
#define SLEEVE_WIDTH 1.7f
#define COIL_WIDTH 1.1f

/* The bounds of one of a joint's parts, from the joint's start. */
typedef struct housing {
    bool exists; /* the world and the ground have none */
    bool moves;
    vec3 centre, size;
    quat rotation;
} housing;

/* Of distances along an axis. */
typedef struct interval {
    float low, high;
} interval;

static housing housing_of(const drawn_joint *joint, cairn_id id) {
    const cairn_part_state *part = id ? find_part(joint->input, id) : NULL;
    const asset *shape = part ? shape_mesh(&joint->view->store, joint->input, part->shape) : NULL;
    if (!shape || shape->shape_type >= CAIRN_SHAPE_PLANE)
        return (housing){0};
    scaled_pose placed = drawn_pose(joint->input, part);
    vec3 low = vec3_load(shape->low), high = vec3_load(shape->high);
    vec3 origin = dvec3_between(dvec3_load(joint->start), dvec3_load(placed.position));
    return (housing){true, !(part->flags & CAIRN_PART_STATIC),
                     vec3_add(origin, quat_rotate(placed.rotation, vec3_lerp(low, high, 0.5f))),
                     shape->shape_type == CAIRN_SHAPE_POINT ? vec3_load(shape->scale)
                                                            : vec3_sub(high, low),
                     placed.rotation};
}

static vec3 in_own_axes(const housing *part, vec3 direction) {
    return quat_unrotate(part->rotation, direction);
}

static interval extent_along(const housing *part, vec3 axis) {
    if (!part->exists)
        return (interval){0, 0};
    float middle = vec3_dot(part->centre, axis);
    float half = vec3_dot(vec3_abs(in_own_axes(part, axis)), part->size) / 2;
    return (interval){middle - half, middle + half};
}

/* The thickest shaft that suits the part. */
static float shaft_for(const housing *part, vec3 axis) {
    if (!part->exists)
        return INFINITY;
    int along = dvec3_longest_axis(vec3_widen(in_own_axes(part, axis)));
    float one = vec3_at(part->size, (along + 1) % 3), other = vec3_at(part->size, (along + 2) % 3);
    return fminf(SHARE_OF_THICKNESS * fminf(one, other), SHARE_OF_BREADTH * fmaxf(one, other));
}

typedef struct bearing {
    housing a, b;
    vec3 axis;
    float across; /* its shaft's diameter */
} bearing;

/* False if neither part gives it a size. */
static bool measure(const drawn_joint *joint, bearing *fit) {
    *fit = (bearing){.a = housing_of(joint, joint->state->a),
                     .b = housing_of(joint, joint->state->b),
                     .axis = vec3_direction(vec3_load(joint->state->axis), (vec3){0, 1, 0})};
    fit->across = fminf(shaft_for(&fit->a, fit->axis), shaft_for(&fit->b, fit->axis));
    return isfinite(fit->across) && fit->across > SHORTEST_DRAWN;
}

static void add_along(const drawn_joint *joint, vec3 through, vec3 axis, interval reach,
                      float across, const paint *usual) {
    joint_add_rod(joint, vec3_add_scaled(through, axis, reach.low),
                  vec3_add_scaled(through, axis, reach.high), across, usual);
}

/* A shaft with a head at each end. */
static void add_bolt(const drawn_joint *joint, vec3 through, vec3 axis, interval reach,
                     float across) {
    paint bright = joint_bright_metal(joint), dark = joint_dark_metal(joint);
    float head = HEAD_HEIGHT * across;
    add_along(joint, through, axis, (interval){reach.low - 1.5f * head, reach.high + 1.5f * head},
              across, &bright);
    add_along(joint, through, axis, (interval){reach.low - head, reach.low}, HEAD_WIDTH * across,
              &dark);
    add_along(joint, through, axis, (interval){reach.high, reach.high + head}, HEAD_WIDTH * across,
              &dark);
}

static bool stands_off(const housing *part, vec3 point, float gap) {
    vec3 local = vec3_abs(in_own_axes(part, vec3_sub(point, part->centre)));
    return part->exists && vec3_largest(vec3_add_scaled(local, part->size, -0.5f)) > gap;
}

/* A part that swings at a distance, as a pendulum's bob does, hangs on an arm. */
static void add_arm(const drawn_joint *joint, const housing *part, vec3 pivot, float across) {
    paint bright = joint_bright_metal(joint);
    if (part->moves && stands_off(part, pivot, across))
        joint_add_rod(joint, pivot, part->centre, ARM_WIDTH * across, &bright);
}

static float length_of(interval range) {
    return range.high - range.low;
}

static interval covering(interval one, interval other) {
    return (interval){fminf(one.low, other.low), fmaxf(one.high, other.high)};
}

/* Through the narrower part, and through the other too unless that is far wider, as a chassis is.
 */
static interval axle_reach(const bearing *fit) {
    interval a = extent_along(&fit->a, fit->axis), b = extent_along(&fit->b, fit->axis);
    if (!fit->a.exists || !fit->b.exists)
        return fit->a.exists ? a : b;
    interval narrow = length_of(a) < length_of(b) ? a : b;
    interval wide = length_of(a) < length_of(b) ? b : a;
    if (length_of(wide) < fmaxf(2 * length_of(narrow), LONG_SHAFT * fit->across))
        return covering(narrow, wide);
    float nearest = clamp((narrow.low + narrow.high) / 2, wide.low, wide.high);
    return covering(narrow, (interval){nearest, nearest});
}

void draw_axle(const drawn_joint *joint) {
    bearing fit;
    if (!measure(joint, &fit))
        return;
    interval reach = axle_reach(&fit);
    add_bolt(joint, vec3_all(0), fit.axis, reach, fit.across);
    const housing *parts[] = {&fit.a, &fit.b};
    for (int end = 0; end < 2; end++) {
        float level = clamp(vec3_dot(parts[end]->centre, fit.axis), reach.low, reach.high);
        add_arm(joint, parts[end], vec3_scale(fit.axis, level), fit.across);
    }
}

void draw_ball(const drawn_joint *joint) {
    bearing fit;
    if (!measure(joint, &fit))
        return;
    paint dark = joint_dark_metal(joint);
    joint_add_piece(joint, builtin_mesh(&joint->view->store, MODEL_SPHERE), vec3_all(0),
                    vec3_all(0), vec3_all(BALL_WIDTH * fit.across), &dark);
    add_arm(joint, &fit.a, vec3_all(0), fit.across);
    add_arm(joint, &fit.b, vec3_all(0), fit.across);
}

/* A rod across the gap between the parts, in a sleeve that stays with a. A part that slides along
 * the side of another leaves no gap, and needs neither. */
void draw_ram(const drawn_joint *joint) {
    bearing fit;
    if (!measure(joint, &fit))
        return;
    float side = vec3_dot(vec3_sub(fit.b.centre, fit.a.centre), fit.axis) < 0 ? -1 : 1;
    vec3 outward = vec3_scale(fit.axis, side);
    interval gap = {extent_along(&fit.a, outward).high, extent_along(&fit.b, outward).low};
    if (!(length_of(gap) > 0))
        return;
    paint bright = joint_bright_metal(joint), dark = joint_dark_metal(joint);
    float gap_at_rest = length_of(gap) - side * (float)joint->state->coordinate;
    float sleeve = fminf(fmaxf(0.7f * gap_at_rest, fit.across), length_of(gap));
    add_along(joint, vec3_all(0), outward, gap, fit.across, &bright);
    add_along(joint, vec3_all(0), outward, (interval){gap.low, gap.low + sleeve},
              SLEEVE_WIDTH * fit.across, &dark);
}

/* A stub axle through the wheel, and a coil that rises from its inner end to the chassis. */
void draw_strut(const drawn_joint *joint) {
    bearing fit;
    if (!measure(joint, &fit) || !fit.b.exists)
        return;
    /* A constraint's state lacks the wheel's axis, so it is taken to be the wheel's thinnest. */
    vec3 size = fit.b.size;
    vec3 thinnest = size.y <= fminf(size.x, size.z) ? (vec3){0, 1, 0}
                    : size.x < size.z               ? (vec3){1, 0, 0}
                                                    : (vec3){0, 0, 1};
    vec3 inward = quat_rotate(fit.b.rotation, thinnest);
    float width = vec3_dot(size, thinnest), radius = vec3_largest(size) / 2;
    float across = shaft_for(&fit.b, inward), offset = 0;
    if (width < 2 * radius) { /* a ball has no sides */
        if (vec3_dot(vec3_sub(fit.a.centre, fit.b.centre), inward) < 0)
            inward = vec3_scale(inward, -1);
        offset = width / 2 + COIL_WIDTH * across / 2;
        add_bolt(joint, joint->span, inward, (interval){-width / 2, offset}, across);
    }
    vec3 up = vec3_scale(fit.axis, fit.a.exists && vec3_dot(fit.a.centre, fit.axis) < 0 ? -1 : 1);
    float top = fit.a.exists ? vec3_dot(fit.a.centre, up) : radius;
    paint bright = joint_bright_metal(joint);
    joint_add_coil(joint, vec3_add_scaled(joint->span, inward, offset),
                   vec3_add_scaled(vec3_scale(up, top), inward, offset), COIL_WIDTH * across,
                   &bright);
}
