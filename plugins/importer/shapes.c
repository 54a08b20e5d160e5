#include "shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A hull keeps the model's furthest point in each of the directions from the middle of a cube to a
 * grid on its faces: 218 directions, the axes and diagonals among them. */
#define GRID_REACH 3
#define GRID_SIDE (2 * GRID_REACH + 1)
#define GRID_POINTS (GRID_SIDE * GRID_SIDE * GRID_SIDE)

/* A model thinner than this share of its length has no inside to give a hull its mass. */
#define FLAT_SHARE 1e-4
/* Nor has one thinner than this share of its distance from its origin, where floats are coarse. */
#define ROUNDING_SHARE 2e-5

static size_t point_count(const source *model) {
    return LIST_COUNT(&model->points, vec3);
}

static const vec3 *points_of(const source *model) {
    return LIST_ITEMS(&model->points, vec3);
}

dbox3 measure_model(const source *model) {
    dbox3 bounds = DBOX3_EMPTY;
    FOR_EACH_IN (vec3, point, &model->points)
        dbox3_add(&bounds, vec3_widen(*point));
    return bounds;
}

static dvec3 triangle_cross(const source *model, const uint32_t corners[3]) {
    dvec3 first = vec3_widen(points_of(model)[corners[0]]);
    return dvec3_cross(dvec3_sub(vec3_widen(points_of(model)[corners[1]]), first),
                       dvec3_sub(vec3_widen(points_of(model)[corners[2]]), first));
}

/* Square to the largest triangle; zero if none has any area. */
static dvec3 main_normal(const source *model) {
    dvec3 largest = DVEC3_ZERO;
    for (size_t i = 0; i < LIST_COUNT(&model->triangles, uint32_t); i += 3) {
        dvec3 cross = triangle_cross(model, LIST_ITEMS(&model->triangles, uint32_t) + i);
        largest = dvec3_dot(cross, cross) > dvec3_dot(largest, largest) ? cross : largest;
    }
    return dvec3_normalize(largest);
}

bool has_area(const source *model) {
    return dvec3_length(main_normal(model)) > 0;
}

dvec3 flat_normal(const source *model, dbox3 bounds) {
    dvec3 normal = main_normal(model);
    double low = INFINITY, high = -INFINITY;
    FOR_EACH_IN (vec3, point, &model->points) {
        low = fmin(low, dvec3_dot(normal, vec3_widen(*point)));
        high = fmax(high, dvec3_dot(normal, vec3_widen(*point)));
    }
    return high - low <= FLAT_SHARE * longest_side(bounds) +
                             ROUNDING_SHARE * dvec3_length(dbox3_centre(bounds))
               ? normal
               : DVEC3_ZERO;
}

vec3 fitted_point(const fit *fitted, vec3 point) {
    return dvec3_narrow(dvec3_scale(dvec3_sub(vec3_widen(point), fitted->pivot), fitted->scale));
}

static void add_point(arena *memory, cairn_value *list, vec3 at) {
    value_add(memory, list, NULL, value_of_floats(memory, (float[]){at.x, at.y, at.z}, 3));
}

/* `direction` is in the space where the bounds are a cube, so a long model is sampled evenly. */
static size_t furthest_point(const source *model, const fit *fitted, const int direction[3]) {
    double weights[3], record = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double extent = dvec3_at(dbox3_size(fitted->bounds), axis);
        weights[axis] = extent > 0 ? direction[axis] / extent : 0;
    }
    size_t furthest = 0;
    for (size_t i = 0; i < point_count(model); i++) {
        double reach = dvec3_dot(vec3_widen(points_of(model)[i]), dvec3_load(weights));
        if (reach > record) {
            record = reach;
            furthest = i;
        }
    }
    return furthest;
}

