/* A brick wall along a line on the ground. */
#include "shelf/material.h"
#include "tools/array_copies.h"
#include "tools/fitting.h"
#include "tools/tool.h"

#include <formats/error.h>
#include <formats/list.h>

enum { BOND, COURSES, BRICK, MORTAR, STRENGTH };
enum { RUNNING_BOND, STACK_BOND };

static const cairn_tool_option options[] = {
    [BOND] = {"Bond", CAIRN_OPTION_CHOICE, CHOICES("Running bond", "Stack bond"),
              .help = "In a running bond each brick lies across two, with half bricks at the ends"},
    [COURSES] = {"Courses", CAIRN_OPTION_NUMBER, 5, 1, 1000, .help = "How many bricks high"},
    [BRICK] = {"Brick", CAIRN_OPTION_NUMBER, 0.5, 0.05, 20, "m", .help = "The length of one"},
    [MORTAR] = {"Mortar", CAIRN_OPTION_BOOLEAN, .help = "Joins the bricks until a blow parts them"},
    [STRENGTH] = {"Strength", CAIRN_OPTION_NUMBER, 10, 1, 1e6, "×",
                  .help = "What a joint bears besides the wall, in weights of a brick"},
};

/* As shares of a brick's length: its height, its depth, and the gap to the next in its course,
 * which spares the solver a contact that bears nothing. */
static const double HEIGHT = 0.4, DEPTH = 0.5, HEAD_GAP = 0.02;
static const double GRID = 0.25, HEADING_STEP = PI / 12; /* m, rad */

enum { MOST_DRAWN_BRICKS = 1500 };

typedef struct wall {
    dtransform frame; /* at its foot, with x along it */
    cairn_id footing; /* the part that it stands on */
    int bricks, courses;
    double brick;    /* m */
    double strength; /* as the option; zero for no mortar */
    bool is_running;
} wall;

typedef struct wall_state {
    bool has_start;
    surface start;
} wall_state;

/* The bond. Distances along a course are in half bricks. */

static bool is_offset(const wall *built, int course) {
    return built->is_running && course % 2;
}

static int pieces_in(const wall *built, int course) {
    return built->bricks + is_offset(built, course);
}

static size_t count_pieces(const wall *built) {
    return (size_t)built->bricks * (size_t)built->courses +
           (size_t)(built->is_running ? built->courses / 2 : 0);
}

/* Where a piece starts, which is where the one before it ends. */
static int piece_start(const wall *built, int course, int piece) {
    return (int)dclamp(2 * piece - is_offset(built, course), 0, 2 * built->bricks);
}

static int piece_over(const wall *built, int course, int half) {
    return (half + is_offset(built, course)) / 2;
}

static dvec3 wall_point(const wall *built, double halves, double courses) {
    return dtransform_point(built->frame,
                            dvec3_scale(DVEC3(halves / 2, courses * HEIGHT, 0), built->brick));
}

/* The edit */

/* The shelf's brick is patterned as a whole wall, and one brick must not be. */
static cairn_value brick_look(arena *memory, const shelf_material *clay, double shade) {
    cairn_value look = clay->look;
    const cairn_value *color = value_get(&look, "color");
    dvec3 usual = DVEC3(value_number(value_at(color, 0)), value_number(value_at(color, 1)),
                        value_number(value_at(color, 2)));
    value_merge(memory, &look,
                RECORD_OF(memory, {"color", vector_value(memory, dvec3_scale(usual, shade))},
                          {"pattern", VALUE_TEXT("speckle")}));
    return look;
}

