/* Edits that would leave a part in the air, or take away what holds it up. Each adds to the
 * `values` that are about to be set on a part, which `own` describes. [the simulation's thread] */
#ifndef EDITOR_DOCUMENT_SUPPORT_H
#define EDITOR_DOCUMENT_SUPPORT_H

#include "document/draft.h"

/* A part that stands on something still does with another size or shape, unless the values give it
 * another height themselves. */
void support_follow_shape(const draft *plan, cairn_id part, const cairn_value *own,
                          cairn_value *values);
/* A sensor stops nothing, the ground included. So one that no joint holds becomes static. */
void support_follow_sensor(const draft *plan, cairn_id part, cairn_value *values);

#endif
