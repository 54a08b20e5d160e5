#include "tools/fitting.h"
#include "tools/tool.h"

#include "document/shapes.h"

#include <formats/error.h>
#include <formats/json_reader.h>
#include <formats/text.h>

enum { SHAPE, SIZE, SNAP, JOIN, ANCHORED };
enum { JOIN_NONE, JOIN_ATTACH, JOIN_HINGE };

static const cairn_tool_option options[] = {
    [SHAPE] = {"Shape", CAIRN_OPTION_CHOICE,
               CHOICES("Box", "Slab", "Sphere", "Cylinder", "Capsule", "Wedge", "Rock", "Particle",
                       "Terrain", "Ramp", "Ground"),
               .help = "A slab makes a chassis, a rock is a hull, and a ramp is a mesh"},
    [SIZE] = {"Size", CAIRN_OPTION_NUMBER, 1, 0.01, 100, "×", .help = "1 makes a box of a metre"},
    [SNAP] = {"Snap", CAIRN_OPTION_NUMBER, 0.25, 0, 100, "m", .help = "The grid; 0 is none"},
    [JOIN] = {"Join", CAIRN_OPTION_CHOICE, CHOICES("No", "Attach", "Hinge"),
              .help = "To the part that it is put on"},
    [ANCHORED] = {"Anchored", CAIRN_OPTION_BOOLEAN, .help = "It never moves"},
};

enum { TERRAIN_SAMPLES = 49 };

/* A shape that the tool places, with its proportions at size 1. */
typedef struct pattern {
    const char *name;
    cairn_shape_type type;
    dbox3 box;
    const char *text;
} pattern;

#define CENTRED(x, y, z)                                                                  \
    {                                                                                     \
        .low = {-(x) / 2., -(y) / 2., -(z) / 2.}, .high = {(x) / 2., (y) / 2., (z) / 2. } \
    }

/* In the order of the choices. */
static const pattern patterns[] = {
    {"box", CAIRN_SHAPE_BOX, CENTRED(1, 1, 1), "{\"type\": \"box\", \"size\": [1, 1, 1]}"},
    {"slab", CAIRN_SHAPE_BOX, CENTRED(3.5, 0.5, 1.5),
     "{\"type\": \"box\", \"size\": [3.5, 0.5, 1.5]}"},
    {"sphere", CAIRN_SHAPE_SPHERE, CENTRED(1, 1, 1), "{\"type\": \"sphere\", \"radius\": 0.5}"},
    {"cylinder", CAIRN_SHAPE_CYLINDER, CENTRED(1, 1, 1),
     "{\"type\": \"cylinder\", \"radius\": 0.5, \"length\": 1}"},
    {"capsule", CAIRN_SHAPE_CAPSULE, CENTRED(0.5, 1.5, 0.5),
     "{\"type\": \"capsule\", \"radius\": 0.25, \"length\": 1}"},
    {"wedge", CAIRN_SHAPE_WEDGE, CENTRED(1, 1, 2), "{\"type\": \"wedge\", \"size\": [1, 1, 2]}"},
    {"rock", CAIRN_SHAPE_HULL, CENTRED(1.2, 0.8, 1),
     "{\"type\": \"hull\", \"points\": [[-0.4, -0.4, -0.3], [0.4, -0.4, -0.3], [0.3, -0.4, 0.4], "
     "[-0.3, -0.4, 0.3], [-0.6, 0, 0], [0.6, -0.1, 0.1], [0.1, 0, -0.5], [-0.1, 0.1, 0.5], "
     "[-0.3, 0.3, -0.2], [0.3, 0.4, -0.1], [0.1, 0.3, 0.3]]}"},
    {"particle", CAIRN_SHAPE_POINT, CENTRED(0.1, 0.1, 0.1), "{\"type\": \"point\"}"},
    {"terrain",
     CAIRN_SHAPE_HEIGHTFIELD,
     {.high = {24, 0.05, 24}},
     "{\"type\": \"heightfield\", \"spacing\": [0.5, 0.5]}"},
    {"ramp",
     CAIRN_SHAPE_MESH,
     {{-3, 0, -2}, {3, 1, 2}},
     "{\"type\": \"mesh\", \"vertices\": [[-3, 0, -2], [-3, 0, 2], [0.5, 1, -2], [0.5, 1, 2], "
     "[3, 0, -2], [3, 0, 2]], \"triangles\": [[0, 1, 3], [0, 3, 2], [2, 3, 5], [2, 5, 4], "
     "[1, 5, 3], [0, 2, 4]]}"},
    {"ground", CAIRN_SHAPE_PLANE, CENTRED(4, 0, 4), "{\"type\": \"plane\"}"},
};

