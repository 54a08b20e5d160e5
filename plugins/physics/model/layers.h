/* Layers, as they are given: each has a name, and lists those that it collides with. */
#ifndef PHYSICS_MODEL_LAYERS_H
#define PHYSICS_MODEL_LAYERS_H

#include "model/string_pool.h"

enum { LAYER_FREE, LAYER_TERRAIN, LAYER_NONCOLLIDING, BUILT_IN_LAYERS, MOST_LAYERS = 64 };

typedef struct layer {
    const char *name;  /* NULL in a free slot */
    uint64_t collides; /* a bit a slot */
    uint32_t part_count;
} layer;

typedef struct layer_table {
    layer slots[MOST_LAYERS];
    uint8_t free_slots[MOST_LAYERS]; /* as a catalogue's */
    uint32_t free_count;
} layer_table;

/* The slots in the order that files have: those built in, then the others by name. */
typedef struct layer_order {
    uint8_t slots[MOST_LAYERS];
    uint32_t count;
} layer_order;

extern const layer built_in_layers[BUILT_IN_LAYERS];

void layers_start(layer_table *layers);
layer_order layers_in_order(const layer_table *layers);

/* These three give a slot, or NONE. */
uint32_t layers_find(const layer_table *layers, const char *name);
uint32_t layers_require(const layer_table *layers, const char *name, cairn_error *error);
/* The name must be new. The layer lists nothing. */
uint32_t layers_add(heap *heap, string_pool *strings, layer_table *layers, const char *name,
                    cairn_error *error);

/* No part may be on it, and no other layer may list it. */
void layers_remove(string_pool *strings, layer_table *layers, uint32_t slot);

void layers_fill_matrix(const layer_table *layers, uint64_t meets[MOST_LAYERS]);

static inline uint64_t layer_bit(uint32_t slot) {
    return UINT64_C(1) << slot;
}

#endif
