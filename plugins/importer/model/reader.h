/* What the stages of reading a model share. model.c has their outline. */
#ifndef IMPORTER_MODEL_READER_H
#define IMPORTER_MODEL_READER_H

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

/* Takes p to `columns` p + `shift`. */
typedef struct affine {
    dvec3 columns[3], shift;
} affine;

#define AFFINE_IDENTITY ((affine){.columns = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

static inline dvec3 affine_direction(const affine *map, dvec3 v) {
    dvec3 sum = dvec3_add_scaled(dvec3_scale(map->columns[0], v.x), map->columns[1], v.y);
    return dvec3_add_scaled(sum, map->columns[2], v.z);
}

static inline dvec3 affine_point(const affine *map, dvec3 point) {
    return dvec3_add(affine_direction(map, point), map->shift);
}

/* `inner`, then `outer`. */
static inline affine affine_compose(const affine *outer, affine inner) {
    for (int axis = 0; axis < 3; axis++)
        inner.columns[axis] = affine_direction(outer, inner.columns[axis]);
    inner.shift = affine_point(outer, inner.shift);
    return inner;
}

#endif
