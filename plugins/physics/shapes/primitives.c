/* The shapes that a few numbers define. */
#include "shapes/kinds.h"
#include "shapes/polyhedron.h"

static box3 centred_bounds(vec3 half) {
    return (box3){vec3_negate(half), half};
}

static symmetric3 axial_inertia(double along, double across) {
    return (symmetric3){.xx = (float)across, .yy = (float)along, .zz = (float)across};
}

static bool point_build(heap *heap, const shape_definition *given, shape *shape,
                        cairn_error *error) {
    (void)heap, (void)given, (void)shape, (void)error;
    return true;
}

static bool plane_build(heap *heap, const shape_definition *given, shape *shape,
                        cairn_error *error) {
    (void)heap, (void)given, (void)error;
    shape->outer_radius = shape->sweep_radius = INFINITY;
    return true;
}

static bool capsule_build(heap *heap, const shape_definition *given, shape *shape,
                          cairn_error *error) {
    (void)heap;
    if (!check_length("radius", given->radius, SMALLEST_SHAPE_SIZE, error) ||
        !check_length("length", given->length, 0, error))
        return false;
    double radius = shape->definition.radius = given->radius;
    double length = shape->definition.length = given->length;
    double squared = radius * radius;
    double tube = PI * squared * length, caps = 4 * PI / 3 * squared * radius;
    double along = tube * squared / 2 + caps * 0.4 * squared;
    double across = tube * (squared / 4 + length * length / 12) +
                    caps * (0.4 * squared + length * length / 4 + 0.375 * length * radius);
    shape->volume = (float)(tube + caps);
    shape->inertia = axial_inertia(along / (tube + caps), across / (tube + caps));
    shape->inner_radius = given->radius;
    shape->sweep_radius = given->length / 2;
    shape->outer_radius = given->radius + given->length / 2;
    shape->bounds = centred_bounds((vec3){given->radius, shape->outer_radius, given->radius});
    return true;
}

static bool sphere_build(heap *heap, const shape_definition *given, shape *shape,
                         cairn_error *error) {
    return capsule_build(heap, &(shape_definition){.radius = given->radius}, shape, error);
}

static bool cylinder_build(heap *heap, const shape_definition *given, shape *shape,
                           cairn_error *error) {
    (void)heap;
    if (!check_length("radius", given->radius, SMALLEST_SHAPE_SIZE, error) ||
        !check_length("length", given->length, SMALLEST_SHAPE_SIZE, error))
        return false;
    double radius = shape->definition.radius = given->radius;
    double length = shape->definition.length = given->length;
    double squared = radius * radius;
    shape->volume = (float)(PI * squared * length);
    shape->inertia = axial_inertia(squared / 2, squared / 4 + length * length / 12);
    shape->inner_radius = minimum(given->radius, given->length / 2);
    shape->sweep_radius = maximum(given->radius, given->length / 2);
    shape->outer_radius = (float)sqrt(squared + length * length / 4);
    shape->bounds = centred_bounds((vec3){given->radius, given->length / 2, given->radius});
    return true;
}

/* A polyhedron on the first corners of a box, whose index has a bit for +x, +z and +y. */
static bool block_build(heap *heap, vec3 size, triangle_list surface, shape *shape,
                        cairn_error *error) {
    if (!check_length("size", size.x, SMALLEST_SHAPE_SIZE, error) ||
        !check_length("size", size.y, SMALLEST_SHAPE_SIZE, error) ||
        !check_length("size", size.z, SMALLEST_SHAPE_SIZE, error))
        return false;
    vec3 corners[8];
    for (uint32_t i = 0; i < 8; i++)
        corners[i] = vec3_multiply(
            size, (vec3){i & 1 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f});
    surface.vertices = corners;
    shape->definition.size = size;
    polyhedron_build(heap, &surface, shape);
    return true;
}

static bool box_build(heap *heap, const shape_definition *given, shape *shape, cairn_error *error) {
    static const uint32_t triangles[] = {0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7, 0, 4, 5, 0, 5, 1,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    if (!block_build(heap, given->size, (triangle_list){8, 12, NULL, triangles}, shape, error))
        return false;
    /* Summing over triangles leaves rounding errors where symmetry demands zero. */
    shape->centre = vec3_all(0);
    shape->inertia.xy = shape->inertia.xz = shape->inertia.yz = 0;
    return true;
}

static bool wedge_build(heap *heap, const shape_definition *given, shape *shape,
                        cairn_error *error) {
    static const uint32_t triangles[] = {0, 1, 3, 0, 3, 2, 0, 4, 5, 0, 5, 1,
                                         2, 3, 5, 2, 5, 4, 0, 2, 4, 1, 5, 3};
    return block_build(heap, given->size, (triangle_list){6, 8, NULL, triangles}, shape, error);
}

static triangle_list wedge_surface(heap *heap, shape *wedge) {
    (void)heap;
    return wedge->polyhedron->surface;
}

const shape_traits point_traits = {.core = CORE_POINT, .is_primitive = true, .build = point_build};
const shape_traits sphere_traits = {
    .core = CORE_POINT, .is_primitive = true, .build = sphere_build};
const shape_traits capsule_traits = {
    .core = CORE_SEGMENT, .has_axis = true, .is_primitive = true, .build = capsule_build};
const shape_traits cylinder_traits = {
    .core = CORE_CYLINDER, .has_axis = true, .is_primitive = true, .build = cylinder_build};
const shape_traits box_traits = {.core = CORE_BOX, .is_primitive = true, .build = box_build};
const shape_traits wedge_traits = {
    .core = CORE_POLYHEDRON, .is_primitive = true, .build = wedge_build, .surface = wedge_surface};
const shape_traits plane_traits = {.class = SHAPE_HALF_SPACE, .build = plane_build};
