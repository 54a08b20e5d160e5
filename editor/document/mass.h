/* A part may state its centre of mass and its inertia, as an imported solid does. These keep what
 * it states true as it is edited. `own` is the part as it stands, and `values` is about to be set.
 */
#ifndef EDITOR_DOCUMENT_MASS_H
#define EDITOR_DOCUMENT_MASS_H

#include "document/space.h"

/* The part is stretched along its own axes. One that states its inertia keeps its density. */
void mass_follow_stretch(arena *memory, const cairn_value *own, dvec3 factors, cairn_value *values);
/* Scales its inertia, if `values` change its mass alone. */
void mass_follow_change(arena *memory, const cairn_value *own, cairn_value *values);

#endif
