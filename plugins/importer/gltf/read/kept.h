/* The constraints and forces that Cairn kept in a file's extras. */
#ifndef IMPORTER_GLTF_KEPT_H
#define IMPORTER_GLTF_KEPT_H

#include "gltf/read/reader.h"

/* Adds the constraint that Cairn wrote as this joint. False if there is none, or the joint has
 * changed since. */
bool kept_restore_joint(reader *self, const node *owner, const node *connected,
                        const cairn_value *description, bool collides);

/* Adds those that have no standard form, once the parts and the joints are there. */
void kept_restore_rest(reader *self);

#endif
