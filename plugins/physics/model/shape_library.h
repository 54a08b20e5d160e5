/* A world's shapes, one for each geometry, and the names that some go by. */
#ifndef PHYSICS_MODEL_SHAPE_LIBRARY_H
#define PHYSICS_MODEL_SHAPE_LIBRARY_H

#include "model/catalogue.h"
#include "model/string_pool.h"
#include "shapes/shape.h"

typedef struct shelved_shape {
    shape *shape;    /* NULL in a free slot */
    uint64_t recipe; /* the hash of the definition that it was first asked for by */
    uint32_t holders;
} shelved_shape;

typedef struct named_shape {
    const char *name; /* NULL in a free slot */
    shape *shape;
    uint32_t first_part; /* of those that use the name, and on by part.of_named_shape */
} named_shape;

/* Empty when zeroed. */
typedef struct shape_library {
    ARRAY(shelved_shape) shelf;
    lookup by_hash, by_recipe;
    slot_list free_shelf, perhaps_unheld;

    ARRAY(named_shape) names;
    lookup by_name;
    slot_list free_names;
} shape_library;

/* The shape with this definition, made if need be; or NULL. Unless something then holds it, it
 * lasts until the next sweep. */
shape *shapes_obtain(heap *heap, shape_library *library, const shape_definition *definition,
                     cairn_error *error);
void shapes_hold(shape_library *library, const shape *shape);
void shapes_release(heap *heap, shape_library *library, const shape *shape);
/* Destroys what nothing holds. */
void shapes_sweep(heap *heap, shape_library *library);

/* These give a slot of `names`, or NONE. */
uint32_t shapes_find_name(const shape_library *library, const char *name);
uint32_t shapes_require_name(const shape_library *library, const char *name, cairn_error *error);

/* Adds the name, or gives it another shape. It is for the caller to change the name's parts. */
void shapes_set_name(heap *heap, string_pool *strings, shape_library *library, const char *name,
                     shape *shape);
/* No part may use it. */
void shapes_remove_name(heap *heap, string_pool *strings, shape_library *library, uint32_t slot);

typedef ARRAY(const named_shape *) named_shape_list;

/* Sorted, in an array from `heap`. */
named_shape_list shapes_list_names(heap *heap, const shape_library *library);

#endif
