/* Any constraint in two clicks: the part that is to move, and what it is joined to. */
#include "document/carry.h"
#include "tools/fitting.h"
#include "tools/markers.h"

#include <formats/error.h>
#include <formats/list.h>
#include <stdio.h>

enum { TYPE, AXIS, DRIVE };
enum { DRIVE_NONE, DRIVE_STEADY, DRIVE_KEYS };

static const cairn_tool_option options[] = {
    [TYPE] = {"Type", CAIRN_OPTION_CHOICE,
              CHOICES("Hinge", "Slider", "Ball", "Suspension", "Fixed", "Motor", "Piston", "Rod",
                      "Rope", "Spring", "Bungee", "Magnet", "Gear", "No collision"),
              .help = "Fixed, motor and piston move exactly as told, whatever the load"},
    [AXIS] = {"Axis", CAIRN_OPTION_CHOICE, CHOICES("Auto", "X", "Y", "Z"),
              .help = "Auto is a cylinder's axis, the edge clicked, or the face's normal"},
    [DRIVE] = {"Motor", CAIRN_OPTION_CHOICE, CHOICES("None", "Steady", "W and S"),
               .help = "On a hinge, slider or suspension"},
};

/* In the order of the choices. */
static const char *const types[] = {"hinge",  "slider", "ball", "suspension", "fixed",
                                    "motor",  "piston", "rod",  "rope",       "spring",
                                    "bungee", "magnet", "gear", "no_collide"};

/* The distance on screen, in points, within which an anchor snaps to a box's edge or to the middle
 * of a face. */
static const double SNAP_REACH = 10;

typedef struct anchor {
    cairn_id part; /* zero for the world, which a plane counts as */
    dvec3 point, axis;
    bool is_wheel;
    bool can_move;
    bool is_ground; /* a mesh or a heightfield, which what is joined to it must not fall through */
} anchor;

typedef struct link {
    const char *type;
    anchor a, b;
    int drive;
} link;

typedef struct connect_state {
    bool has_first;
    anchor first;
} connect_state;

static const char *chosen_type(const tool_context *context) {
    return types[(size_t)context->options[TYPE]];
}

static bool is_one_of(const char *type, const char *first, const char *second) {
    return !strcmp(type, first) || !strcmp(type, second);
}

/* Anchors */

static void snap_on_box(anchor *end, const solid *part, double reach) {
    dvec3 local = dtransform_local_point(part->frame, end->point);
    int on_limits = 0, free_axis = 0;
    for (int axis = 0; axis < 3; axis++) {
        double half = part->shape.high[axis], nearest = snap(dvec3_at(local, axis), half);
        bool near = fabs(nearest - dvec3_at(local, axis)) <= fmin(reach, half / 4);
        if (near)
            *dvec3_element(&local, axis) = nearest;
        if (near && nearest != 0)
            on_limits++;
        else
            free_axis = axis;
    }
    end->point = dtransform_point(part->frame, local);
    if (on_limits == 2)
        end->axis = dtransform_axis(part->frame, free_axis);
}

/* Over empty sky, the anchor hangs as far from the eye as the first one is. */
static anchor anchor_in_the_air(const tool_context *context) {
    const connect_state *state = context->state;
    anchor end = {.point = state->first.point, .axis = DVEC3_UP};
    ray_meets_plane(context->pointer.sight, state->first.point,
                    dvec3_normalize(dvec3_reject(lens_forward(&context->lens), DVEC3_UP)),
                    &end.point);
    return end;
}

