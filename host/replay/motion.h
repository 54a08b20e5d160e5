/* What changes in every step, as a replay keeps it: rounded to integers, in three tables. */
#ifndef HOST_REPLAY_MOTION_H
#define HOST_REPLAY_MOTION_H

#include "replay/strikes.h"
#include "replay/table.h"

/* Zero is an empty one. */
typedef struct world_state {
    uint64_t step, hash;
    double time, rate;
    cairn_id next_id;
    byte_buffer parts;       /* cairn_part_state, by ascending id; a replay does not keep `shape` */
    byte_buffer constraints; /* cairn_constraint_state, likewise */
    byte_buffer details;     /* cairn_constraint_detail, of each of those */
    strikes strikes;
} world_state;

bool world_state_read(world_state *state, const cairn_physics *physics, cairn_world *world);
void world_state_release(world_state *state);
/* NULL for what is not there. */
const cairn_part_state *world_state_part(const world_state *state, cairn_id id);
const cairn_constraint_state *world_state_constraint(const world_state *state, cairn_id id);
/* Of one of the state's own constraints. */
const cairn_constraint_detail *world_state_detail(const world_state *state,
                                                  const cairn_constraint_state *joint);

/* Zero is one at the start of a block. */
typedef struct motion {
    table world, parts, constraints;
    strikes strikes; /* of the last frame taken */
    byte_buffer rows;
} motion;

void motion_clear(motion *self);
void motion_release(motion *self);

/* Appends one moment's frame. False if memory runs out. */
bool motion_encode(motion *self, const world_state *state, byte_buffer *frames);
/* Takes one frame, as table_decode does. */
bool motion_decode(motion *self, size_t most_rows, byte_reader *frames);
/* Of the last frame taken. False if it has a value that no world can have, or memory runs out. */
bool motion_read(const motion *self, world_state *state);

#endif
