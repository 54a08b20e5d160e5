/* Spawning. The rules remember a part as it was when they started, so a copy appears where its
 * original began, even if that has since rolled away or been removed. */
#ifndef SCENE_RULES_COPIES_H
#define SCENE_RULES_COPIES_H

#include "run.h"

/* Does nothing for a part that is remembered already, or is not there. */
void copies_remember(rule_run *run, reference part);
/* The original that a reference names, or NULL. */
const original *copies_find_original(const rule_run *run, reference part);
/* That of a copy, or the part's own, or NULL. */
const original *copies_original_of(const rule_run *run, cairn_id part);

/* Whether the part is the one that `target` names, or a copy of it. */
bool copies_match(const rule_run *run, reference target, cairn_id part);

/* `changes` are merged into the original's world text. The oldest copies are removed first, so
 * that no more than `keep` are left. */
bool copies_spawn(rule_run *run, const original *source, cairn_value changes, size_t keep,
                  cairn_error *error);
/* Forgets the copies that have been removed, and removes their entities. */
void copies_sweep(rule_run *run);

#endif
