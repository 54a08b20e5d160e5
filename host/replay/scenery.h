/* The scene of a replay's moment. Its scripts and rules never run: what they did is recorded. */
#ifndef HOST_REPLAY_SCENERY_H
#define HOST_REPLAY_SCENERY_H

#include "replay/cursor.h"

#include <cairn/scene.h>

typedef struct scenery {
    const cairn_host *host;
    const cairn_scenes *scenes;
    cairn_scene *scene;
    const record_change **shown; /* the text of each record that the scene has, or NULL */
    size_t applied;              /* the cursor's, when the scene was last brought up to date */
    bool is_spoiled;             /* it may be neither what it was nor what it should be */
} scenery;

/* Close it even after a failure. */
bool scenery_open(scenery *self, const cairn_host *host, const replay_cursor *moment,
                  cairn_error *error);
void scenery_close(scenery *self);

/* Call it once the cursor has moved. `scene` may then be another. */
bool scenery_follow(scenery *self, const replay_cursor *moment, cairn_error *error);

#endif
