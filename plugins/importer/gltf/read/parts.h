/* A part for each collider and trigger. */
#ifndef IMPORTER_GLTF_PARTS_H
#define IMPORTER_GLTF_PARTS_H

#include "gltf/read/reader.h"

void parts_read(reader *self);

/* A particle at the node that touches nothing: for a body with no collider, or as the end of a
 * joint. NULL after a failure. */
part *parts_add_marker(reader *self, node *owner);
/* The part that had this id when Cairn wrote it, or NULL. */
part *parts_find_kept(const reader *self, const cairn_value *kept_id);

bool body_is_kinematic(const node *body);

/* Moves a point of a record that Cairn wrote in world coordinates to where the file is put. */
void shift_point(reader *self, cairn_value *record, const char *key);

#endif
