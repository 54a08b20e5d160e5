#include "document/shapes.h"

#include "document/queries.h"

#include <string.h>

static bool is_a(const cairn_value *shape, const char *type) {
    return !strcmp(text_of(shape, "type"), type);
}

static double number_of(const cairn_value *shape, const char *key) {
    return value_number(value_get(shape, key));
}

dvec3 shape_size(const cairn_value *shape) {
    double width = 2 * number_of(shape, "radius"), length = number_of(shape, "length");
    if (value_get(shape, "size"))
        return vector_from_value(value_get(shape, "size"));
    return DVEC3(width, is_a(shape, "cylinder") ? length : length + width, width);
}

static double farthest_from_one(double a, double b) {
    return fmax(a, 1 / a) >= fmax(b, 1 / b) ? a : b;
}

/* Each element of a list takes the next of `count` factors, in a cycle. */
static void scale_list(arena *memory, cairn_value *list, const double *factors, size_t count) {
    size_t index = 0;
    EDIT_EACH_VALUE (element, memory, list)
        *element = number_value(value_number(element) * factors[index++ % count]);
}

static void scale_points(arena *memory, cairn_value *shape, dvec3 factors) {
    cairn_value *points = value_edit(memory, shape, is_a(shape, "hull") ? "points" : "vertices");
    EDIT_EACH_VALUE (point, memory, points)
        scale_list(memory, point, DVEC3_ARRAY(factors), 3);
    /* A hull's faces are found again, since rounding may have left them not quite convex. */
    if (is_a(shape, "hull"))
        value_remove(memory, shape, "triangles");
}

static void scale_round(arena *memory, cairn_value *shape, dvec3 *factors) {
    dvec3 size = shape_size(shape);
    factors->x = factors->z = farthest_from_one(factors->x, factors->z);
    if (is_a(shape, "sphere"))
        *factors = dvec3_scale(DVEC3_ONE, farthest_from_one(factors->x, factors->y));
    size = dvec3_multiply(size, *factors);
    value_set(memory, shape, "radius", number_value(size.x / 2));
    if (!is_a(shape, "sphere"))
        value_set(memory, shape, "length",
                  number_value(is_a(shape, "capsule") ? fmax(size.y - size.x, 0) : size.y));
}

cairn_value shape_scaled(arena *memory, const cairn_value *shape, dvec3 *factors) {
    cairn_value scaled = value_or(shape, EMPTY_RECORD);
    if (value_get(shape, "size")) {
        value_set(memory, &scaled, "size",
                  vector_value(memory, dvec3_multiply(shape_size(shape), *factors)));
    } else if (value_get(shape, "radius")) {
        scale_round(memory, &scaled, factors);
    } else if (value_get(shape, "heights")) {
        scale_list(memory, value_edit(memory, &scaled, "spacing"),
                   (double[]){factors->x, factors->z}, 2);
        scale_list(memory, value_edit(memory, &scaled, "heights"), &factors->y, 1);
    } else if (is_a(shape, "hull") || is_a(shape, "mesh")) {
        scale_points(memory, &scaled, *factors);
    } else {
        *factors = DVEC3_ONE;
    }
    return scaled;
}

cairn_value shape_mirrored(arena *memory, const cairn_value *shape, int axis) {
    if (!shape || is_a(shape, "plane") || is_a(shape, "heightfield"))
        return VALUE_NULL;
    cairn_value image = *shape;
    scale_points(memory, &image, dvec3_add_scaled(DVEC3_ONE, dvec3_axis(axis), -2));
    cairn_value *triangles = value_edit(memory, &image, "triangles");
    EDIT_EACH_VALUE (triangle, memory, triangles)
        if (value_count(triangle) == 3)
            *triangle = LIST_OF(memory, triangle->items[1], triangle->items[0], triangle->items[2]);
    return image;
}
