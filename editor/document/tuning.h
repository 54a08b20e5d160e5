/* Keeping what was changed during a run, while the world returns to its start.
 *
 * An edit was made against the running world, so it is made again against the world as built.
 * Settings carry over as they are. Where a moving part is, and how fast it goes, belong to the run
 * and do not. [the simulation's thread] */
#ifndef EDITOR_DOCUMENT_TUNING_H
#define EDITOR_DOCUMENT_TUNING_H

#include "document/draft.h"

typedef struct tuned_edit {
    const char *label;
    cairn_command command;
} tuned_edit;

/* The edits of a run, and what is needed of its world. All of it lies in one arena. */
typedef struct tuning {
    byte_buffer edits;       /* of tuned_edit, oldest first */
    byte_buffer newcomers;   /* where the parts that were added and joined to something stand */
    byte_buffer constraints; /* those that were added, as they stand */
    byte_buffer bearers;     /* the parts of the entities that were set */
} tuning;

/* Call it while the run is still there. The arena says if memory ran out. */
tuning tuning_collect(const simulation_context *sim, arena *memory);
/* Drafts one of its edits for the world as built, which has had those before it. */
void tuning_draft(draft *plan, const tuning *collected, const tuned_edit *made);

#endif
