/* Where a physics plugin promises less than physics.h asks. Optional: a plugin that lacks this
 * table promises it all.
 */
#ifndef CAIRN_PHYSICS_TRAITS_H
#define CAIRN_PHYSICS_TRAITS_H

#include "base.h"

#define CAIRN_PHYSICS_TRAITS "cairn.physics.traits/1"

typedef struct cairn_physics_traits {
    uint32_t size;
    /* `save` keeps the whole world but not all of the solver's state, so a run that is saved and
     * opened goes on a little differently. The same chunks, commands and steps must still give the
     * same bits. The timeline relies on that alone, and the host warns of a swap to the plugin. */
    bool resumes_inexactly;
} cairn_physics_traits;

#endif
