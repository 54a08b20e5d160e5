/* Snapshots, for rollback. Optional. Threads: as for the world.
 *
 * A world keeps its snapshots under numbers that the caller picks, such as the step modulo 8. One
 * holds only what can move, so its cost does not grow with the static parts. It is restored in
 * place, and the run goes on from it bit for bit. Taking one never changes a result.
 *
 * Restoring also undoes every command since: parts that were added go, those that were removed come
 * back with their ids, and the ids that were given out will be given again. The world keeps the
 * inverses that this needs for as long as its oldest snapshot. Restoring allocates nothing unless
 * it has such commands to undo; pushes, impulses and velocities are not among them.
 */
#ifndef CAIRN_PHYSICS_SNAPSHOTS_H
#define CAIRN_PHYSICS_SNAPSHOTS_H

#include "physics.h"

#define CAIRN_PHYSICS_SNAPSHOTS "cairn.physics.snapshots/1"

enum { CAIRN_MOST_SNAPSHOTS = 1024 }; /* numbers are below this */

typedef struct cairn_physics_snapshots {
    uint32_t size;

    /* Replaces the snapshot that had the number, and uses its memory again. */
    bool (*take)(cairn_world *world, uint32_t number, cairn_error *error);
    /* Any number of times. A later snapshot is forgotten if this undoes a command that it had. */
    bool (*restore)(cairn_world *world, uint32_t number, cairn_error *error);
    void (*forget)(cairn_world *world, uint32_t number);
} cairn_physics_snapshots;

#endif
