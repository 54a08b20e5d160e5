#include "tools/fitting.h"
#include "tools/landing.h"

#include "document/shapes.h"
#include "shelf/material.h"
#include "shelf/stock.h"

#include <formats/error.h>
#include <formats/json_reader.h>
#include <formats/text.h>

enum { SHAPE, SIZE, SNAP, JOIN, ANCHORED, MATERIAL };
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
    [MATERIAL] = {"Material", CAIRN_OPTION_CHOICE,
                  CHOICES("none", "brass", "brick", "glass", "ice", "planks", "plastic", "rubber",
                          "steel", "stone", "wood", "my_own"),
                  .help = "From the shelf. My own is the last of yours that you chose there"},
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

typedef struct placement {
    const pattern *pattern;
    dvec3 scale;
    dtransform frame;
    landing at;
    bool anchored;
    int join;
    path_text material; /* empty for none */
} placement;

static dbox3 scaled_box(const placement *where) {
    return (dbox3){dvec3_multiply(where->pattern->box.low, where->scale),
                   dvec3_multiply(where->pattern->box.high, where->scale)};
}

static bool find_placement(const tool_context *context, placement *where) {
    const double *chosen = context->options;
    *where = (placement){&patterns[(size_t)chosen[SHAPE]], dvec3_scale(DVEC3_ONE, chosen[SIZE]),
                         .anchored = chosen[ANCHORED] != 0, .join = (int)chosen[JOIN]};
    if (!landing_find(context, chosen[SNAP], &where->at))
        return false;
    dvec3 outward = where->at.outward;
    dquat rotation = where->at.rotation;
    cairn_shape_type type = where->pattern->type;
    if (type == CAIRN_SHAPE_CYLINDER && where->at.on_side)
        where->scale = dvec3_multiply(where->scale, WHEEL_PROPORTIONS);
    /* A box is aligned with the part that it goes on. Other shapes stand along the face's
     * normal. */
    if (type != CAIRN_SHAPE_BOX || !where->at.on_side) {
        rotation = landing_upright(&where->at);
        outward = DVEC3_UP;
    }
    dbox3 box = scaled_box(where);
    dvec3 foot = dvec3_add_scaled(dbox3_centre(box), outward,
                                  -fabs(dvec3_dot(dbox3_size(box), outward)) / 2);
    where->frame =
        (dtransform){dvec3_sub(where->at.on.point, dquat_rotate(rotation, foot)), rotation};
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

static void join(draft *plan, const placement *where, cairn_id part) {
    arena *memory = plan->memory;
    const char *type = where->join == JOIN_HINGE ? "hinge" : "attach";
    cairn_value joint = RECORD_OF(memory, {"type", VALUE_TEXT(type)}, {"b", VALUE_INTEGER(part)});
    solid base = {0};
    world_solid(plan->sim, where->at.on.part, &base);
    if (where->join == JOIN_ATTACH || base.shape.type != CAIRN_SHAPE_PLANE)
        value_set(memory, &joint, "a", VALUE_INTEGER(where->at.on.part));
    if (where->join == JOIN_HINGE && shape_is_ground(base.shape.type))
        value_set(memory, &joint, "collide", VALUE_BOOLEAN(true));
    if (where->join == JOIN_HINGE) {
        value_set(memory, &joint, "name", VALUE_TEXT("hinge"));
        value_set(memory, &joint, "axis", vector_value(memory, fitting_axle(where->at.on.normal)));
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
    shelf_material stuff = {0};
    if (*where->material.text && !material_load(plan, where->material.text, &stuff, error))
        return false;
    if (!is_terrain && !where->anchored)
        frame.position.y += landing_clear_the_ground(plan, &where->at, frame, scaled_box(where));
    cairn_value part = pose_value(plan->memory, frame);
    value_set(plan->memory, &part, "name", VALUE_TEXT(where->pattern->name));
    value_set(plan->memory, &part, "shape", make_shape(plan->memory, where));
    if (is_terrain || where->anchored)
        value_set(plan->memory, &part, "layer", VALUE_TEXT("terrain"));
    value_merge(plan->memory, &part, stuff.physical);
    if (where->pattern->type == CAIRN_SHAPE_POINT) {
        value_remove(plan->memory, &part, "density");
        value_set(plan->memory, &part, "mass", VALUE_NUMBER(1));
    }
    cairn_id id = draft_add(plan, ITEM_PART, part);
    if (stuff.look.type)
        draft_add(plan, ITEM_ENTITY,
                  RECORD_OF(plan->memory, {"part", VALUE_INTEGER(id)}, {"material", stuff.look}));
    else if (where->pattern->type == CAIRN_SHAPE_HEIGHTFIELD)
        paint_as_grass(plan, id);
    if (where->join != JOIN_NONE && where->at.on.part && !is_terrain && !where->anchored)
        join(plan, where, id);
    return true;
}

static const char *const *material_choice(const tool_context *context) {
    return &options[MATERIAL].choices[(size_t)context->options[MATERIAL]];
}

static bool wants_own_material(const tool_context *context) {
    return !material_choice(context)[1];
}

static path_text chosen_material(const tool_context *context) {
    if (wants_own_material(context))
        return context->document->hand.own_material;
    return context->options[MATERIAL] != 0
               ? stock_path(context->document->tables.files, SHELF_MATERIAL, false,
                            *material_choice(context))
               : (path_text){""};
}

static void point(tool_context *context) {
    placement where;
    if (!pointer_pressed(context) || !find_placement(context, &where))
        return;
    where.material = chosen_material(context);
    document_plan(context->document, &(edit){plan_place, "Place", .selects = true,
                                             .request = &where, .request_size = sizeof where});
}

static const char *hint(tool_context *context) {
    if (wants_own_material(context) && !*context->document->hand.own_material.text)
        return "Click one of your own materials in Window > Shelf, while nothing is selected";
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
