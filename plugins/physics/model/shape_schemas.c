/* The types of shape. shape_create() has the last word on what makes a valid one. */
#include "model/ranges.h"
#include "model/schema.h"

#define SHAPE(key, kind, member) \
    STORED(key, kind, shape_record, definition.member), .flags = CAIRN_PROPERTY_REQUIRED

#define EXTENT .unit = "m", .low = SMALLEST_SHAPE_SIZE, .high = LARGEST_SHAPE_SIZE

#define SHAPE_LIST(key, member, count, scalar_type, item_width, most)                           \
    .name = (key), .type = CAIRN_PROPERTY_LIST, .scalar = (scalar_type), .width = (item_width), \
    .offset = offsetof(shape_record, definition.member),                                        \
    .count_offset = offsetof(shape_record, count), .most_items = (most)

#define VERTICES(key, most)                                                          \
    SHAPE_LIST(key, vertices, definition.vertex_count, CAIRN_SCALAR_FLOAT, 3, most), \
        .flags = CAIRN_PROPERTY_REQUIRED, .unit = "m", EITHER_WAY(LARGEST_SHAPE_SIZE)

#define TRIANGLES                                                                         \
    SHAPE_LIST("triangles", triangles, definition.triangle_count, CAIRN_SCALAR_UINT32, 3, \
               MOST_MESH_TRIANGLES),                                                      \
        .high = UINT32_MAX

static const property size = {SHAPE("size", VECTOR, size), EXTENT, .standard = {1, 1, 1},
                              .help = "Its full extents."};

static const property radius = {SHAPE("radius", NUMBER, radius), EXTENT, .standard = {0.5},
                                .help = "Its radius."};

static const property length = {
    SHAPE("length", NUMBER, length), .unit = "m", .high = LARGEST_SHAPE_SIZE, .standard = {1},
    .help = "Along its y axis. A capsule's is between the centres of its caps."};

static const property points = {VERTICES("points", MOST_HULL_POINTS),
                                .help = "The shape is their convex hull."};

static const property faces = {
    TRIANGLES, .flags = CAIRN_PROPERTY_INTERNAL,
    .help = "The hull as it was first computed. Leave it out after changing the points."};

static const property vertices = {VERTICES("vertices", MOST_MESH_VERTICES),
                                  .help = "The corners of its triangles."};

static const property triangles = {TRIANGLES, .flags = CAIRN_PROPERTY_REQUIRED,
                                   .help =
                                       "Indices of vertices, counter-clockwise seen from outside."};

static const property columns = {SHAPE("columns", INTEGER, columns), .low = 2,
                                 .high = MOST_HEIGHTFIELD_SAMPLES, .standard = {2},
                                 .help = "Samples along x."};

static const property rows = {SHAPE("rows", INTEGER, rows), .low = 2,
                              .high = MOST_HEIGHTFIELD_SAMPLES, .standard = {2},
                              .help = "Samples along z."};

static const property spacing = {SHAPE("spacing", NUMBERS, spacing), EXTENT, .standard = {1, 1},
                                 .help = "Between columns, and between rows."};

static const property heights = {
    SHAPE_LIST("heights", heights, height_count, CAIRN_SCALAR_FLOAT, 1, MOST_HEIGHTFIELD_SAMPLES),
    .flags = CAIRN_PROPERTY_REQUIRED, .unit = "m", EITHER_WAY(LARGEST_SHAPE_SIZE),
    .help = "One for each sample, row after row."};

static const property *const no_properties[] = {NULL};

#define TYPE(key, list) (&(const schema){key, .properties = (list)})

static const schema *const shape_schemas[] = {
    [CAIRN_SHAPE_POINT] = TYPE("point", no_properties),
    [CAIRN_SHAPE_SPHERE] = TYPE("sphere", PROPERTIES(&radius)),
    [CAIRN_SHAPE_CAPSULE] = TYPE("capsule", PROPERTIES(&radius, &length)),
    [CAIRN_SHAPE_CYLINDER] = TYPE("cylinder", PROPERTIES(&radius, &length)),
    [CAIRN_SHAPE_BOX] = TYPE("box", PROPERTIES(&size)),
    [CAIRN_SHAPE_WEDGE] = TYPE("wedge", PROPERTIES(&size)),
    [CAIRN_SHAPE_HULL] = TYPE("hull", PROPERTIES(&points, &faces)),
    [CAIRN_SHAPE_PLANE] = TYPE("plane", no_properties),
    [CAIRN_SHAPE_MESH] = TYPE("mesh", PROPERTIES(&vertices, &triangles)),
    [CAIRN_SHAPE_HEIGHTFIELD] =
        TYPE("heightfield", PROPERTIES(&columns, &rows, &spacing, &heights)),
};

static const shape_record blank_shape;

const family shape_family = {.noun = "shape",
                             .plural = "shapes",
                             .schemas = shape_schemas,
                             .schema_count = COUNT_OF(shape_schemas),
                             .size = sizeof(shape_record),
                             .type_offset = offsetof(shape_record, definition.type),
                             .blank = &blank_shape};
