/* Why an edit was refused, in the words of the panels and not those of a file. */
#ifndef EDITOR_DOCUMENT_REFUSALS_H
#define EDITOR_DOCUMENT_REFUSALS_H

#include "runner/context.h"

/* `commands[2]: part "box": linear_damping: ...` becomes `part "box": Linear damping: ...`. The
 * names of items stay as they are. Returns false. [the simulation's thread] */
bool refusal_reword(const simulation_context *sim, cairn_error *error);

#endif
