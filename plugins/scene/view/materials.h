/* The renderer's materials and textures for those of a scene. */
#ifndef SCENE_MATERIALS_H
#define SCENE_MATERIALS_H

#include "assets.h"
#include "section/catalog.h"

/* What an instance is drawn in. */
typedef struct paint {
    float color[4];
    cairn_material material;
} paint;

typedef enum builtin_material {
    MATERIAL_PLAIN,
    MATERIAL_STRIPED, /* shows that a round thing is turning */
    MATERIAL_TWO_SIDED,
    MATERIAL_METAL,
    MATERIAL_PLACEHOLDER,
    BUILTIN_MATERIAL_COUNT
} builtin_material;

cairn_material builtin_material_handle(assets *store, builtin_material which);

/* `has_uv` says what "auto" mapping means. */
paint paint_of(assets *store, const catalog *version, const material_component *material,
               bool has_uv);

/* Zero for no name, and a placeholder for a resource that is missing or broken. */
cairn_texture texture_named(assets *store, const catalog *version, const char *name,
                            cairn_texture_kind kind);

/* NULL, with a warning in the log, unless it is there, of that type and unpacks. */
const resource *usable_resource(assets *store, const catalog *version, const char *name,
                                resource_type type);

#endif
