/* One world: the model that users edit, and the dynamics that is derived from it to step it. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "commands/undo_log.h"
#include "model/model.h"

#include <cairn/physics_calls.h>
#include <formats/arena.h>
#include <formats/buffer.h>
#include <stdatomic.h>

struct cairn_world {
    heap heap;
    model model;
    struct dynamics *dynamics;
    bool spent; /* memory ran out part-way through a change */

    heap scratch;              /* see world_scratch() */
    cairn_host scratch_lender; /* see world_scratch_buffer() */
    uint64_t revision, static_revision;
    /* The hash of the static parts, made when static_revision was one less than `revision`. */
    struct {
        uint64_t value, revision;
    } static_hash;
    /* The model is trying out commands that will be undone, and dynamics must hear nothing. */
    bool is_dry_run;
    cairn_listener listener;
    undo_log undo_log;

    /* See world_share(). */
    atomic_bool is_shareable, is_being_prepared;
};

/* The way in from the ABI: runs `work` in the physics floating-point mode. False, with the world
 * spent and `error` (which may be NULL) filled, if memory runs out now or did before. */
bool world_enter(cairn_world *world, void (*work)(void *context), void *context,
                 cairn_error *error);

/* The way in for work that changes nothing, on any number of threads at once. The first of them
 * after a change prepares the world for queries. `scratch` is the call's own. False if memory runs
 * out. */
bool world_share(const cairn_world *world, void (*work)(void *context, heap *scratch),
                 void *context);

/* The heap whose blocks last until world_enter() returns. */
heap *world_scratch(cairn_world *world);
/* Allocates there, for a cairn_property_reader whose context is the world. */
void *world_allocate_scratch(void *world, size_t size);
/* An empty arena on that heap, which needs no check and no release. */
arena world_scratch_arena(cairn_world *world);
/* An empty buffer on that heap, which needs no check and no release. */
byte_buffer world_scratch_buffer(cairn_world *world);

/* Leaves world_enter() as a failed allocation does. */
_Noreturn void world_run_out_of_memory(cairn_world *world);

/* The slot of the object with this id, or NONE. */
static inline uint32_t world_slot(const cairn_world *world, cairn_kind kind, cairn_id id) {
    return lookup_find(&world->model.catalogues[kind].by_id, id);
}

/* Dynamics keeps each body within the model's ranges, but a part at the end of a long arm can leave
 * them. This brings it back, before it is saved or becomes a body of its own. */
part_motion confine_motion(part_motion motion);

/* A copy of a part, with its motion up to date. */
part world_part(const cairn_world *world, uint32_t slot);

#endif
