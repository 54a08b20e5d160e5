/* The look of a part that has no material of its own. */
#ifndef EDITOR_DOCUMENT_PAINT_H
#define EDITOR_DOCUMENT_PAINT_H

#include "document/draft.h"

/* The material that shows the colour which the scene gives an unpainted part. */
cairn_value paint_default(arena *memory, const solid *part);

/* If `values` give an entity its first material, that starts as the look which it had: its
 * ancestor's, or else its part's colour. Either id may be zero. [the simulation's thread] */
void paint_keep_look(const draft *plan, cairn_id entity, cairn_id part, cairn_value *values);

#endif
