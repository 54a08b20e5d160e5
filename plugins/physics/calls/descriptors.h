/* From descriptors to the values of commands, and from the model back to descriptors. */
#ifndef PHYSICS_CALLS_DESCRIPTORS_H
#define PHYSICS_CALLS_DESCRIPTORS_H

#include "calls/layouts.h"
#include "world.h"

/* to_value.c. The values lie in `memory`, which never fails, and borrow the descriptor's texts.
 * These refuse only what no value can say; the rest is for the command to check. */

bool descriptor_to_value(arena *memory, const layout *layout, const void *descriptor, bool is_new,
                         cairn_value *value, cairn_error *error);
bool shape_to_value(arena *memory, const cairn_shape_desc *shape, cairn_value *value,
                    cairn_error *error);

/* from_model.c. `slot` is passed over for CAIRN_SETTINGS. */
void descriptor_from_model(const cairn_world *world, cairn_kind kind, uint32_t slot,
                           void *descriptor);

#endif