static cairn_id add_brick(draft *plan, const shelf_material *clay, cairn_id group, int course,
                          int piece) {
    const wall *built = plan->request;
    arena *memory = plan->memory;
    int start = piece_start(built, course, piece), end = piece_start(built, course, piece + 1);
    dvec3 size = dvec3_scale(DVEC3((end - start) / 2.0 - HEAD_GAP, HEIGHT, DEPTH), built->brick);
    cairn_value part = RECORD_OF(
        memory, {"name", VALUE_TEXT("brick")},
        {"shape",
         RECORD_OF(memory, {"type", VALUE_TEXT("box")}, {"size", vector_value(memory, size)})},
        {"position", vector_value(memory, wall_point(built, (start + end) / 2.0, course + 0.5))},
        {"rotation", rotation_value(memory, built->frame.rotation)});
    FOR_EACH_VALUE (key, &clay->physical)
        if (key->type != CAIRN_VALUE_NULL)
            value_set(memory, &part, key->key, *key);
    cairn_id id = draft_add(plan, ITEM_PART, part);
    /* Neighbours get different shades, so that the bond can be seen. */
    double shade = 0.7 + 0.1 * ((3 * piece + 5 * course + course / 2) % 7);
    draft_add(plan, ITEM_ENTITY,
              RECORD_OF(memory, {"parent", VALUE_INTEGER(group)}, {"part", VALUE_INTEGER(id)},
                        {"material", brick_look(memory, clay, shade)}));
    return id;
}

static void add_mortar(draft *plan, double density, cairn_id a, cairn_id b, double halves,
                       double level) {
    const wall *built = plan->request;
    double mass = density * HEIGHT * DEPTH * built->brick * built->brick * built->brick;
    /* Twice the weight above, since a load is not shared evenly among joints. */
    double weights = built->strength + 2 * (built->courses - level);
    cairn_value joint = fitting_mortar(plan->memory, mass, DEPTH * built->brick, weights);
    value_merge(plan->memory, &joint,
                RECORD_OF(plan->memory, {"a", VALUE_INTEGER(a)}, {"b", VALUE_INTEGER(b)},
                          {"at", vector_value(plan->memory, wall_point(built, halves, level))}));
    draft_add(plan, ITEM_CONSTRAINT, joint);
}

/* A brick is joined to each that it lies on. Only where the bond does not tie a course together is
 * it joined to the brick before it too. */
static void mortar_course(draft *plan, double density, int course, const cairn_id *bricks,
                          const cairn_id *below) {
    const wall *built = plan->request;
    for (int piece = 0; piece < pieces_in(built, course); piece++) {
        int start = piece_start(built, course, piece), end = piece_start(built, course, piece + 1);
        int stride = course && built->is_running ? 1 : 2;
        for (int half = start; half < end; half += stride)
            add_mortar(plan, density,
                       course ? below[piece_over(built, course - 1, half)] : built->footing,
                       bricks[piece], half + stride / 2.0, course);
        if (piece && !built->is_running)
            add_mortar(plan, density, bricks[piece - 1], bricks[piece], start, course + 0.5);
    }
}

static bool plan_wall(draft *plan, cairn_error *error) {
    const wall *built = plan->request;
    if (count_pieces(built) > ARRAY_MOST_OBJECTS)
        return error_set(error, "it would have %zu bricks, and the limit is %d",
                         count_pieces(built), ARRAY_MOST_OBJECTS);
    shelf_material clay;
    if (!material_load_standard(plan, "brick", &clay, error))
        return false;
    cairn_id *ids = arena_allocate(plan->memory, count_pieces(built) * sizeof *ids), *below = ids;
    if (!ids)
        return error_out_of_memory(error);
    cairn_id group =
        draft_add(plan, ITEM_ENTITY, RECORD_OF(plan->memory, {"name", VALUE_TEXT("wall")}));
    for (int course = 0; course < built->courses; course++) {
        for (int piece = 0; piece < pieces_in(built, course); piece++)
            ids[piece] = add_brick(plan, &clay, group, course, piece);
        if (built->strength > 0)
            mortar_course(plan, material_density(&clay), course, ids, below);
        below = ids;
        ids += pieces_in(built, course);
    }
    return true;
}

/* The tool */

static surface snapped_start(const tool_context *context) {
    surface start = context->pointer.under;
    start.point.x = snap(start.point.x, snap_step(context, GRID));
    start.point.z = snap(start.point.z, snap_step(context, GRID));
    return start;
}

