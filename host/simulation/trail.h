/* How a world came to be as it is: a checkpoint that is known to be good, and every action since.
 * An action is a step or a command. Since steps are repeatable, this is enough to go back to any of
 * them. */
#ifndef HOST_SIMULATION_TRAIL_H
#define HOST_SIMULATION_TRAIL_H

#include "formats/command.h"

#include <cairn/simulation.h>

/* Zero is a trail with no start. */
typedef struct trail {
    byte_buffer start;      /* a world in either form */
    cairn_library *library; /* held: the one that took the steps */
    byte_buffer entries;    /* of the commands */
    arena memory;           /* what those point to */
    uint64_t length;        /* in actions */
} trail;

void trail_restart(trail *path, cairn_bytes world, cairn_library *library);
void trail_release(trail *path);
void trail_add_step(trail *path);
void trail_add_command(trail *path, const cairn_command *command);
/* Bytes that its commands take. */
size_t trail_command_bytes(const trail *path);
/* False if it has no start, or if memory ran out while it was recorded. */
bool trail_is_whole(const trail *path);

/* The action that had `position` others before it: a command, or NULL for a step. */
const cairn_command *trail_action(const trail *path, uint64_t position);

#endif
