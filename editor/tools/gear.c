/* Spur gears on axles. One that is put beside another meshes with it, and one that is put on
 * another's hub shares its shaft.
 *
 * A gear collides as its pitch cylinder, its teeth are only drawn, and a gear constraint carries
 * the load. So a train never skips a tooth, and costs one row a mesh. */
#include "shelf/material.h"
#include "tools/fitting.h"
#include "tools/part_meshes.h"
#include "tools/tool.h"

#include <formats/error.h>
#include <formats/list.h>

enum { DRIVE, TEETH, MODULE };
enum { DRIVE_NONE, DRIVE_STEADY, DRIVE_KEYS };

static const cairn_tool_option options[] = {
    [DRIVE] = {"Drive", CAIRN_OPTION_CHOICE, CHOICES("Free", "With a motor", "On W and S"),
               .help = "Of a gear that starts a train; the gears added to it are driven by it"},
    [TEETH] = {"Teeth", CAIRN_OPTION_NUMBER, 16, GEAR_FEWEST_TEETH, GEAR_MOST_TEETH,
               .help = "More make a larger gear, which turns more slowly"},
    [MODULE] = {"Module", CAIRN_OPTION_NUMBER, 0.06, 0.002, 2, "m",
                .help = "The diameter over the count of teeth. A gear that meshes has its mate's"},
};

/* In modules: a gear's thickness, and its gap from what it is mounted on. */
static const double THICKNESS = 2.5, GAP = 0.5;
/* A click within this share of a gear's radius is on its hub. */
static const double HUB = 0.5;
static const double GRID = 0.25, BEARING_STEP = PI / 12; /* m, rad */
/* A motor's speed in rad/s, and its torque over that of the gear's weight on its rim. */
static const double MOTOR_SPEED = 2, MOTOR_STRENGTH = 20;

typedef enum gear_role { GEAR_ALONE, GEAR_MESHED, GEAR_STACKED } gear_role;

typedef struct gear {
    dtransform frame; /* y is its axis, and a tooth is centred on x */
    int teeth;
    double module, thickness; /* m */
    cairn_id part, hinge;     /* zero until it is made */
    cairn_id host;            /* that its axle is on; zero for the world */
    dvec3 axis;               /* of its hinge, which may be opposite to y */
} gear;

typedef struct fit {
    gear added, mate;
    gear_role role;
    int drive;
} fit;

static double pitch_radius(const gear *wheel) {
    return wheel->module * wheel->teeth / 2;
}

/* Finding a mate */

static int count_teeth(const tool_context *context, cairn_id part) {
    const catalog_entry *entry = snapshot_entry(context->snapshot, (item){ITEM_PART, part});
    cairn_id entity = context->document->tables.scenes->find_by_part(context->snapshot->scene, part,
                                                                     entry ? entry->name : NULL);
    const cairn_value *look = entity ? document_inspect_entity(context->document, entity) : NULL;
    return part_mesh_teeth(text_of(value_get(look, "model"), "mesh"));
}

/* From a gear's centre to where the pointer is over its plane. False if it is not. */
static bool find_reach(const tool_context *context, dtransform frame, cairn_id part, dvec3 *reach) {
    dvec3 axis = dtransform_axis(frame, 1), point = context->pointer.under.point;
    if (context->pointer.under.part != part &&
        !ray_meets_plane(context->pointer.sight, frame.position, axis, &point))
        return false;
    *reach = dvec3_reject(dvec3_sub(point, frame.position), axis);
    return true;
}

/* The gear under the pointer; or else, of those that a new gear there would touch, the nearest. */
static bool find_mate(const tool_context *context, int teeth, gear *mate, dvec3 *reach) {
    const snapshot *moment = context->snapshot;
    double best = INFINITY;
    FOR_EACH_OF (hinge, moment->constraints, moment->constraint_count) {
        solid disc;
        dvec3 toward;
        if (strcmp(hinge->type, "hinge") != 0 || !snapshot_solid(moment, hinge->b, &disc) ||
            disc.shape.type != CAIRN_SHAPE_CYLINDER ||
            !find_reach(context, disc.frame, hinge->b, &toward))
            continue;
        double radius = disc.shape.radius;
        double beyond_rim =
            context->pointer.under.part == hinge->b ? -INFINITY : dvec3_length(toward) - radius;
        /* Reading an entity is slow, so the reach of the coarsest gear is tried first. */
        if (beyond_rim >= best || beyond_rim > 2 * radius * teeth / GEAR_FEWEST_TEETH)
            continue;
        int own_teeth = count_teeth(context, hinge->b);
        if (!own_teeth || beyond_rim > 2 * radius * teeth / own_teeth)
            continue;
        best = beyond_rim;
        *reach = toward;
        *mate = (gear){
            disc.frame, own_teeth, 2 * radius / own_teeth,        disc.shape.length, hinge->b,
            hinge->id,  hinge->a,  dvec3_load_floats(hinge->axis)};
    }
    return best < INFINITY;
}

