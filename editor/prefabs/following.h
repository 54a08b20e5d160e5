/* Carries every edit of a prefab's source to its copies, in the same step of the history.
 * [the simulation's thread]
 *
 * Such an edit is rehearsed, and the source is read before and after, so no tool needs to know of
 * prefabs. */
#ifndef EDITOR_PREFABS_FOLLOWING_H
#define EDITOR_PREFABS_FOLLOWING_H

#include "document/draft.h"

typedef struct followed_edit {
    cairn_command whole; /* the edit and then the copies' share, or else just the edit */
    bool is_extended;
    cairn_id first_ids[ITEM_KIND_COUNT]; /* of what is added to the copies, by series; or zeros */
} followed_edit;

/* Leaves the world as it was. `followed` borrows from `command` and from `memory`. */
bool prefabs_follow(simulation_context *sim, arena *memory, const cairn_command *command,
                    followed_edit *followed, cairn_error *error);

static inline bool followed_edit_adds_to_copy(const followed_edit *followed, item added) {
    cairn_id first = followed->first_ids[item_id_series(added.kind)];
    return first && added.id >= first;
}

#endif
