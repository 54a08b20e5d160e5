/* A moment of a replay behind a physics plugin's table, so that whatever reads a world can read it.
 * Only the functions that read are there. */
#ifndef HOST_REPLAY_STAND_IN_H
#define HOST_REPLAY_STAND_IN_H

#include "replay/cursor.h"

#include <cairn/simulation_core.h>

typedef struct stand_in {
    const replay_cursor *moment;
    const cairn_host *host;
    cairn_library *library; /* held; it turns the text of a shape into geometry */
    cairn_physics physics;
    cairn_plugin plugin;
    uint64_t revision, static_revision, static_hash;
    byte_buffer shapes; /* those that have been asked for */
    arena geometry;
} stand_in;

/* Fills in all of `view` but its scene. The stand-in must not move afterwards. */
void stand_in_open(stand_in *self, const replay_cursor *moment, const cairn_host *host,
                   cairn_library *library, cairn_simulation_view *view);
void stand_in_close(stand_in *self);

/* Call it once the cursor has moved. */
void stand_in_follow(stand_in *self, bool records_have_changed);

#endif
