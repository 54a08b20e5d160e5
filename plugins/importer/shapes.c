#include "shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A hull keeps the model's furthest point in each of the directions from the middle of a cube to a
 * grid on its faces: 218 directions, the axes and diagonals among them. */
#define GRID_REACH 3
#define GRID_SIDE (2 * GRID_REACH + 1)
#define GRID_POINTS (GRID_SIDE * GRID_SIDE * GRID_SIDE)

typedef struct point {
    float at[3];
} point;

static size_t point_count(const source *model) {
    return model->points.size / sizeof(point);
}

static const point *points_of(const source *model) {
    return (const point *)model->points.data;
}

fit measure_model(const source *model) {
    fit fitted = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, {0}, 1};
    for (size_t i = 0; i < point_count(model); i++) {
        for (int axis = 0; axis < 3; axis++) {
            fitted.low[axis] = fminf(fitted.low[axis], points_of(model)[i].at[axis]);
            fitted.high[axis] = fmaxf(fitted.high[axis], points_of(model)[i].at[axis]);
        }
    }
    return fitted;
}

static cairn_value start_shape(arena *memory, const char *type) {
    cairn_value shape = EMPTY_RECORD;
    value_add(memory, &shape, "type", VALUE_TEXT(type));
    return shape;
}

static void add_point(arena *memory, cairn_value *list, const point *original, const fit *fitted) {
    float placed[3];
    for (int axis = 0; axis < 3; axis++)
        placed[axis] = (float)((original->at[axis] - fitted->pivot[axis]) * fitted->scale);
    value_add(memory, list, NULL, value_of_floats(memory, placed, 3));
}

/* `direction` is in the space where the bounds are a cube, so a long model is sampled evenly. */
static size_t furthest_point(const source *model, const fit *fitted, const int direction[3]) {
    double weights[3], record = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double extent = (double)fitted->high[axis] - fitted->low[axis];
        weights[axis] = extent > 0 ? direction[axis] / extent : 0;
    }
    size_t furthest = 0;
    for (size_t i = 0; i < point_count(model); i++) {
        const float *at = points_of(model)[i].at;
        double reach = at[0] * weights[0] + at[1] * weights[1] + at[2] * weights[2];
        if (reach > record) {
            record = reach;
            furthest = i;
        }
    }
    return furthest;
}

cairn_value make_hull(arena *memory, const source *model, const fit *fitted) {
    size_t chosen[GRID_POINTS], count = 0;
    cairn_value shape = start_shape(memory, "hull"), points = EMPTY_LIST;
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
        if (place == count)
            add_point(memory, &points, &points_of(model)[chosen[count++]], fitted);
    }
    value_add(memory, &shape, "points", points);
    return shape;
}

static int compare_points(const void *first, const void *second) {
    const point *a = first, *b = second;
    for (int axis = 0; axis < 3; axis++)
        if (a->at[axis] != b->at[axis])
            return a->at[axis] < b->at[axis] ? -1 : 1;
    return 0;
}

static size_t sort_unique(point *points, size_t count) {
    qsort(points, count, sizeof *points, compare_points);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || compare_points(&points[i], &points[kept - 1]))
            points[kept++] = points[i];
    return kept;
}

/* A model splits its vertices at creases and seams. They are joined again, since physics finds a
 * triangle's neighbours by the vertices that they share. */
cairn_value make_terrain(arena *memory, const source *model, const fit *fitted) {
    cairn_value shape = start_shape(memory, "mesh"), vertices = EMPTY_LIST, triangles = EMPTY_LIST;
    point *joined = arena_allocate(memory, model->points.size);
    if (!joined)
        return shape;
    memcpy(joined, model->points.data, model->points.size);
    size_t count = sort_unique(joined, point_count(model));
    for (size_t i = 0; i < count; i++)
        add_point(memory, &vertices, &joined[i], fitted);

    const uint32_t *indices = (const uint32_t *)model->triangles.data;
    for (size_t i = 0; i < model->triangles.size / sizeof *indices; i += 3) {
        double corners[3];
        for (int k = 0; k < 3; k++) {
            const point *found = bsearch(&points_of(model)[indices[i + k]], joined, count,
                                         sizeof *joined, compare_points);
            corners[k] = (double)(found - joined);
        }
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
            value_add(memory, &triangles, NULL, value_of_doubles(memory, corners, 3));
    }
    value_add(memory, &shape, "vertices", vertices);
    value_add(memory, &shape, "triangles", triangles);
    return shape;
}

cairn_value make_heightfield(arena *memory, const image *picture, double spacing, double height) {
    cairn_value shape = start_shape(memory, "heightfield"), heights = EMPTY_LIST;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        const uint8_t *pixel = &picture->pixels[4 * i];
        value_add(memory, &heights, NULL,
                  VALUE_FLOAT(height * (pixel[0] + pixel[1] + pixel[2]) / (3 * 255)));
    }
    value_add(memory, &shape, "columns", VALUE_INTEGER(picture->width));
    value_add(memory, &shape, "rows", VALUE_INTEGER(picture->height));
    value_add(memory, &shape, "spacing", value_of_doubles(memory, (double[]){spacing, spacing}, 2));
    value_add(memory, &shape, "heights", heights);
    return shape;
}
