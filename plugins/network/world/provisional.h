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
 * provisional and real ids; release it as a buffer. `given` gets those of this command. */
bool provisional_settle(const shared_world *world, const reference_keys *keys, id_source *source,
                        const byte_buffer *known, arena *memory, cairn_command *command,
                        byte_buffer *given, cairn_error *error);
/* Call it only once the world has taken the command: otherwise its ids go to the next addition,
 * which may be another player's. They replace earlier ones for the same provisional ids. */
void provisional_remember(byte_buffer *known, byte_buffer *given);

#endif
