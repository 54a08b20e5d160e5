/* A stroke is a list of brush dabs. Each update applies them all again to the heights from before
 * the stroke. */
#include "document/draft.h"
#include "tools/tool.h"

#include <formats/error.h>
#include <string.h>

enum { BRUSH, RADIUS, STRENGTH };
typedef enum brush { RAISE, LOWER, SMOOTH, FLATTEN } brush;

static const cairn_tool_option options[] = {
    [BRUSH] = {"Brush", CAIRN_OPTION_CHOICE, CHOICES("Raise", "Lower", "Smooth", "Flatten"),
               .help = "Flatten levels to the height at which the stroke starts"},
    [RADIUS] = {"Radius", CAIRN_OPTION_NUMBER, 2.5, 0.1, 500, "m", .help = "Of the brush"},
    [STRENGTH] = {"Strength", CAIRN_OPTION_NUMBER, 0.5, 0.01, 1, .help = "How much one pass does"},
};

/* As shares of the brush's radius: the distance between dabs, and the height that one adds at full
 * strength. */
static const double DAB_SPACING = 0.25, DAB_HEIGHT = 0.15;

enum { MOST_DABS = 1024 };

typedef struct stroke {
    uint64_t gesture; /* zero between strokes */
    cairn_id part;
    brush brush;
    double radius, strength;
    size_t dab_count;
    dvec3 dabs[MOST_DABS]; /* in the part's frame */
} stroke;

typedef struct field {
    int columns, rows;
    dvec3 spacing; /* x and y, as world text has them */
    double *heights, *before;
} field;

static double neighbourhood(const field *land, int column, int row) {
    const double *here = &land->before[row * land->columns + column];
    return (here[-(column > 0)] + here[column + 1 < land->columns] +
            here[row > 0 ? -land->columns : 0] + here[row + 1 < land->rows ? land->columns : 0]) /
           4;
}

static double target_height(const field *land, const stroke *path, int column, int row) {
    double height = land->before[row * land->columns + column];
    switch (path->brush) {
    case RAISE:
        return height + DAB_HEIGHT * path->radius;
    case LOWER:
        return height - DAB_HEIGHT * path->radius;
    case SMOOTH:
        return neighbourhood(land, column, row);
    default:
        return path->dabs[0].y;
    }
}

static void lay_dab(field *land, const stroke *path, dvec3 centre) {
    int first_column = (int)dclamp((centre.x - path->radius) / land->spacing.x, 0, land->columns);
    int end_column = (int)dclamp((centre.x + path->radius) / land->spacing.x + 1, 0, land->columns);
    int first_row = (int)dclamp((centre.z - path->radius) / land->spacing.y, 0, land->rows);
    int end_row = (int)dclamp((centre.z + path->radius) / land->spacing.y + 1, 0, land->rows);
    for (int row = first_row; row < end_row; row++) {
        for (int column = first_column; column < end_column; column++) {
            dvec3 offset =
                DVEC3(column * land->spacing.x - centre.x, 0, row * land->spacing.y - centre.z);
            double falloff = fmax(1 - dvec3_dot(offset, offset) / (path->radius * path->radius), 0);
            double *height = &land->heights[row * land->columns + column];
            *height += (target_height(land, path, column, row) - *height) * falloff * falloff *
                       path->strength;
        }
    }
    size_t start = (size_t)first_row * land->columns;
    memcpy(land->before + start, land->heights + start,
           (size_t)(end_row - first_row) * land->columns * sizeof *land->heights);
}

static void lay_stroke(arena *memory, cairn_value *shape, const stroke *path) {
    cairn_value *list = value_edit(memory, shape, "heights");
    cairn_value *heights = value_edit_items(memory, list);
    size_t count = value_count(list);
    field land = {(int)id_of(shape, "columns"), (int)id_of(shape, "rows"),
                  vector_from_value(value_get(shape, "spacing")),
                  .heights = arena_allocate(memory, 2 * count * sizeof(double))};
    if (memory->failed)
        return;
    land.before = land.heights + count;
    for (size_t index = 0; index < count; index++)
        land.heights[index] = land.before[index] = value_number(&heights[index]);
    for (size_t dab = 0; dab < path->dab_count; dab++)
        lay_dab(&land, path, path->dabs[dab]);
    for (size_t index = 0; index < count; index++)
        if (land.heights[index] != value_number(&heights[index]))
            heights[index] = number_value(land.heights[index]);
}

