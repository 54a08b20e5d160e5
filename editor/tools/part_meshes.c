#include "tools/part_meshes.h"

#include <formats/list.h>
#include <formats/packing.h>
#include <formats/tessellate.h>
#include <formats/text.h>
#include <stdio.h>

#define GEAR_PREFIX "gear of "
#define GEAR_SUFFIX " teeth"

static mesh_builder start_mesh(const draft *plan) {
    return (mesh_builder){{.memory = plan->memory}, {.memory = plan->memory}};
}

static const char *add_resource(draft *plan, const char *name, mesh_builder *mesh) {
    size_t vertices = LIST_COUNT(&mesh->vertices, cairn_vertex);
    size_t triangles = LIST_COUNT(&mesh->indices, uint32_t) / 3;
    byte_buffer text = {.memory = plan->memory};
    buffer_append(&mesh->vertices, mesh->indices.data, mesh->indices.size);
    if (context_find(plan->sim, ITEM_RESOURCE, name) || plan->memory->failed)
        return name;
    plan->memory->failed |= !pack(mesh->vertices.data, mesh_layout(vertices, triangles), &text);
    draft_add(plan, ITEM_RESOURCE,
              RECORD_OF(plan->memory, {"name", VALUE_TEXT(name)}, {"type", VALUE_TEXT("mesh")},
                        {"vertices", VALUE_INTEGER(vertices)},
                        {"triangles", VALUE_INTEGER(triangles)},
                        {"data", VALUE_TEXT(buffer_text(&text))}));
    return name;
}

/* Its corners go counter-clockwise, and two may coincide. With no `normals` it is flat. */
static void add_quad(mesh_builder *mesh, const dvec3 corners[4], const dvec3 *normals) {
    uint32_t first = (uint32_t)LIST_COUNT(&mesh->vertices, cairn_vertex);
    dvec3 flat = dvec3_normalize(
        dvec3_cross(dvec3_sub(corners[2], corners[0]), dvec3_sub(corners[3], corners[1])));
    for (int corner = 0; corner < 4; corner++) {
        dvec3 at = corners[corner], normal = normals ? normals[corner] : flat;
        cairn_vertex vertex = {{(float)at.x, (float)at.y, (float)at.z},
                               {(float)normal.x, (float)normal.y, (float)normal.z},
                               {(float)at.x, (float)at.z}};
        LIST_ADD(&mesh->vertices, vertex);
    }
    const uint32_t indices[] = {first, first + 1, first + 2, first, first + 2, first + 3};
    LIST_ADD(&mesh->indices, indices);
}

/* Gears */

static double involute(double angle) {
    return cairn_tan(angle) - angle;
}

/* The teeth are standard ones, with a pressure angle of 20 degrees. Below the base circle a flank
 * is radial. */
dvec3 gear_outline_point(int teeth, int index) {
    static const double PRESSURE_ANGLE = PI / 9;
    static const double heights[] = {-1.25, -0.4, 0.3, 1}; /* in modules, over the pitch circle */
    static const double FILL = 0.94; /* of half the pitch; the rest is backlash */
    int tooth = index / GEAR_POINTS_A_TOOTH, corner = index % GEAR_POINTS_A_TOOTH;
    bool is_rising = corner < GEAR_POINTS_A_TOOTH / 2;
    double radius = 1 + heights[is_rising ? corner : GEAR_POINTS_A_TOOTH - 1 - corner] * 2 / teeth;
    double half_width = FILL * PI / (2 * teeth) + involute(PRESSURE_ANGLE) -
                        involute(cairn_acos(fmin(cairn_cos(PRESSURE_ANGLE) / radius, 1)));
    double angle = 2 * PI * tooth / teeth + (is_rising ? -half_width : half_width);
    return DVEC3(radius * cairn_cos(angle), 0, -radius * cairn_sin(angle));
}

/* The gear's section runs from the middle of one face to that of the other, over a thin web and a
 * thick rim. */
static dvec3 gear_point(int teeth, int index, size_t ring) {
    static const double radii[] = {0, 0.72, 0.78}, heights[] = {0.2, 0.2, 0.5, 0.5};
    size_t from_middle = ring < COUNT_OF(heights) ? ring : 2 * COUNT_OF(heights) - 1 - ring;
    dvec3 point = gear_outline_point(teeth, index % (teeth * GEAR_POINTS_A_TOOTH));
    if (from_middle < COUNT_OF(radii))
        point = dvec3_scale(dvec3_normalize(point),
                            radii[from_middle] * dvec3_length(gear_outline_point(teeth, 0)));
    point.y = from_middle == ring ? heights[from_middle] : -heights[from_middle];
    return point;
}

