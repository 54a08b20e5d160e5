/* Wheels that are ready to drive: sprung, driven and steered, with their keys bound. */
#include "shelf/material.h"
#include "tools/fitting.h"
#include "tools/skid.h"
#include "tools/tool.h"

#include <formats/error.h>
#include <formats/list.h>

enum { RADIUS, PAIR, TOP_SPEED, STEERING };
enum { STEER_AT_FRONT, STEER_ALWAYS, STEER_NEVER, STEER_BY_SKIDDING };

static const cairn_tool_option options[] = {
    [RADIUS] = {"Radius", CAIRN_OPTION_NUMBER, 0.45, 0.02, 10, "m", .help = "Of the wheel"},
    [PAIR] = {"Both sides", CAIRN_OPTION_BOOLEAN, 1, .help = "Adds its twin on the other side"},
    [TOP_SPEED] = {"Speed", CAIRN_OPTION_NUMBER, 8, 0, 100, "m/s",
                   .help = "While W or S is held; 0 makes a wheel that rolls freely"},
    [STEERING] =
        {"Steer", CAIRN_OPTION_CHOICE, CHOICES("At the front", "Yes", "No", "Skid"),
         .help = "With A and D. Skid drives the two sides at different speeds, as a tank does"},
};

/* As shares of the radius: the wheel's width, its gap from the chassis, how far its hub is above
 * the underside, and the grid along the side. */
static const double WIDTH = 0.7, GAP = 0.1, HUB_HEIGHT = 0.2, GRID = 0.25;
/* A wheel's share of the machine's weight, and its own mass as a share of the chassis's. */
static const double LOAD_SHARE = 0.25, MASS_SHARE = 0.04;
static const double ACCELERATION = 5;                        /* m/s² */
static const double STEERING_LOCK = 0.45, STEERING_RATE = 2; /* rad, rad/s */
/* A face is a side if the upward component of its normal is below this. */
static const double SIDE = 0.5;

typedef struct axle {
    cairn_id chassis;
    dvec3 hubs[2], axis, up, forward; /* a positive speed about the axis rolls forward */
    int wheel_count;
    double radius, speed;
    bool steers, skids;
} axle;

/* The axle is aligned with the chassis's box and always at one height, so that a car stands level
 * wherever it is clicked. */
static bool find_axle(const tool_context *context, axle *fit) {
    const surface *under = &context->pointer.under;
    const double *chosen = context->options;
    solid chassis;
    if (!solid_under_pointer(context, &chassis) || solid_is_static(&chassis) ||
        fabs(under->normal.y) > SIDE)
        return false;
    dquat inward = dquat_conjugate(chassis.frame.rotation);
    int across = dvec3_longest_axis(dquat_rotate(inward, under->normal));
    int upright = dvec3_longest_axis(dquat_rotate(inward, DVEC3_UP)),
        lengthwise = 3 - across - upright;
    if (across == upright)
        return false;

    dbox3 box = shape_bounds(&chassis.shape);
    dvec3 middle = dbox3_centre(box), half = dvec3_scale(dbox3_size(box), 0.5);
    dvec3 hub = dvec3_sub(dtransform_local_point(chassis.frame, under->point), middle);
    double radius = chosen[RADIUS],
           sign_of_up = copysign(1, dvec3_at(dquat_rotate(inward, DVEC3_UP), upright));
    *dvec3_element(&hub, lengthwise) =
        snap(dvec3_at(hub, lengthwise), snap_step(context, GRID * radius));
    *dvec3_element(&hub, upright) =
        -sign_of_up * fmax(dvec3_at(half, upright) - HUB_HEIGHT * radius, 0);
    *dvec3_element(&hub, across) =
        copysign(dvec3_at(half, across) + (GAP + WIDTH / 2) * radius, dvec3_at(hub, across));

    *fit = (axle){.chassis = under->part,
                  .axis = fitting_axle(dtransform_axis(chassis.frame, across)),
                  .up = dvec3_scale(dtransform_axis(chassis.frame, upright), sign_of_up),
                  .wheel_count = chosen[PAIR] != 0 ? 2 : 1,
                  .radius = radius,
                  .speed = chosen[TOP_SPEED],
                  .skids = chosen[STEERING] == STEER_BY_SKIDDING && chosen[TOP_SPEED] > 0};
    fit->forward = dvec3_cross(fit->axis, fit->up);
    fit->steers =
        chosen[STEERING] == STEER_ALWAYS ||
        (chosen[STEERING] == STEER_AT_FRONT &&
         dvec3_at(hub, lengthwise) * dvec3_at(dquat_rotate(inward, fit->forward), lengthwise) > 0);
    for (int side = 0; side < 2; side++) {
        fit->hubs[side] = dtransform_point(chassis.frame, dvec3_add(middle, hub));
        *dvec3_element(&hub, across) = -dvec3_at(hub, across);
    }
    return true;
}

/* The machine's mass without the wheels that it has so far, so that every axle gets the same
 * springs. */
static double sprung_mass(const simulation_context *sim, arena *memory, cairn_id chassis) {
    double mass = world_machine_mass(sim, memory, chassis);
    byte_buffer constraints = context_constraints(sim, memory);
    FOR_EACH_IN (cairn_constraint_state, constraint, &constraints) {
        cairn_part_state wheel;
        if (constraint->a == chassis && !strcmp(constraint->type, "suspension") &&
            sim->view->physics->read_part(sim->view->world, constraint->b, &wheel))
            mass -= wheel.mass;
    }
    return mass;
}

