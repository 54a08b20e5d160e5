#include "tools/fitting.h"
#include "tools/tool.h"

enum { TYPE, KEYS };
typedef enum force_type { THRUST, DRAG, WING, WATER } force_type;

static const cairn_tool_option options[] = {
    [TYPE] = {"Type", CAIRN_OPTION_CHOICE, CHOICES("Thrust", "Drag", "Wing", "Water"),
              .help = "A wing resists moving through the air flat side first"},
    [KEYS] = {"Keys", CAIRN_OPTION_BOOLEAN, 1,
              .help = "E fires a thruster, and the up and down arrows work a wing's flap"},
};

static const double THRUST_TO_WEIGHT = 1.5;
static const double AIR_DENSITY = 1.2; /* kg/m³ */
static const double SINKING_SPEED =
    1.5;                             /* m/s, at which a wing that falls flat bears its machine */
static const double FLAP = 0.15;     /* rad by which full control tilts the wing */
static const double WATER_DEPTH = 1; /* m above the ground that is clicked */

typedef struct application {
    force_type type;
    cairn_id part;
    dtransform frame;
    dvec3 size;
    dvec3 at, direction; /* in the part's frame */
    double level;
    bool keys;
} application;

/* A thruster pushes into the face, and through the middle unless Control is held: off the middle it
 * would only spin the part. */
static bool find_application(const tool_context *context, application *where) {
    const surface *under = &context->pointer.under;
    solid part;
    if (!solid_under_pointer(context, &part))
        return false;
    *where = (application){
        (force_type)context->options[TYPE],
        under->part,
        part.frame,
        dbox3_size(shape_bounds(&part.shape)),
        dtransform_local_point(part.frame, under->point),
        dquat_rotate(dquat_conjugate(part.frame.rotation), dvec3_scale(under->normal, -1)),
        under->point.y + (part.shape.type == CAIRN_SHAPE_PLANE ? WATER_DEPTH : 0),
        context->options[KEYS] != 0};
    if (where->type == DRAG || (where->type == WING && snap_step(context, 1) > 0))
        where->at = DVEC3_ZERO;
    else if (snap_step(context, 1) > 0)
        where->at = dvec3_scale(where->direction, dvec3_dot(where->at, where->direction));
    return where->type == WATER || (part.state.flags & CAIRN_PART_DYNAMIC);
}

/* A wing's normal is its thinnest axis, and its chord is the shorter of the other two. */
static void wing_axes(dvec3 size, int *normal, int *chord) {
    int span = dvec3_longest_axis(size);
    *normal = dvec3_at(size, (span + 1) % 3) <= dvec3_at(size, (span + 2) % 3) ? (span + 1) % 3
                                                                               : (span + 2) % 3;
    *chord = 3 - span - *normal;
}

static cairn_value wing_tensor(arena *memory, const application *where, double resistance,
                               double tilt) {
    int normal, chord;
    wing_axes(where->size, &normal, &chord);
    dvec3 facing = dvec3_normalize(dvec3_add_scaled(dvec3_axis(normal), dvec3_axis(chord), tilt));
    cairn_value tensor = EMPTY_LIST;
    for (int index = 0; index < 9; index++)
        value_add(
            memory, &tensor, NULL,
            rounded_value(-resistance * dvec3_at(facing, index / 3) * dvec3_at(facing, index % 3)));
    return tensor;
}

