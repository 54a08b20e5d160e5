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

static void begin_shape(const char *type, json_writer *writer) {
    json_begin_object(writer, JSON_ONE_LINE);
    json_write_key(writer, "type");
    json_write_string(writer, type);
}

static void write_point(const point *original, const fit *fitted, json_writer *writer) {
    float placed[3];
    for (int axis = 0; axis < 3; axis++)
        placed[axis] = (float)((original->at[axis] - fitted->pivot[axis]) * fitted->scale);
    json_write_floats(writer, placed, 3);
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

void write_hull(const source *model, const fit *fitted, json_writer *writer) {
    size_t chosen[GRID_POINTS], count = 0;
    begin_shape("hull", writer);
    json_write_key(writer, "points");
    json_begin_array(writer, JSON_ONE_LINE);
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
            write_point(&points_of(model)[chosen[count++]], fitted, writer);
    }
    json_end_array(writer);
    json_end_object(writer);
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
bool write_terrain(const source *model, const fit *fitted, json_writer *writer) {
    point *joined = malloc(model->points.size);
    if (!joined)
        return false;
    memcpy(joined, model->points.data, model->points.size);
    size_t count = sort_unique(joined, point_count(model));

    begin_shape("mesh", writer);
    json_write_key(writer, "vertices");
    json_begin_array(writer, JSON_ONE_LINE);
    for (size_t i = 0; i < count; i++)
        write_point(&joined[i], fitted, writer);
    json_end_array(writer);

    json_write_key(writer, "triangles");
    json_begin_array(writer, JSON_ONE_LINE);
    const uint32_t *indices = (const uint32_t *)model->triangles.data;
    for (size_t i = 0; i < model->triangles.size / sizeof *indices; i += 3) {
        double corners[3];
        for (int k = 0; k < 3; k++) {
            const point *found = bsearch(&points_of(model)[indices[i + k]], joined, count,
                                         sizeof *joined, compare_points);
            corners[k] = (double)(found - joined);
        }
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
            json_write_doubles(writer, corners, 3);
    }
    json_end_array(writer);
    json_end_object(writer);
    free(joined);
    return true;
}

void write_heightfield(const image *picture, double spacing, double height, json_writer *writer) {
    begin_shape("heightfield", writer);
    json_write_key(writer, "columns");
    json_write_unsigned(writer, picture->width);
    json_write_key(writer, "rows");
    json_write_unsigned(writer, picture->height);
    json_write_key(writer, "spacing");
    json_write_doubles(writer, (double[]){spacing, spacing}, 2);
    json_write_key(writer, "heights");
    json_begin_array(writer, JSON_ONE_LINE);
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        const uint8_t *pixel = &picture->pixels[4 * i];
        json_write_float(writer, (float)(height * (pixel[0] + pixel[1] + pixel[2]) / (3 * 255)));
    }
    json_end_array(writer);
    json_end_object(writer);
}