static anchor anchor_under_pointer(const tool_context *context) {
    const surface *under = &context->pointer.under;
    const connect_state *state = context->state;
    const char *type = chosen_type(context);
    bool snaps = snap_step(context, 1) > 0;
    solid part;
    /* A click above the first anchor means a point in the air, even if distant ground lies behind
     * it. */
    if (!solid_under_pointer(context, &part) ||
        (state->has_first && part.shape.type == CAIRN_SHAPE_PLANE && constraint_spans(type) &&
         anchor_in_the_air(context).point.y > state->first.point.y))
        return anchor_in_the_air(context);

    anchor end = {part.shape.type == CAIRN_SHAPE_PLANE ? 0 : under->part, under->point,
                  under->normal, .can_move = !solid_is_static(&part),
                  .is_ground = shape_is_ground(part.shape.type)};
    if (snaps && part.shape.type == CAIRN_SHAPE_BOX)
        snap_on_box(&end, &part, SNAP_REACH * lens_point_size(&context->lens, end.point));
    if (snaps && !constraint_spans(type) && part.shape.type == CAIRN_SHAPE_CYLINDER)
        end = (anchor){end.part, part.frame.position, dtransform_axis(part.frame, 1),
                       true,     end.can_move,        false};
    if (context->options[AXIS] != 0)
        end.axis = dvec3_axis((int)context->options[AXIS] - 1);
    if (!is_one_of(type, "slider", "piston"))
        end.axis = fitting_axle(end.axis);
    return end;
}

/* The first part clicked is the one that moves, unless the first click was on something static or
 * only the second was on a wheel. */
static link link_between(const tool_context *context, anchor first, anchor second) {
    bool swapped = !first.can_move || (second.can_move && second.is_wheel && !first.is_wheel);
    return (link){chosen_type(context), swapped ? first : second, swapped ? second : first,
                  (int)context->options[DRIVE]};
}

/* Defaults */

static double part_radius(const simulation_context *sim, cairn_id id) {
    static const double PARTICLE_RADIUS = 0.1; /* m */
    solid part;
    if (!world_solid(sim, id, &part) || part.shape.type == CAIRN_SHAPE_POINT)
        return PARTICLE_RADIUS;
    dvec3 size = dbox3_size(shape_bounds(&part.shape));
    return part.shape.type == CAIRN_SHAPE_CYLINDER ? part.shape.radius
                                                   : dvec3_at(size, dvec3_longest_axis(size)) / 2;
}

static void describe_span(arena *memory, cairn_value *joint, const link *wanted, double mass) {
    /* A new spring stretches by this share of its length under the part's weight, and has this
     * damping ratio. */
    static const double STRETCH = 0.15, DAMPING_RATIO = 0.1, SHORTEST = 0.1;
    double length = fmax(dvec3_distance(wanted->a.point, wanted->b.point), SHORTEST);
    double weight = mass * EARTH_GRAVITY, stiffness = weight / (STRETCH * length);
    value_set(memory, joint, "at_a", vector_value(memory, wanted->a.point));
    value_set(memory, joint, "at_b", vector_value(memory, wanted->b.point));
    if (is_one_of(wanted->type, "spring", "bungee")) {
        value_set(memory, joint, "stiffness", rounded_value(stiffness));
        value_set(memory, joint, "damping",
                  rounded_value(2 * DAMPING_RATIO * sqrt(stiffness * mass)));
    }
    if (!strcmp(wanted->type, "magnet"))
        value_set(memory, joint, "strength", rounded_value(weight * length * length));
}

