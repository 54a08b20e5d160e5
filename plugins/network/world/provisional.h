/* Gives what an edit adds real ids and free names, in place of those that its player planned. */
#ifndef NETWORK_WORLD_PROVISIONAL_H
#define NETWORK_WORLD_PROVISIONAL_H

#include "world/references.h"

/* Zero is a new one. */
typedef struct id_source {
    /* The least id of each space to give out. An undo can lower a world's next id, and a redo must
     * find its own still free. */
    cairn_id floors[SPACE_COUNT];
} id_source;

/* Call it before any change that may remove objects which a later undo or redo brings back. */
void id_source_follow(id_source *source, const shared_world *world);

/* Changes `command`, which lies in `memory`, in place. `known` is the player's own list of
 * provisional and real ids, to which this adds; release it as a buffer. */
bool provisional_settle(const shared_world *world, const reference_keys *keys, id_source *source,
                        byte_buffer *known, arena *memory, cairn_command *command,
                        cairn_error *error);

#endif
