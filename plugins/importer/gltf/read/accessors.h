/* An accessor's elements, whatever their type, stride and sparseness. */
#ifndef IMPORTER_GLTF_ACCESSORS_H
#define IMPORTER_GLTF_ACCESSORS_H

#include "gltf/read/document.h"

/* Each fills `count` elements, and refuses an accessor that has another number of them. */

/* Vectors of `width` finite floats, `stride` bytes apart. */
bool accessor_read_vectors(document *file, const cairn_value *accessor, size_t count, int width,
                           void *first, size_t stride);
/* Each index is below `limit`. */
bool accessor_read_indices(document *file, const cairn_value *accessor, size_t count,
                           uint32_t limit, uint32_t *indices);

#endif