static cairn_value make_suspension(arena *memory, const axle *fit, cairn_id wheel, double mass) {
    double load = LOAD_SHARE * mass;
    double torque = fit->skids ? skid_torque(load, fit->radius) : load * ACCELERATION * fit->radius;
    cairn_value joint = RECORD_OF(
        memory, {"name", VALUE_TEXT("axle")}, {"type", VALUE_TEXT("suspension")},
        {"a", VALUE_INTEGER(fit->chassis)}, {"b", VALUE_INTEGER(wheel)},
        {"axis", vector_value(memory, fit->up)}, {"wheel_axis", vector_value(memory, fit->axis)});
    fitting_spring(memory, &joint, load, fit->radius);
    if (fit->speed > 0)
        value_set(
            memory, &joint, "motor",
            RECORD_OF(memory, {"speed", VALUE_INTEGER(0)}, {"max_force", rounded_value(torque)}));
    if (fit->steers)
        value_set(memory, &joint, "steering",
                  RECORD_OF(memory, {"angle", VALUE_INTEGER(0)},
                            {"speed", VALUE_NUMBER(STEERING_RATE)},
                            {"max_force", rounded_value(mass * EARTH_GRAVITY * fit->radius)}));
    return joint;
}

static void add_wheel(draft *plan, const axle *fit, dvec3 hub, double mass,
                      const shelf_material *rubber) {
    arena *memory = plan->memory;
    cairn_value shape =
        RECORD_OF(memory, {"type", VALUE_TEXT("cylinder")}, {"radius", VALUE_NUMBER(fit->radius)},
                  {"length", number_value(WIDTH * fit->radius)});
    cairn_value part =
        RECORD_OF(memory, {"name", VALUE_TEXT("wheel")}, {"shape", shape},
                  {"mass", rounded_value(MASS_SHARE * mass)}, {"friction", VALUE_NUMBER(1.5)});
    value_merge(memory, &part,
                pose_value(memory, (dtransform){hub, dquat_between(DVEC3_UP, fit->axis)}));
    cairn_id wheel = draft_add(plan, ITEM_PART, part);
    item joint = {ITEM_CONSTRAINT,
                  draft_add(plan, ITEM_CONSTRAINT, make_suspension(memory, fit, wheel, mass))};
    cairn_value bindings = EMPTY_LIST;
    if (fit->speed > 0)
        fitting_bind(memory, &bindings, joint, "motor.speed", "w", "s", fit->speed / fit->radius);
    if (fit->steers)
        fitting_bind(memory, &bindings, joint, "steering.angle", "a", "d", STEERING_LOCK);
    if (fit->skids)
        skid_bind(memory, &bindings, joint.id, fit->speed / fit->radius, fit->axis,
                  dvec3_sub(hub, world_part_pose(plan->sim, fit->chassis).position));
    draft_add(plan, ITEM_ENTITY,
              RECORD_OF(memory, {"part", VALUE_INTEGER(wheel)}, {"material", rubber->look},
                        {"bindings", bindings}));
}

static bool plan_wheels(draft *plan, cairn_error *error) {
    const axle *fit = plan->request;
    double mass = sprung_mass(plan->sim, plan->memory, fit->chassis), rise = 0;
    if (!(mass > 0))
        return error_set(error, "the chassis has no mass");
    shelf_material rubber;
    if (!material_load_standard(plan, "rubber", &rubber, error))
        return false;
    for (int side = 0; side < fit->wheel_count; side++)
        rise = fmax(rise, fitting_clearance(plan, fit->chassis, fit->hubs[side], fit->radius));
    fitting_lift(plan, fit->chassis, rise);
    for (int side = 0; side < fit->wheel_count; side++)
        add_wheel(plan, fit, dvec3_add_scaled(fit->hubs[side], DVEC3_UP, rise), mass, &rubber);
    return true;
}

static void point(tool_context *context) {
    axle fit;
    if (pointer_pressed(context) && find_axle(context, &fit))
        document_plan(context->document, &(edit){plan_wheels, "Add wheels", .selects = true,
                                                 .request = &fit, .request_size = sizeof fit});
}

static const char *hint(tool_context *context) {
    axle fit;
    if (!find_axle(context, &fit))
        return "Click the side of a chassis, near each end. Then play, and drive with W, A, S and "
               "D";
    error_set(context->hint, "Click to add %s that %s. The arrow points forward",
              fit.wheel_count == 2 ? "a pair of wheels" : "a wheel",
              fit.skids    ? "will steer by skidding"
              : fit.steers ? "will steer"
                           : "will not steer");
    return context->hint->message;
}

static void draw(tool_context *context, overlay *out) {
    axle fit;
    if (!find_axle(context, &fit))
        return;
    dvec3 half = dvec3_scale(DVEC3(1, WIDTH / 2, 1), fit.radius);
    overlay_pen(out, LINE_PREVIEW, 1.5f);
    for (int side = 0; side < fit.wheel_count; side++)
        overlay_shape(out, (dtransform){fit.hubs[side], dquat_between(DVEC3_UP, fit.axis)},
                      CAIRN_SHAPE_CYLINDER, (dbox3){dvec3_scale(half, -1), half});
    overlay_pen(out, LINE_HOT, 3);
    overlay_arrow(out, fit.hubs[0], dvec3_add_scaled(fit.hubs[0], fit.forward, 2.5 * fit.radius));
}

const tool wheel_tool = {
    {"wheel", "Wheel", "Add sprung wheels that drive and steer", "6", TOOL_OPTIONS(options),
     .icon = "O 8 8 6.5 O 8 8 2 L 8 1.5 8 6 L 2.4 11.2 6.3 9 L 13.6 11.2 9.7 9"},
    .point = point,
    .hint = hint,
    .draw = draw,
};