static bool plan_stroke(draft *plan, cairn_error *error) {
    const stroke *path = plan->request;
    item target = {ITEM_PART, path->part};
    cairn_value shape = value_or(value_get(draft_inspect(plan, target), "shape"), VALUE_NULL);
    if (!value_get(&shape, "heights"))
        return error_set(error, "the terrain is no longer there");
    lay_stroke(plan->memory, &shape, path);
    draft_set(plan, target, RECORD_OF(plan->memory, {"shape", shape}));
    return true;
}

static bool terrain_under_pointer(const tool_context *context, solid *terrain) {
    return solid_under_pointer(context, terrain) && terrain->shape.type == CAIRN_SHAPE_HEIGHTFIELD;
}

static void begin_stroke(tool_context *context, stroke *path) {
    uint32_t modifiers = context->pointer.modifiers;
    path->gesture = document_begin_gesture(context->document);
    path->part = context->pointer.under.part;
    path->brush = (brush)context->options[BRUSH];
    if (modifiers & CAIRN_MODIFIER_CONTROL && path->brush <= LOWER)
        path->brush = path->brush == RAISE ? LOWER : RAISE;
    if (modifiers & CAIRN_MODIFIER_SHIFT)
        path->brush = SMOOTH;
    path->radius = context->options[RADIUS];
    path->strength = context->options[STRENGTH];
    path->dab_count = 0;
}

/* Dabs are evenly spaced, so the stroke does not depend on how often the pointer reports. */
static bool extend_stroke(stroke *path, dvec3 to) {
    size_t before = path->dab_count;
    if (!path->dab_count)
        path->dabs[path->dab_count++] = to;
    while (path->dab_count < MOST_DABS) {
        dvec3 last = path->dabs[path->dab_count - 1],
              way = dvec3_reject(dvec3_sub(to, last), DVEC3_UP);
        if (dvec3_length(way) < DAB_SPACING * path->radius)
            break;
        path->dabs[path->dab_count++] =
            dvec3_add_scaled(last, dvec3_normalize(way), DAB_SPACING * path->radius);
    }
    return path->dab_count > before;
}

static void point(tool_context *context) {
    stroke *path = context->state;
    solid terrain;
    bool on_terrain = terrain_under_pointer(context, &terrain);
    if (on_terrain && (pointer_pressed(context) || (path->gesture && path->dab_count == MOST_DABS)))
        begin_stroke(context, path);
    if (on_terrain && path->gesture && terrain.state.id == path->part &&
        extend_stroke(path, dtransform_local_point(terrain.frame, context->pointer.under.point)))
        document_plan(context->document, &(edit){plan_stroke, "Sculpt", path->gesture,
                                                 .request = path, .request_size = sizeof *path});
    if (context->pointer.action == CAIRN_POINTER_RELEASE)
        path->gesture = 0;
}

static const char *hint(tool_context *context) {
    solid terrain;
    return terrain_under_pointer(context, &terrain)
               ? "Drag to sculpt. Ctrl does the opposite, and Shift smooths"
               : "Point at a terrain. The Place tool makes one, and so does a dropped grey image";
}

static void draw(tool_context *context, overlay *out) {
    solid terrain;
    if (!terrain_under_pointer(context, &terrain))
        return;
    overlay_pen(out, LINE_PREVIEW, 2);
    overlay_dot(out, context->pointer.under.point, 2);
    overlay_circle(out, context->pointer.under.point, dtransform_axis(terrain.frame, 1),
                   context->options[RADIUS]);
}

static bool cancel(tool_context *context) {
    const stroke *path = context->state;
    if (path->gesture)
        document_cancel_gesture(context->document, path->gesture);
    return path->gesture;
}

const tool sculpt_tool = {
    {"sculpt", "Sculpt", "Shape a terrain", "0", TOOL_OPTIONS(options),
     .icon = "C 1 13.5 6 3.5 9 9.5 11 6.5 15 13.5"},
    sizeof(stroke),
    point,
    hint,
    draw,
    .cancel = cancel,
};
