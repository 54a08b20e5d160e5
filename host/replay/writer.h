/* Makes a replay of a simulation, a moment at a time. */
#ifndef HOST_REPLAY_WRITER_H
#define HOST_REPLAY_WRITER_H

#include "replay/ledger.h"

/* Zero is one that has no moment yet. After a failure it can only be released. */
typedef struct replay_writer {
    uint64_t moments;
    world_state state;
    ledger changes;

    motion coder;
    byte_buffer frames; /* of the block that is being filled */
    uint64_t frame_count;
    size_t first_frame_size;
    byte_buffer blocks, commands, checkpoints; /* the chunks' content */

    uint64_t checkpoint_moment, checkpoint_size; /* of the last one */
    uint64_t motion_since_checkpoint;            /* bytes of frames */
} replay_writer;

/* Notes a command that was applied since the last step, before the moment that it belongs to. */
void replay_writer_add_command(replay_writer *self, const cairn_command *command);
/* Adds the world as it stands: first as the run begins, and then once after each step and the
 * commands that follow it. `is_seam` says that the world has been loaded anew since the last. */
bool replay_writer_add_moment(replay_writer *self, cairn_simulation *simulation, bool is_seam,
                              cairn_error *error);
/* Appends the file. `physics` is what stepped the run. */
bool replay_writer_finish(replay_writer *self, const cairn_plugin *physics, byte_buffer *file,
                          cairn_error *error);
void replay_writer_release(replay_writer *self);

#endif
