/* The host's side of <cairn/ghost.h>. */
#ifndef HOST_GHOST_GHOST_H
#define HOST_GHOST_GHOST_H

#include <cairn/ghost.h>

extern const cairn_ghosts ghost_table;

#endif