cairn_value make_hull(arena *memory, const source *model, const fit *fitted) {
    size_t chosen[GRID_POINTS], count = 0;
    double thickness = SHEET_THICKNESS * longest_side(fitted->bounds) * fitted->scale;
    vec3 skin = dvec3_narrow(dvec3_scale(flat_normal(model, fitted->bounds), thickness / 2));
    cairn_value points = EMPTY_LIST;
    for (int cell = 0; cell < GRID_POINTS; cell++) {
        int direction[3] = {cell % GRID_SIDE - GRID_REACH,
                            cell / GRID_SIDE % GRID_SIDE - GRID_REACH,
                            cell / GRID_SIDE / GRID_SIDE - GRID_REACH};
        if (abs(direction[0]) < GRID_REACH && abs(direction[1]) < GRID_REACH &&
            abs(direction[2]) < GRID_REACH)
            continue;
        size_t place = 0;
        chosen[count] = furthest_point(model, fitted, direction);
        while (chosen[place] != chosen[count])
            place++;
        if (place < count)
            continue;
        vec3 corner = fitted_point(fitted, points_of(model)[chosen[count++]]);
        add_point(memory, &points, vec3_add(corner, skin));
        if (vec3_length(skin) > 0)
            add_point(memory, &points, vec3_sub(corner, skin));
    }
    return RECORD_OF(memory, {"type", VALUE_TEXT("hull")}, {"points", points});
}

cairn_value make_piece(arena *memory, const convex_piece *piece) {
    cairn_value points = EMPTY_LIST;
    FOR_EACH_OF (point, piece->points, piece->point_count)
        add_point(memory, &points, *point);
    return RECORD_OF(memory, {"type", VALUE_TEXT("hull")}, {"points", points});
}

static int compare_points(const void *first, const void *second) {
    const float *a = first, *b = second;
    for (int axis = 0; axis < 3; axis++)
        if (a[axis] != b[axis])
            return a[axis] < b[axis] ? -1 : 1;
    return 0;
}

/* A model splits its vertices at creases and seams. They are joined again, since physics finds a
 * triangle's neighbours by the vertices that they share. */
cairn_value make_terrain(arena *memory, const source *model, const fit *fitted) {
    cairn_value vertices = EMPTY_LIST, triangles = EMPTY_LIST;
    vec3 *joined = arena_allocate(memory, model->points.size);
    if (!joined)
        return VALUE_NULL;
    memcpy(joined, model->points.data, model->points.size);
    size_t count = sort_unique(joined, point_count(model), sizeof *joined, compare_points);
    for (size_t i = 0; i < count; i++)
        add_point(memory, &vertices, fitted_point(fitted, joined[i]));

    const uint32_t *indices = (const uint32_t *)model->triangles.data;
    for (size_t i = 0; i < model->triangles.size / sizeof *indices; i += 3) {
        double corners[3];
        for (int k = 0; k < 3; k++) {
            const vec3 *found = bsearch(&points_of(model)[indices[i + k]], joined, count,
                                        sizeof *joined, compare_points);
            corners[k] = (double)(found - joined);
        }
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
            value_add(memory, &triangles, NULL, value_of_doubles(memory, corners, 3));
    }
    return RECORD_OF(memory, {"type", VALUE_TEXT("mesh")}, {"vertices", vertices},
                     {"triangles", triangles});
}

cairn_value make_heightfield(arena *memory, const levels *picture, double spacing, double height,
                             double white) {
    cairn_value heights = EMPTY_LIST;
    FOR_EACH_OF (sample, picture->samples, (size_t)picture->width * picture->height)
        value_add(memory, &heights, NULL, VALUE_FLOAT(height * *sample / white));
    return RECORD_OF(memory, {"type", VALUE_TEXT("heightfield")},
                     {"columns", VALUE_INTEGER(picture->width)},
                     {"rows", VALUE_INTEGER(picture->height)},
                     {"spacing", LIST_OF(memory, VALUE_NUMBER(spacing), VALUE_NUMBER(spacing))},
                     {"heights", heights});
}
