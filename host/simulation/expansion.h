/* A bound on the memory that a world file may take to open, in proportion to its size. Compression
 * lets a few kilobytes stand for gigabytes, and parsed JSON is tens of times larger again. */
#ifndef HOST_SIMULATION_EXPANSION_H
#define HOST_SIMULATION_EXPANSION_H

#include "formats/chunk_list.h"

/* As container_read, but it refuses a file that is past the bound, and does so before the memory is
 * taken. */
bool expansion_read_container(cairn_bytes file, chunk_list *chunks, cairn_error *error);

#endif
