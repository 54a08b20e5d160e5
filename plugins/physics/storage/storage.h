/* A world as chunks. docs/physics-chunks.md specifies them. */
#ifndef PHYSICS_STORAGE_STORAGE_H
#define PHYSICS_STORAGE_STORAGE_H

#include "world.h"

enum { CHUNK_SCHEMA = 1 };

/* In the order that they are read in. */
typedef enum chunk_role {
    CHUNK_WORLD,
    CHUNK_SHAPES,
    CHUNK_OBJECTS, /* plus a cairn_kind */
    CHUNK_ROLE_COUNT = CHUNK_OBJECTS + CAIRN_FORCE + 1
} chunk_role;

static const char chunk_types[CHUNK_ROLE_COUNT][sizeof "WRLD"] = {"WRLD", "SHAP", "PART", "CONS",
                                                                  "FORC"};

/* False if the sink refuses a chunk. */
bool storage_save(cairn_world *world, const cairn_chunk_sink *chunks);

/* Fills an empty world's model. The solver's cache is for dynamics_load(). */
bool storage_load(cairn_world *world, const cairn_chunk *chunks, size_t count, cairn_error *error);

#endif
