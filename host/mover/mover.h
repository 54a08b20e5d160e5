/* The character mover of <cairn/mover.h>, on any physics plugin's world. */
#ifndef HOST_MOVER_MOVER_H
#define HOST_MOVER_MOVER_H

#include <cairn/command.h>
#include <cairn/mover.h>

/* `pushes`, unless NULL, takes the move's impulses after its last query, and may apply them at
 * once. With no `queries`, nothing holds the mover up. A bad setting or number is refused, and
 * changes nothing. Allocates nothing. Threads: as for the world. */
bool mover_move(cairn_world *world, const cairn_physics *physics,
                const cairn_physics_queries *queries, cairn_mover *mover,
                const cairn_mover_input *input, const cairn_command_sink *pushes,
                cairn_error *error);

#endif
