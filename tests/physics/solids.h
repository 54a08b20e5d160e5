/* Every kind of solid and of floor, for tests that make one promise of them all. */
#ifndef TESTS_PHYSICS_SOLIDS_H
#define TESTS_PHYSICS_SOLIDS_H

#include "test_mechanics.h"

typedef enum solid {
    SOLID_SPHERE,
    SOLID_CAPSULE,
    SOLID_CYLINDER, /* this and those after it have a flat base */
    SOLID_BOX,
    SOLID_HULL, /* a prism of six sides */
    SOLID_WEDGE,
    SOLID_COUNT
} solid;

extern const char *const solid_names[SOLID_COUNT];

typedef struct solid_text {
    char text[768];
} solid_text;

/* The "shape" member of a solid that is `size` tall, and no wider. */
#define SOLID(kind, size) (solid_member(kind, size).text)
solid_text solid_member(solid kind, double size);
/* For a size of 1. */
double solid_volume(solid kind);

typedef enum floor_kind { FLOOR_MESH, FLOOR_HEIGHTFIELD, FLOOR_TILES, FLOOR_COUNT } floor_kind;

extern const char *const floor_names[FLOOR_COUNT];

/* A level square at y = 0, centred on the origin, `cells` across. */
void add_floor(test_world *world, floor_kind kind, int cells, double cell_size);

#endif