/* Gives the speed that a motor on it should have, or zero if it takes none. */
static double describe_joint(arena *memory, cairn_value *joint, const link *wanted, double mass,
                             double radius) {
    static const double WHEEL_SPEED = 5, SLIDING_SPEED = 0.5, TURNING_SPEED = 2, PERIOD = 3;
    const char *type = wanted->type;
    bool sprung = !strcmp(type, "suspension"), slides = !strcmp(type, "slider");
    value_set(memory, joint, "at", vector_value(memory, wanted->b.point));
    value_set(memory, joint, "axis", vector_value(memory, sprung ? DVEC3_UP : wanted->b.axis));
    if (sprung) {
        value_set(memory, joint, "wheel_axis", vector_value(memory, wanted->b.axis));
        fitting_spring(memory, joint, mass / 4, radius);
    }
    if (slides)
        value_set(memory, joint, "limits",
                  LIST_OF(memory, rounded_value(-2 * radius), rounded_value(2 * radius)));
    if (!strcmp(type, "motor"))
        value_set(memory, joint, "speed", VALUE_NUMBER(TURNING_SPEED));
    if (!strcmp(type, "piston")) {
        value_set(memory, joint, "amplitude", rounded_value(radius));
        value_set(memory, joint, "period", VALUE_NUMBER(PERIOD));
    }
    if (wanted->drive == DRIVE_NONE || !(sprung || slides || !strcmp(type, "hinge")))
        return 0;

    double speed = slides               ? SLIDING_SPEED
                   : wanted->b.is_wheel ? WHEEL_SPEED / radius
                                        : TURNING_SPEED;
    double strength = mass * EARTH_GRAVITY *
                      (slides               ? 2
                       : wanted->b.is_wheel ? radius / 8
                                            : 4 * radius);
    value_set(memory, joint, "motor",
              RECORD_OF(memory, {"speed", rounded_value(wanted->drive == DRIVE_STEADY ? speed : 0)},
                        {"max_force", rounded_value(strength)}));
    return speed;
}

/* The hinge or slider that a part moves on, or NULL. */
static const cairn_constraint_state *bearing_of(draft *plan, cairn_id part) {
    byte_buffer constraints = context_constraints(plan->sim, plan->memory);
    FOR_EACH_IN (cairn_constraint_state, constraint, &constraints)
        if (constraint->b == part && is_one_of(constraint->type, "hinge", "slider"))
            return constraint;
    return NULL;
}

/* Chooses the ratio at which the rims move at one speed, as for meshing gears or a rack and
 * pinion. */
static bool plan_gear(draft *plan, const link *wanted, cairn_error *error) {
    const cairn_constraint_state *a = bearing_of(plan, wanted->a.part);
    const cairn_constraint_state *b = bearing_of(plan, wanted->b.part);
    if (!a || !b)
        return error_set(error, "a gear joins two parts that are on hinges or sliders already");
    double lever_a = strcmp(a->type, "hinge") ? 1 : part_radius(plan->sim, a->b);
    double lever_b = strcmp(b->type, "hinge") ? 1 : part_radius(plan->sim, b->b);
    double sign = dvec3_dot(dvec3_load_floats(a->axis), dvec3_load_floats(b->axis));
    draft_add(plan, ITEM_CONSTRAINT,
              RECORD_OF(plan->memory, {"name", VALUE_TEXT("gear")}, {"type", VALUE_TEXT("gear")},
                        {"a", VALUE_INTEGER(a->id)}, {"b", VALUE_INTEGER(b->id)},
                        {"ratio", number_value((sign < 0 ? 1 : -1) * lever_a / lever_b)}));
    return true;
}

static bool plan_link(draft *plan, cairn_error *error) {
    const link *wanted = plan->request;
    const simulation_context *sim = plan->sim;
    if (!strcmp(wanted->type, "gear"))
        return plan_gear(plan, wanted, error);
    if (!wanted->a.can_move && !strcmp(wanted->type, "no_collide"))
        return error_set(error, "pick two parts that move; layers keep a part from static ones");

    cairn_value joint =
        RECORD_OF(plan->memory, {"name", VALUE_TEXT(wanted->type)},
                  {"type", VALUE_TEXT(wanted->type)}, {"b", VALUE_INTEGER(wanted->b.part)});
    double mass = world_machine_mass(sim, plan->memory, wanted->b.part), speed = 0;
    if (wanted->a.part)
        value_set(plan->memory, &joint, "a", VALUE_INTEGER(wanted->a.part));
    if (wanted->a.is_ground && constraint_frame_count(wanted->type) == 2)
        value_set(plan->memory, &joint, "collide", VALUE_BOOLEAN(true));
    if (wanted->a.can_move && wanted->b.is_wheel)
        mass = fmax(mass, world_machine_mass(sim, plan->memory, wanted->a.part));
    if (constraint_spans(wanted->type))
        describe_span(plan->memory, &joint, wanted, mass);
    else if (strcmp(wanted->type, "no_collide") != 0)
        speed =
            describe_joint(plan->memory, &joint, wanted, mass, part_radius(sim, wanted->b.part));

    item added = {ITEM_CONSTRAINT, draft_add(plan, ITEM_CONSTRAINT, joint)};
    if (speed != 0 && wanted->drive == DRIVE_KEYS) {
        cairn_value bindings = EMPTY_LIST;
        fitting_bind(plan->memory, &bindings, added, "motor.speed", "w", "s", speed);
        fitting_add_bindings(plan, wanted->b.part, bindings);
    }
    return true;
}

