/* What an edit changed and what it relies on, by which one edit stands in the way of undoing
 * another. Release one as a buffer. */
#ifndef NETWORK_WORLD_FOOTPRINT_H
#define NETWORK_WORLD_FOOTPRINT_H

#include "world/references.h"

/* Of an edit that the world has just taken. `inverse` may be NULL. */
byte_buffer footprint_of(const shared_world *world, const reference_keys *keys,
                         const cairn_command *command, const cairn_command *inverse);

/* Whether both set one property of one object, or one adds or removes an object that the other
 * touches in any way. */
bool footprints_overlap(const byte_buffer *first, const byte_buffer *second);

#endif
