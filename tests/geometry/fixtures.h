/* Seeded shapes and poses, shared by the geometry tests and the benchmark. */
#ifndef TESTS_GEOMETRY_FIXTURES_H
#define TESTS_GEOMETRY_FIXTURES_H

#include "core/precise.h"
#include "narrowphase/collide.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { CONVEX_TYPES = CAIRN_SHAPE_PLANE };

/* Holds every shape that is made here. */
extern heap test_heap;

/* Frees those shapes and restarts the random numbers: a cmocka teardown. */
int reset_fixtures(void **state);

uint32_t random_bits(void);
float random_between(float low, float high);
vec3 random_vector(float reach);
vec3 random_direction(void);
quat random_rotation(void);
quat turn_about(vec3 axis, float angle);

/* Each ends the program if the shape is refused. */
shape *make_shape(shape_definition definition);
shape *make_box(float x, float y, float z);
shape *make_round(cairn_shape_type type, float radius, float length);
shape *make_rock(uint32_t points, vec3 radii);
/* From half of `size` across to twice it. */
shape *random_convex(cairn_shape_type type, float size);

typedef float height_function(float x, float z);

typedef enum ground_form { AS_HEIGHTFIELD, AS_MESH, AS_SOUP, GROUND_FORMS } ground_form;

/* A square of ground, placed with its middle at the world's origin. A soup's triangles share no
 * vertex, and degenerate ones lie among them. */
placed_shape make_ground(ground_form form, uint32_t cells, float spacing, height_function *height);

static inline placed_shape place(const shape *shape, vec3 position, quat rotation) {
    return (placed_shape){shape, {vec3_widen(position), rotation}};
}

#endif
