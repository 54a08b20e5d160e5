/* How a world came to be as it is: a checkpoint that is known to be good, and every action since.
 * An action is a step or a command. Since steps are repeatable, this is enough to go back to any of
 * them. */
#ifndef HOST_SIMULATION_TRAIL_H
#define HOST_SIMULATION_TRAIL_H

#include "formats/binary.h"

#include <cairn/simulation.h>

/* Zero is a trail with no start. */
typedef struct trail {
    byte_buffer start;      /* a world in either form */
    cairn_library *library; /* held: the one that took the steps */
    byte_buffer commands;   /* for each, the number of actions before it and then its text */
    uint64_t length;        /* in actions */
} trail;

void trail_restart(trail *path, cairn_bytes world, cairn_library *library);
void trail_release(trail *path);
void trail_add_step(trail *path);
void trail_add_command(trail *path, cairn_bytes command);
/* False if it has no start, or if memory ran out while it was recorded. */
bool trail_is_whole(const trail *path);

typedef struct trail_reader {
    byte_reader commands;
    uint64_t position, length; /* in actions */
} trail_reader;

trail_reader trail_read(const trail *path);
/* Takes the next action: a command, or for a step bytes whose `data` is NULL. False at the end. */
bool trail_next(trail_reader *reader, cairn_bytes *command);

#endif
