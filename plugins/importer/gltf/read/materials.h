/* A glTF material as the scene's. */
#ifndef IMPORTER_GLTF_READ_MATERIALS_H
#define IMPORTER_GLTF_READ_MATERIALS_H

#include "gltf/read/resources.h"

typedef struct material {
    cairn_value record; /* null until it has been read */
    uv_mapping uv;      /* for the meshes that have it: the scene's maps all lie one way */
} material;

/* A NULL `json` is glTF's default material. */
material material_read(reader *self, const cairn_value *json);

#endif