static cairn_value describe(arena *memory, const application *where, double weight) {
    dvec3 size = where->size;
    double area = (size.x * size.y + size.y * size.z + size.z * size.x) / 3;
    double resistance = weight / SINKING_SPEED;
    switch (where->type) {
    case THRUST:
        return RECORD_OF(memory, {"name", VALUE_TEXT("thruster")}, {"type", VALUE_TEXT("thrust")},
                         {"at", vector_value(memory, where->at)},
                         {"force", vector_value(memory, dvec3_scale(where->direction,
                                                                    THRUST_TO_WEIGHT * weight))},
                         {"throttle", VALUE_INTEGER(!where->keys)});
    case DRAG:
        return RECORD_OF(memory, {"name", VALUE_TEXT("drag")}, {"type", VALUE_TEXT("drag")},
                         {"quadratic", rounded_value(AIR_DENSITY * area / 2)});
    case WING:
        return RECORD_OF(memory, {"name", VALUE_TEXT("wing")}, {"type", VALUE_TEXT("aero")},
                         {"at", vector_value(memory, where->at)},
                         {"tensor", wing_tensor(memory, where, resistance, 0)},
                         {"tensor_low", wing_tensor(memory, where, resistance, -FLAP)},
                         {"tensor_high", wing_tensor(memory, where, resistance, FLAP)});
    default:
        return RECORD_OF(memory, {"name", VALUE_TEXT("water")}, {"type", VALUE_TEXT("water")},
                         {"level", rounded_value(where->level)}, {"drag", VALUE_INTEGER(1)});
    }
}

static bool plan_force(draft *plan, cairn_error *error) {
    const application *where = plan->request;
    double weight = EARTH_GRAVITY * world_machine_mass(plan->sim, plan->memory, where->part);
    cairn_value force = describe(plan->memory, where, weight);
    (void)error;
    if (where->type != WATER)
        value_set(plan->memory, &force, "part", VALUE_INTEGER(where->part));
    item added = {ITEM_FORCE, draft_add(plan, ITEM_FORCE, force)};
    if (!where->keys || (where->type != THRUST && where->type != WING))
        return true;
    cairn_value bindings = EMPTY_LIST;
    if (where->type == THRUST)
        fitting_bind(plan->memory, &bindings, added, "throttle", "e", NULL, 1);
    else
        fitting_bind(plan->memory, &bindings, added, "control", "up", "down", 1);
    fitting_add_bindings(plan, where->part, bindings);
    return true;
}

static void point(tool_context *context) {
    application where;
    if (!pointer_pressed(context) || !find_application(context, &where))
        return;
    cairn_id water = where.type == WATER ? snapshot_water(context->snapshot) : 0;
    if (water)
        document_edit(context->document, "Set level", 0,
                      set_command((item){ITEM_FORCE, water},
                                  RECORD_OF(&context->document->scratch,
                                            {"level", number_value(where.level)})));
    else
        document_plan(context->document, &(edit){plan_force, "Add force", .selects = true,
                                                 .request = &where, .request_size = sizeof where});
}

static const char *hint(tool_context *context) {
    static const char *const hints[] = {
        [THRUST] = "Click the face that the thruster is to push on. Ctrl puts it off the middle",
        [DRAG] = "Click a part for the air to slow",
        [WING] = "Click a flat part to make a wing of it. Ctrl puts the lift off the middle",
        [WATER] = "Click as high as the water is to stand",
    };
    return hints[(size_t)context->options[TYPE]];
}

static void draw(tool_context *context, overlay *out) {
    static const double LENGTH = 60; /* points */
    application where;
    int normal, chord;
    if (!find_application(context, &where))
        return;
    dvec3 at = where.type == WATER ? context->pointer.under.point
                                   : dtransform_point(where.frame, where.at);
    double length = LENGTH * lens_point_size(out->lens, at);
    wing_axes(where.size, &normal, &chord);
    overlay_pen(out, LINE_PREVIEW, 2);
    overlay_dot(out, at, 4);
    if (where.type == THRUST)
        overlay_arrow(
            out, at,
            dvec3_add_scaled(at, dquat_rotate(where.frame.rotation, where.direction), length));
    if (where.type == WING)
        overlay_circle(out, at, dtransform_axis(where.frame, normal), length / 2);
    if (where.type == WATER) {
        overlay_line(out, at, DVEC3(at.x, where.level, at.z));
        overlay_circle(out, DVEC3(at.x, where.level, at.z), DVEC3_UP, length);
    }
}

const tool force_tool = {
    {"force", "Force", "Add a thruster, drag, a wing or water", "8", TOOL_OPTIONS(options),
     .icon = "force", .menu = "Add/Force"},
    .point = point,
    .hint = hint,
    .draw = draw,
};
