/* A world file or world text, taken apart by who reads what; and put together again. */
#ifndef HOST_SIMULATION_STORED_WORLD_H
#define HOST_SIMULATION_STORED_WORLD_H

#include "formats/container.h"

#include <cairn/physics.h>

/* All that the host keeps of a world beside its physics. */
typedef struct world_extras {
    chunk_list sections; /* as in sections.h */
    chunk_list foreign;  /* of unknown types, and safe to copy */
} world_extras;

/* Zero is an empty world. */
typedef struct stored_world {
    chunk_list physics;
    cairn_bytes text; /* for physics: UTF-8, with "app" blanked out. It may borrow the input. */
    world_extras extras;
    size_t dropped; /* chunks of unknown types that were not safe to copy */
    byte_buffer decoded, blanked;
} stored_world;

/* Tells the two forms apart by content. Release `world` even after a failure. */
bool stored_world_read(cairn_bytes input, stored_world *world, cairn_error *error);
void stored_world_release(stored_world *world);
void extras_release(world_extras *extras);

/* Appends a world file of the plugin's chunks and the extras. */
bool extras_write_file(const world_extras *extras, const cairn_physics *physics, cairn_world *world,
                       container_effort effort, byte_buffer *file, cairn_error *error);
/* Refuses a name that a world cannot be saved under. */
bool stored_world_check_name(const char *path, cairn_error *error);
/* Adds "app" to the world text that physics wrote. */
bool extras_add_to_text(const world_extras *extras, byte_buffer *text, cairn_error *error);

/* As container_read, but it refuses a file that is past the bound, and does so before the memory is
 * taken. */
bool expansion_read_container(cairn_bytes file, chunk_list *chunks, cairn_error *error);
/* The two halves of that bound: the bytes that parsing takes, and whether a file may take them. */
uint64_t expansion_estimate_parsing(cairn_bytes json);
bool expansion_check_cost(uint64_t cost, cairn_bytes file, cairn_error *error);

#endif