/* A cylinder on the side of something is meant as a wheel. */
static const dvec3 WHEEL_PROPORTIONS = {0.8, 0.3, 0.8};
/* A face is a side if the upward component of its normal is below this. */
static const double SIDE = 0.5;

typedef struct placement {
    const pattern *pattern;
    dvec3 scale;
    dtransform frame;
    surface on;
    bool on_side, anchored;
    int join;
} placement;

static dbox3 scaled_box(const placement *where) {
    return (dbox3){dvec3_multiply(where->pattern->box.low, where->scale),
                   dvec3_multiply(where->pattern->box.high, where->scale)};
}

/* Over empty sky, things go on the level of the origin. */
static bool find_surface(const tool_context *context, surface *on, dtransform *grid) {
    solid host;
    *on = context->pointer.under;
    *grid = DTRANSFORM_IDENTITY;
    if (!solid_under_pointer(context, &host)) {
        *on = (surface){.normal = DVEC3_UP};
        return context->pointer.action != CAIRN_POINTER_LEAVE &&
               ray_meets_plane(context->pointer.sight, DVEC3_ZERO, DVEC3_UP, &on->point);
    }
    *grid = host.frame;
    return true;
}

/* Snaps the point to the grid if the face is aligned with it, and returns the grid's axis nearest
 * the face's normal. */
static dvec3 snap_to_grid(surface *on, dtransform grid, double step) {
    static const double SQUARE = 0.9999;
    dvec3 normal = dquat_rotate(dquat_conjugate(grid.rotation), on->normal);
    dvec3 local = dtransform_local_point(grid, on->point);
    int facing = dvec3_longest_axis(normal);
    for (int axis = 0; axis < 3 && fabs(dvec3_at(normal, facing)) > SQUARE; axis++)
        *dvec3_element(&local, axis) =
            axis == facing ? dvec3_at(local, axis) : snap(dvec3_at(local, axis), step);
    on->point = dtransform_point(grid, local);
    return dvec3_scale(dvec3_axis(facing), copysign(1, dvec3_at(normal, facing)));
}

static bool find_placement(const tool_context *context, placement *where) {
    const double *chosen = context->options;
    dtransform grid;
    *where = (placement){&patterns[(size_t)chosen[SHAPE]], dvec3_scale(DVEC3_ONE, chosen[SIZE]),
                         .anchored = chosen[ANCHORED] != 0, .join = (int)chosen[JOIN]};
    if (!find_surface(context, &where->on, &grid))
        return false;
    dvec3 outward = snap_to_grid(&where->on, grid, snap_step(context, chosen[SNAP]));
    dquat rotation = dquat_multiply(
        dquat_between(dquat_rotate(grid.rotation, outward), where->on.normal), grid.rotation);
    cairn_shape_type type = where->pattern->type;
    where->on_side = fabs(where->on.normal.y) < SIDE;
    if (type == CAIRN_SHAPE_CYLINDER && where->on_side)
        where->scale = dvec3_multiply(where->scale, WHEEL_PROPORTIONS);
    /* A box is aligned with the part that it goes on. Other shapes stand along the face's
     * normal. */
    if (type != CAIRN_SHAPE_BOX || !where->on_side) {
        rotation = dquat_multiply(rotation, dquat_between(DVEC3_UP, outward));
        outward = DVEC3_UP;
    }
    dbox3 box = scaled_box(where);
    dvec3 foot = dvec3_add_scaled(dbox3_centre(box), outward,
                                  -fabs(dvec3_dot(dbox3_size(box), outward)) / 2);
    where->frame = (dtransform){dvec3_sub(where->on.point, dquat_rotate(rotation, foot)), rotation};
    return true;
}

static cairn_value make_shape(arena *memory, const placement *where) {
    cairn_value standard = EMPTY_RECORD, heights = EMPTY_LIST;
    json_read(memory, text_bytes(where->pattern->text), &standard, NULL);
    if (where->pattern->type == CAIRN_SHAPE_HEIGHTFIELD) {
        for (int index = 0; index < TERRAIN_SAMPLES * TERRAIN_SAMPLES; index++)
            value_add(memory, &heights, NULL, VALUE_NUMBER(where->pattern->box.high.y));
        value_set(memory, &standard, "columns", VALUE_INTEGER(TERRAIN_SAMPLES));
        value_set(memory, &standard, "rows", VALUE_INTEGER(TERRAIN_SAMPLES));
        value_set(memory, &standard, "heights", heights);
    }
    dvec3 scale = where->scale;
    return shape_scaled(memory, &standard, &scale);
}

