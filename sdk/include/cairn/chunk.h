/* The pieces of a world file, as a plugin sees them: whole, verified and not compressed. */
#ifndef CAIRN_CHUNK_H
#define CAIRN_CHUNK_H

#include "base.h"

enum {
    /* A reader that does not know the chunk cannot open the world. */
    CAIRN_CHUNK_REQUIRED = 1u << 0,
    /* Stays true whatever else changes, so a program that does not know it carries it along. */
    CAIRN_CHUNK_SAFE_TO_COPY = 1u << 1
};

/* The owner of every chunk that a physics plugin writes. */
#define CAIRN_PHYSICS_OWNER "cairn.physics"

/* The type of a physics chunk that holds the whole world as world text. A plugin with no format of
 * its own saves just this one, and the host hands it to any plugin as cairn_world_source.text. */
#define CAIRN_TEXT_CHUNK "TEXT"

typedef struct cairn_chunk {
    char type[4];
    uint32_t schema; /* the version of this type's layout */
    uint32_t flags;
    const char *owner;
    cairn_bytes content;
} cairn_chunk;

typedef struct cairn_chunk_sink {
    void *context;
    /* Copies what it keeps. */
    bool (*write)(void *context, const cairn_chunk *chunk);
} cairn_chunk_sink;

#endif