const char *part_mesh_gear(draft *plan, int teeth) {
    enum { BANDS = 7 };
    char name[sizeof GEAR_PREFIX "-2147483648" GEAR_SUFFIX];
    snprintf(name, sizeof name, GEAR_PREFIX "%d" GEAR_SUFFIX, teeth);
    mesh_builder mesh = start_mesh(plan);
    for (size_t band = 0; band < BANDS; band++)
        for (int index = 0; index < teeth * GEAR_POINTS_A_TOOTH; index++)
            add_quad(&mesh,
                     (dvec3[]){gear_point(teeth, index, band), gear_point(teeth, index, band + 1),
                               gear_point(teeth, index + 1, band + 1),
                               gear_point(teeth, index + 1, band)},
                     NULL);
    return add_resource(plan, arena_copy(plan->memory, text_bytes(name)), &mesh);
}

/* A pasted mesh may have had a number put after its name. */
int part_mesh_teeth(const char *name) {
    char *end;
    if (strncmp(name, GEAR_PREFIX, strlen(GEAR_PREFIX)) != 0)
        return 0;
    long teeth = strtol(name + strlen(GEAR_PREFIX), &end, 10);
    bool is_gear = !strncmp(end, GEAR_SUFFIX, strlen(GEAR_SUFFIX));
    return is_gear && teeth >= GEAR_FEWEST_TEETH && teeth <= GEAR_MOST_TEETH ? (int)teeth : 0;
}

/* Chains */

enum { BEND_STATIONS = 6, WIRE_SIDES = 8 };

/* The wire goes round two half circles, and is straight between them. */
static dvec3 wire_point(int station, int side, dvec3 *normal) {
    static const double WIRE_RADIUS = 0.1, BEND_RADIUS = 0.22;
    int bend = station / BEND_STATIONS % 2;
    double along = PI * (bend + station % BEND_STATIONS / (BEND_STATIONS - 1.0));
    double round = 2 * PI * side / WIRE_SIDES;
    dvec3 outward = DVEC3(cairn_cos(along), cairn_sin(along), 0);
    dvec3 centre = DVEC3(0, (bend ? -1 : 1) * (0.5 + WIRE_RADIUS - BEND_RADIUS), 0);
    *normal = dvec3_add(dvec3_scale(outward, cairn_cos(round)), DVEC3(0, 0, cairn_sin(round)));
    return dvec3_add_scaled(dvec3_add_scaled(centre, outward, BEND_RADIUS), *normal, WIRE_RADIUS);
}

const char *part_mesh_chain_link(draft *plan) {
    mesh_builder mesh = start_mesh(plan);
    for (int station = 0; station < 2 * BEND_STATIONS; station++) {
        for (int side = 0; side < WIRE_SIDES; side++) {
            dvec3 corners[4], normals[4];
            for (int corner = 0; corner < 4; corner++)
                corners[corner] = wire_point(station + (corner == 1 || corner == 2),
                                             side + (corner >= 2), &normals[corner]);
            add_quad(&mesh, corners, normals);
        }
    }
    return add_resource(plan, "chain link", &mesh);
}

/* Tracks */

/* A trapezium, drawn out along z. */
typedef struct bar {
    double x, bottom, top, bottom_width, top_width;
    double z, depth;
} bar;

/* Corners are numbered as a box's are. */
static dvec3 bar_corner(const bar *shape, int corner) {
    double width = corner & 2 ? shape->top_width : shape->bottom_width;
    return DVEC3(shape->x + (corner & 1 ? width : -width) / 2,
                 corner & 2 ? shape->top : shape->bottom,
                 shape->z + (corner & 4 ? shape->depth : -shape->depth) / 2);
}

/* It is drawn as two pads, so that a track of few links, which is cheap to solve, looks fine. */
const char *part_mesh_track_shoe(draft *plan) {
    static const bar bars[] = {
        {-0.25, -0.1, 0.5, 0.46, 0.42, 0, 1},     {0.25, -0.1, 0.5, 0.46, 0.42, 0, 1},
        {-0.25, -0.5, -0.1, 0.14, 0.24, 0, 0.94}, {0.25, -0.5, -0.1, 0.14, 0.24, 0, 0.94},
        {0, 0.02, 0.38, 1.04, 1.04, -0.34, 0.16}, {0, 0.02, 0.38, 1.04, 1.04, 0.34, 0.16},
    };
    static const int faces[][4] = {{4, 5, 7, 6}, {0, 2, 3, 1}, {1, 3, 7, 5},
                                   {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}};
    mesh_builder mesh = start_mesh(plan);
    FOR_EACH_OF (shape, bars, COUNT_OF(bars)) {
        for (size_t face = 0; face < COUNT_OF(faces); face++) {
            dvec3 corners[4];
            for (int corner = 0; corner < 4; corner++)
                corners[corner] = bar_corner(shape, faces[face][corner]);
            add_quad(&mesh, corners, NULL);
        }
    }
    return add_resource(plan, "track shoe", &mesh);
}