/* The tool */

static void point(tool_context *context) {
    connect_state *state = context->state;
    if (!pointer_pressed(context))
        return;
    anchor end = anchor_under_pointer(context);
    if (!state->has_first || end.part == state->first.part ||
        !(end.can_move || state->first.can_move)) {
        *state = (connect_state){context->pointer.under.part != 0, end};
        return;
    }
    link wanted = link_between(context, state->first, end);
    state->has_first = false;
    document_plan(context->document, &(edit){plan_link, "Connect", .selects = true,
                                             .request = &wanted, .request_size = sizeof wanted});
}

static const char *hint(tool_context *context) {
    const connect_state *state = context->state;
    const char *type = chosen_type(context);
    if (is_one_of(type, "gear", "no_collide"))
        return state->has_first ? "Click the other part. Esc cancels"
               : *type == 'g'   ? "Click a part that is on a hinge or a slider"
                                : "Click one of the two parts";
    if (!state->has_first)
        error_set(context->hint,
                  "Click the part that is to move, where the %s goes. Ctrl places freely", type);
    else if (!state->first.can_move)
        error_set(context->hint, "Click the part that is to move. Esc cancels");
    else if (constraint_spans(type))
        error_set(context->hint, "Click where the %s ends: on a part, or in the air. Esc cancels",
                  type);
    else
        error_set(context->hint,
                  "Click the part to join it to, or the ground for the world. Esc cancels");
    return context->hint->message;
}

static void draw(tool_context *context, overlay *out) {
    const connect_state *state = context->state;
    if (!state->has_first && !context->pointer.under.part)
        return;
    anchor end = anchor_under_pointer(context);
    link wanted = link_between(context, state->has_first ? state->first : end, end);
    bool spans = constraint_spans(wanted.type) || is_one_of(wanted.type, "gear", "no_collide");
    cairn_constraint_state preview = {0};
    snprintf(preview.type, sizeof preview.type, "%s",
             strcmp(wanted.type, "suspension") ? wanted.type : "hinge");
    for (int axis = 0; axis < 3; axis++) {
        preview.at_a[axis] = dvec3_at((spans ? wanted.a : wanted.b).point, axis);
        preview.at_b[axis] = dvec3_at(wanted.b.point, axis);
        preview.axis[axis] = (float)dvec3_at(wanted.b.axis, axis);
    }
    overlay_pen(out, state->has_first ? LINE_HOT : LINE_PREVIEW, 2);
    overlay_dot(out, wanted.b.point, 4);
    if (wanted.b.can_move)
        draw_constraint(out, context->snapshot, &preview, NULL);
    overlay_pen(out, LINE_PREVIEW, 1);
    if (state->has_first && !spans && context->pointer.under.part)
        overlay_line(out, wanted.b.point, wanted.a.point);
}

static bool cancel(tool_context *context) {
    return ((const connect_state *)context->state)->has_first;
}

const tool connect_tool = {
    {"connect", "Connect", "Join two parts, or a part and the world", "7", TOOL_OPTIONS(options),
     .icon = "constraint", .menu = "Add/Constraint"},
    sizeof(connect_state),
    point,
    hint,
    draw,
    .cancel = cancel,
};
