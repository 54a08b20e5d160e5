/* One embedded mesh, texture, shader or font. It is unpacked when first used, so a run that draws
 * nothing pays nothing for it. */
#ifndef SCENE_RESOURCE_H
#define SCENE_RESOURCE_H

#include "properties.h"

#include <cairn/scene.h>
#include <formats/shared.h>
#include <stdatomic.h>

typedef enum resource_type {
    RESOURCE_MESH,
    RESOURCE_TEXTURE,
    RESOURCE_SHADER,
    RESOURCE_FONT
} resource_type;

typedef struct resource_values {
    const char *name;
    uint32_t type;
    uint32_t width, height, vertices, triangles, bytes;
    const char *data;
} resource_values;

typedef struct unpacked_resource {
    cairn_resource_view view;
    float low[3], high[3]; /* a mesh's bounds */
} unpacked_resource;

typedef struct resource {
    cairn_id id;
    resource_values values;
    cairn_value given; /* as an entity's */
    arena memory;
    uint64_t content;
    size_t stored_size, unpacked_size;
    _Atomic(unpacked_resource *) unpacked;
} resource;

extern const property *const resource_properties[];

/* Damaged data is not an error: it shows when the resource is unpacked. */
resource *resource_create(cairn_id id, const cairn_value *object, cairn_error *error);
const char *resource_type_name(resource_type type);

/* Lasts as long as the resource. [any thread] */
const unpacked_resource *resource_unpack(const resource *subject);

#endif