/* Placing */

/* About a frame's y, from its x. */
static double angle_in(dtransform frame, dvec3 direction) {
    dvec3 local = dquat_unrotate(frame.rotation, direction);
    return cairn_atan2(-local.z, local.x);
}

/* The pitch circles touch. Where they do, the two gears' phases, counted in teeth, add up to a
 * half: a tooth of one faces a gap of the other. */
static void mesh_with_mate(const tool_context *context, fit *found, dvec3 reach) {
    const gear *mate = &found->mate;
    gear *added = &found->added;
    dvec3 axis = dtransform_axis(mate->frame, 1);
    dtransform level = {.rotation = dquat_between(DVEC3_UP, axis)};
    double bearing = snap(angle_in(level, reach), snap_step(context, BEARING_STEP));
    dvec3 toward = dquat_rotate(dquat_about(axis, bearing), dtransform_axis(level, 0));
    double contact = angle_in(mate->frame, toward), phase = contact * mate->teeth / (2 * PI);
    double turn = contact + PI - (0.5 - phase) * 2 * PI / added->teeth;
    added->frame = (dtransform){
        dvec3_add_scaled(mate->frame.position, toward, pitch_radius(mate) + pitch_radius(added)),
        dquat_multiply(mate->frame.rotation, dquat_about(DVEC3_UP, turn))};
}

static void stack_on_mate(const tool_context *context, fit *found) {
    dvec3 axis = dtransform_axis(found->mate.frame, 1);
    double rise = found->mate.thickness + GAP * found->mate.module;
    found->added.frame.position =
        dvec3_add_scaled(found->mate.frame.position, axis,
                         dvec3_dot(context->pointer.sight.direction, axis) < 0 ? rise : -rise);
}

static bool mount_on_surface(const tool_context *context, gear *added) {
    const surface *under = &context->pointer.under;
    double grid = snap_step(context, GRID);
    solid host;
    if (!solid_under_pointer(context, &host))
        return false;
    dvec3 local = dtransform_local_point(host.frame, under->point);
    dvec3 snapped = dtransform_point(
        host.frame, DVEC3(snap(local.x, grid), snap(local.y, grid), snap(local.z, grid)));
    dvec3 foot =
        dvec3_add(under->point, dvec3_reject(dvec3_sub(snapped, under->point), under->normal));
    added->module = context->options[MODULE];
    added->thickness = THICKNESS * added->module;
    added->host = host.shape.type == CAIRN_SHAPE_PLANE ? 0 : under->part;
    added->axis = under->normal;
    added->frame = (dtransform){
        dvec3_add_scaled(foot, under->normal, added->thickness / 2 + GAP * added->module),
        dquat_between(DVEC3_UP, under->normal)};
    return true;
}

static bool find_fit(const tool_context *context, fit *found) {
    int teeth = (int)lround(context->options[TEETH]);
    dvec3 reach = DVEC3_ZERO;
    *found = (fit){.added.teeth = teeth};
    if (context->pointer.action == CAIRN_POINTER_LEAVE)
        return false;
    if (!find_mate(context, teeth, &found->mate, &reach)) {
        found->drive = (int)context->options[DRIVE];
        return mount_on_surface(context, &found->added);
    }
    found->added = found->mate;
    found->added.teeth = teeth;
    found->role =
        dvec3_length(reach) < HUB * pitch_radius(&found->mate) ? GEAR_STACKED : GEAR_MESHED;
    if (found->role == GEAR_STACKED)
        stack_on_mate(context, found);
    else
        mesh_with_mate(context, found, reach);
    return true;
}

/* The edit */

static cairn_id add_disc(draft *plan, const gear *added, double density) {
    arena *memory = plan->memory;
    cairn_value shape = RECORD_OF(memory, {"type", VALUE_TEXT("cylinder")},
                                  {"radius", number_value(pitch_radius(added))},
                                  {"length", number_value(added->thickness)});
    cairn_value part = RECORD_OF(memory, {"name", VALUE_TEXT("gear")}, {"shape", shape},
                                 {"density", VALUE_NUMBER(density)});
    value_merge(memory, &part, pose_value(memory, added->frame));
    return draft_add(plan, ITEM_PART, part);
}

static cairn_id add_hinge(draft *plan, const gear *added, int drive, double density) {
    arena *memory = plan->memory;
    double radius = pitch_radius(added), mass = density * PI * radius * radius * added->thickness;
    cairn_value hinge =
        RECORD_OF(memory, {"name", VALUE_TEXT("gear axle")}, {"type", VALUE_TEXT("hinge")},
                  {"b", VALUE_INTEGER(added->part)}, {"axis", vector_value(memory, added->axis)});
    if (added->host)
        value_set(memory, &hinge, "a", VALUE_INTEGER(added->host));
    if (drive != DRIVE_NONE)
        value_set(memory, &hinge, "motor",
                  RECORD_OF(memory,
                            {"speed", VALUE_NUMBER(drive == DRIVE_STEADY ? MOTOR_SPEED : 0)},
                            {"max_force",
                             rounded_value(MOTOR_STRENGTH * mass * EARTH_GRAVITY * radius)}));
    return draft_add(plan, ITEM_CONSTRAINT, hinge);
}

