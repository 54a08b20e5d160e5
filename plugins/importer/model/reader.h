/* What the stages of reading a model share. model.c has their outline. */
#ifndef IMPORTER_MODEL_READER_H
#define IMPORTER_MODEL_READER_H

#include "affine.h"
#include "gltf/losses.h"
#include "source.h"

#include <assimp/scene.h>
#include <cairn/isolation.h>
#include <formats/dvector.h>
#include <formats/error.h>

typedef struct model_reader {
    const services *tools;
    const cairn_isolation *isolation; /* or NULL */
    const char *path;
    const struct aiScene *scene;
    bool is_gltf;           /* of version 2 */
    bool has_false_normals; /* assimp's are not those that the file means */
    source *file;
    byte_buffer map_transforms; /* see mtl_dialect.h */
    losses lost;
    cairn_error damage; /* why the model is refused, though assimp may read it; or "" */
    arena memory;
    cairn_error *error;
} model_reader;

/* Allows more time and memory, for work that has proved large. */
static inline void reader_allow(const model_reader *reader, double seconds, double bytes) {
    if (reader->isolation)
        reader->isolation->allow((cairn_allowance){seconds, (uint64_t)bytes});
}

#endif