/* It is level, and a whole number of bricks long. False if that is none. */
static bool find_wall(const tool_context *context, wall *built) {
    const wall_state *state = context->state;
    const double *chosen = context->options;
    dvec3 end;
    if (!state->has_start ||
        !ray_meets_plane(context->pointer.sight, state->start.point, DVEC3_UP, &end))
        return false;
    dvec3 reach = dvec3_sub(end, state->start.point);
    double heading = snap(cairn_atan2(-reach.z, reach.x), snap_step(context, HEADING_STEP));
    *built = (wall){
        .frame = {state->start.point, dquat_about(DVEC3_UP, heading)},
        .footing = state->start.part,
        .bricks = (int)lround(fmin(dvec3_length(reach) / chosen[BRICK], ARRAY_MOST_OBJECTS + 1)),
        .courses = (int)lround(chosen[COURSES]),
        .brick = chosen[BRICK],
        .strength = chosen[MORTAR] * chosen[STRENGTH],
        .is_running = chosen[BOND] == RUNNING_BOND};
    return built->bricks > 0;
}

/* A drag makes a wall, and so do two clicks. */
static void point(tool_context *context) {
    wall_state *state = context->state;
    wall built;
    if (pointer_pressed(context) && !state->has_start) {
        *state = (wall_state){context->pointer.under.part != 0, snapped_start(context)};
    } else if (context->pointer.action == CAIRN_POINTER_RELEASE && find_wall(context, &built) &&
               built.bricks > 1) {
        state->has_start = false;
        document_plan(context->document,
                      &(edit){plan_wall, "Wall", .selects = true, .activity = "Laying bricks",
                              .request = &built, .request_size = sizeof built});
    }
}

static const char *hint(tool_context *context) {
    wall built;
    if (!((const wall_state *)context->state)->has_start)
        return "Drag along the ground, from one end of the wall to the other";
    if (!find_wall(context, &built) || built.bricks < 2)
        return "Go on to the other end. Esc cancels";
    error_set(context->hint, "%d bricks long and %d high. Ctrl turns freely. Esc cancels",
              built.bricks, built.courses);
    return context->hint->message;
}

static void draw(tool_context *context, overlay *out) {
    wall built;
    overlay_pen(out, LINE_PREVIEW, 1.5f);
    if (!find_wall(context, &built)) {
        if (context->pointer.under.part)
            overlay_dot(out, snapped_start(context).point, 4);
        return;
    }
    dbox3 box = {dvec3_scale(DVEC3(0, 0, -DEPTH / 2), built.brick),
                 dvec3_scale(DVEC3(built.bricks, built.courses * HEIGHT, DEPTH / 2), built.brick)};
    overlay_shape(out, built.frame, CAIRN_SHAPE_BOX, box);
    if (count_pieces(&built) > MOST_DRAWN_BRICKS)
        return;
    /* The bond is drawn on the face that is seen. */
    double side = dtransform_local_point(built.frame, context->lens.eye.position).z;
    built.frame.position = dtransform_point(built.frame, DVEC3(0, 0, copysign(box.high.z, side)));
    for (int course = 0; course < built.courses; course++) {
        overlay_line(out, wall_point(&built, 0, course),
                     wall_point(&built, 2 * built.bricks, course));
        for (int piece = 1; piece < pieces_in(&built, course); piece++) {
            int start = piece_start(&built, course, piece);
            overlay_line(out, wall_point(&built, start, course),
                         wall_point(&built, start, course + 1));
        }
    }
}

static bool cancel(tool_context *context) {
    return ((const wall_state *)context->state)->has_start;
}

static bool uses_option(const double *values, size_t option) {
    return option != STRENGTH || values[MORTAR] != 0;
}

const tool wall_tool = {
    {"wall", "Wall", "Lay a brick wall along a line", NULL, TOOL_OPTIONS(options),
     .icon = "C 1.5 3 14.5 3 14.5 13 1.5 13 L 1.5 8 14.5 8 L 8 3 8 8 L 5 8 5 13 L 11 8 11 13",
     .menu = "Add/Wall", .off_toolbar = true, .uses_option = uses_option},
    .state_size = sizeof(wall_state),
    .point = point,
    .hint = hint,
    .draw = draw,
    .cancel = cancel,
};
