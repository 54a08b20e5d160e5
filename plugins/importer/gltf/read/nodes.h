/* The tree of nodes, and where each is in the world. */
#ifndef IMPORTER_GLTF_NODES_H
#define IMPORTER_GLTF_NODES_H

#include "gltf/read/reader.h"

/* Fills in the reader's nodes, order and bounds, placed as its request asks. */
void nodes_read(reader *self);
/* The node that a member gives the index of, or NULL. */
node *get_node(reader *self, const cairn_value *record, const char *key);
/* Puts a node that has no children where a matrix says, within another's frame. */
void nodes_place_at(reader *self, node *placed, const node *frame, const double matrix[16]);
/* The one after `current` in a walk of `top` and its descendants, parents first; or NULL. */
node *nodes_next(const node *top, const node *current);

dmat3 basis_of_scale(dvec3 scale);
/* False if it also shears. */
bool basis_is_scale(dmat3 basis, dvec3 *scale);

#endif
