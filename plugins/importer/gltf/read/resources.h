/* The scene's resources, from the file's primitives and images. Each gives the resource's name, or
 * NULL if there is none to be had. Equal content is stored once. */
#ifndef IMPORTER_GLTF_READ_RESOURCES_H
#define IMPORTER_GLTF_READ_RESOURCES_H

#include "gltf/read/reader.h"

/* Which of a primitive's texture coordinates are used, and how: u' = [0]·u + [1]·v + [2], and v'
 * likewise from the other three. */
typedef struct uv_mapping {
    double rows[6];
    uint64_t set;
} uv_mapping;

/* Notes what the destination has already, and the images that only Cairn's extras refer to. */
void resources_start(reader *self);

/* With `baked` applied to its positions, and `uv` to its texture coordinates. */
const char *resources_mesh(reader *self, const cairn_value *mesh, const cairn_value *primitive,
                           dmat3 baked, uv_mapping uv);
const char *resources_image(reader *self, const cairn_value *json);

/* Has a member of a record from the extras, which names an image, name its resource instead. */
void resources_restore_texture(reader *self, cairn_value *record, const char *key);

#endif
