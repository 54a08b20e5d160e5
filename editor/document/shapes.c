#include "document/shapes.h"

#include "document/queries.h"

#include <string.h>

static bool is_a(const json_t *shape, const char *type) {
    return !strcmp(text_of(shape, "type"), type);
}

static double number_of(const json_t *shape, const char *key) {
    return json_number_value(json_object_get(shape, key));
}

vector shape_size(const json_t *shape) {
    double width = 2 * number_of(shape, "radius"), length = number_of(shape, "length");
    if (json_object_get(shape, "size"))
        return vector_from_json(json_object_get(shape, "size"));
    return VECTOR(width, is_a(shape, "cylinder") ? length : length + width, width);
}

static double boldest(double a, double b) {
    return fmax(a, 1 / a) >= fmax(b, 1 / b) ? a : b;
}

static void scale_element(json_t *array, size_t index, double factor) {
    double value = json_number_value(json_array_get(array, index));
    json_array_set_new(array, index, number_to_json(value * factor));
}

static void scale_points(json_t *shape, vector factors) {
    json_t *points = json_object_get(shape, is_a(shape, "hull") ? "points" : "vertices"), *point;
    size_t index;
    json_array_foreach (points, index, point)
        for (int axis = 0; axis < 3; axis++)
            scale_element(point, axis, factors.at[axis]);
    /* A hull's faces are found again, since rounding may have left them not quite convex. */
    if (is_a(shape, "hull"))
        json_object_del(shape, "triangles");
}

static void scale_round(json_t *shape, vector *factors) {
    vector size = shape_size(shape);
    factors->x = factors->z = boldest(factors->x, factors->z);
    if (is_a(shape, "sphere"))
        *factors = times(ONES, boldest(factors->x, factors->y));
    size = times_each(size, *factors);
    json_object_set_new(shape, "radius", number_to_json(size.x / 2));
    if (!is_a(shape, "sphere"))
        json_object_set_new(
            shape, "length",
            number_to_json(is_a(shape, "capsule") ? fmax(size.y - size.x, 0) : size.y));
}

json_t *shape_scaled(const json_t *shape, vector *factors) {
    json_t *scaled = json_deep_copy(shape), *heights = json_object_get(scaled, "heights");
    if (json_object_get(shape, "size")) {
        json_object_set_new(scaled, "size",
                            vector_to_json(times_each(shape_size(shape), *factors)));
    } else if (json_object_get(shape, "radius")) {
        scale_round(scaled, factors);
    } else if (heights) {
        scale_element(json_object_get(scaled, "spacing"), 0, factors->x);
        scale_element(json_object_get(scaled, "spacing"), 1, factors->z);
        for (size_t index = 0; index < json_array_size(heights); index++)
            scale_element(heights, index, factors->y);
    } else if (is_a(shape, "hull") || is_a(shape, "mesh")) {
        scale_points(scaled, *factors);
    } else {
        *factors = ONES;
    }
    return scaled;
}

json_t *shape_mirrored(const json_t *shape, int axis) {
    if (is_a(shape, "plane") || is_a(shape, "heightfield"))
        return NULL;
    json_t *image = json_deep_copy(shape), *triangle;
    size_t index;
    scale_points(image, along(ONES, unit_axis(axis), -2));
    json_array_foreach (json_object_get(image, "triangles"), index, triangle) {
        json_array_insert(triangle, 0, json_array_get(triangle, 1));
        json_array_remove(triangle, 2);
    }
    return image;
}