static void join_to_mate(draft *plan, const gear *added, const gear *mate, gear_role role) {
    double ratio = role == GEAR_STACKED ? 1 : -(double)mate->teeth / added->teeth;
    draft_add(plan, ITEM_CONSTRAINT,
              RECORD_OF(plan->memory, {"name", VALUE_TEXT(role == GEAR_STACKED ? "shaft" : "mesh")},
                        {"type", VALUE_TEXT("gear")}, {"a", VALUE_INTEGER(mate->hinge)},
                        {"b", VALUE_INTEGER(added->hinge)}, {"ratio", VALUE_NUMBER(ratio)}));
    if (role == GEAR_MESHED)
        draft_add(plan, ITEM_CONSTRAINT,
                  RECORD_OF(plan->memory, {"type", VALUE_TEXT("no_collide")},
                            {"a", VALUE_INTEGER(mate->part)}, {"b", VALUE_INTEGER(added->part)}));
}

static void add_look(draft *plan, const gear *added, int drive, cairn_value material) {
    arena *memory = plan->memory;
    double radius = pitch_radius(added);
    cairn_value look = fitting_model(memory, part_mesh_gear(plan, added->teeth),
                                     DVEC3(radius, added->thickness, radius));
    cairn_value bindings = EMPTY_LIST;
    if (drive == DRIVE_KEYS)
        fitting_bind(memory, &bindings, (item){ITEM_CONSTRAINT, added->hinge}, "motor.speed", "w",
                     "s", MOTOR_SPEED);
    value_merge(memory, &look,
                RECORD_OF(memory, {"part", VALUE_INTEGER(added->part)}, {"bindings", bindings},
                          {"material", material}));
    draft_add(plan, ITEM_ENTITY, look);
}

static bool plan_gear(draft *plan, cairn_error *error) {
    const fit *wanted = plan->request;
    gear added = wanted->added;
    shelf_material brass;
    if (!material_load_standard(plan, "brass", &brass, error))
        return false;
    double depth = pitch_radius(&added) * dvec3_length(dvec3_reject(DVEC3_UP, added.axis));
    double rise =
        fitting_clearance(plan, added.host, added.frame.position, depth + 2 * added.module);
    fitting_lift(plan, added.host, rise);
    added.frame.position.y += rise;
    added.part = add_disc(plan, &added, material_density(&brass));
    added.hinge = add_hinge(plan, &added, wanted->drive, material_density(&brass));
    if (wanted->role != GEAR_ALONE)
        join_to_mate(plan, &added, &wanted->mate, wanted->role);
    add_look(plan, &added, wanted->drive, brass.look);
    return true;
}

/* The tool */

static void point(tool_context *context) {
    fit wanted;
    if (pointer_pressed(context) && find_fit(context, &wanted))
        document_plan(context->document,
                      &(edit){plan_gear, "Add a gear", .selects = true, .request = &wanted,
                              .request_size = sizeof wanted});
}

static const char *hint(tool_context *context) {
    fit wanted;
    if (!find_fit(context, &wanted) || wanted.role == GEAR_ALONE)
        return "Click a surface to mount a gear on it, or beside a gear to mesh with that";
    if (wanted.role == GEAR_STACKED)
        return "Click to add a gear on the same shaft";
    error_set(context->hint, "Click to mesh %d teeth with %d. Ctrl goes round it freely",
              wanted.added.teeth, wanted.mate.teeth);
    return context->hint->message;
}

static void draw(tool_context *context, overlay *out) {
    fit wanted;
    if (!find_fit(context, &wanted))
        return;
    const gear *added = &wanted.added;
    overlay_pen(out, wanted.role == GEAR_ALONE ? LINE_PREVIEW : LINE_HOT, 1.5f);
    overlay_dot(out, added->frame.position, 3);
    for (int index = 0; index < added->teeth * GEAR_POINTS_A_TOOTH; index++) {
        dvec3 ends[2];
        for (int end = 0; end < 2; end++)
            ends[end] = dtransform_point(
                added->frame,
                dvec3_scale(gear_outline_point(added->teeth, index + end), pitch_radius(added)));
        overlay_line(out, ends[0], ends[1]);
    }
}

const tool gear_tool = {
    {"gear", "Gear", "Add toothed gears that mesh", NULL, TOOL_OPTIONS(options),
     .icon = "O 8 8 4.8 O 8 8 1.5 L 8 1 8 3 L 8 13 8 15 L 1 8 3 8 L 13 8 15 8 L 3 3 4.5 4.5 L 11.5 "
             "11.5 13 13 L 13 3 11.5 4.5 L 4.5 11.5 3 13",
     .menu = "Add/Gear", .off_toolbar = true},
    .point = point,
    .hint = hint,
    .draw = draw,
};