/* A part on the side of another may reach below the ground, and then both are lifted. */
static double clear_the_ground(draft *plan, const placement *where) {
    dbox3 box = DBOX3_EMPTY;
    dbox3_add_box(&box, where->frame, scaled_box(where));
    double rise = where->on_side ? fitting_clearance(plan, where->on.part, dbox3_centre(box),
                                                     dbox3_size(box).y / 2)
                                 : 0;
    fitting_lift(plan, where->on.part, rise);
    return rise;
}

static void join(draft *plan, const placement *where, cairn_id part) {
    arena *memory = plan->memory;
    const char *type = where->join == JOIN_HINGE ? "hinge" : "attach";
    cairn_value joint = RECORD_OF(memory, {"type", VALUE_TEXT(type)}, {"b", VALUE_INTEGER(part)});
    solid base = {0};
    world_solid(plan->sim, where->on.part, &base);
    if (where->join == JOIN_ATTACH || base.shape.type != CAIRN_SHAPE_PLANE)
        value_set(memory, &joint, "a", VALUE_INTEGER(where->on.part));
    if (where->join == JOIN_HINGE && shape_is_ground(base.shape.type))
        value_set(memory, &joint, "collide", VALUE_BOOLEAN(true));
    if (where->join == JOIN_HINGE) {
        value_set(memory, &joint, "name", VALUE_TEXT("hinge"));
        value_set(memory, &joint, "axis", vector_value(memory, fitting_axle(where->on.normal)));
    }
    draft_add(plan, ITEM_CONSTRAINT, joint);
}

static void paint_as_grass(draft *plan, cairn_id part) {
    arena *memory = plan->memory;
    cairn_value grass =
        RECORD_OF(memory, {"color", value_of_doubles(memory, (double[]){0.17, 0.27, 0.09, 1}, 4)},
                  {"roughness", VALUE_NUMBER(0.95)});
    draft_add(plan, ITEM_ENTITY,
              RECORD_OF(memory, {"part", VALUE_INTEGER(part)}, {"material", grass}));
}

static bool plan_place(draft *plan, cairn_error *error) {
    const placement *where = plan->request;
    bool is_terrain = shape_is_ground(where->pattern->type);
    dtransform frame = where->frame;
    (void)error;
    if (!is_terrain && !where->anchored)
        frame.position.y += clear_the_ground(plan, where);
    cairn_value part = pose_value(plan->memory, frame);
    value_set(plan->memory, &part, "name", VALUE_TEXT(where->pattern->name));
    value_set(plan->memory, &part, "shape", make_shape(plan->memory, where));
    if (is_terrain || where->anchored)
        value_set(plan->memory, &part, "layer", VALUE_TEXT("terrain"));
    if (where->pattern->type == CAIRN_SHAPE_POINT)
        value_set(plan->memory, &part, "mass", VALUE_NUMBER(1));
    cairn_id id = draft_add(plan, ITEM_PART, part);
    if (where->pattern->type == CAIRN_SHAPE_HEIGHTFIELD)
        paint_as_grass(plan, id);
    if (where->join != JOIN_NONE && where->on.part && !is_terrain && !where->anchored)
        join(plan, where, id);
    return true;
}

static void point(tool_context *context) {
    placement where;
    if (pointer_pressed(context) && find_placement(context, &where))
        document_plan(context->document, &(edit){plan_place, "Place", .selects = true,
                                                 .request = &where, .request_size = sizeof where});
}

static const char *hint(tool_context *context) {
    error_set(context->hint, "Click a surface to put a %s on it. Ctrl places freely",
              patterns[(size_t)context->options[SHAPE]].name);
    return context->hint->message;
}

static void draw(tool_context *context, overlay *out) {
    placement where;
    overlay_pen(out, LINE_PREVIEW, 1.5f);
    if (find_placement(context, &where))
        overlay_shape(out, where.frame, where.pattern->type, scaled_box(&where));
}

const tool place_tool = {
    {"place", "Place", "Put a new part on a surface", "5", TOOL_OPTIONS(options), .icon = "part",
     .menu = "Add/Part"},
    .point = point,
    .hint = hint,
    .draw = draw,
};
