/* The scene's materials as glTF's, with their textures as PNG images. */
#ifndef IMPORTER_GLTF_PAINTS_H
#define IMPORTER_GLTF_PAINTS_H

#include "gltf/write/writer.h"

typedef struct paint {
    cairn_value material; /* an index */
    bool is_box_mapped;
} paint;

/* `material` is the scene's record. `on_model` says that it is not on a part's own shape. */
paint paints_write(writer *self, label owner, const cairn_value *material, bool on_model);
/* For a part that no entity paints. */
paint paints_write_default(writer *self, const collider *part);

/* Adds the image of a texture that only Cairn's extras name. `name` may be NULL. */
void paints_keep_texture(writer *self, label owner, const char *name);

/* False, with a note, for a resource that is missing, damaged or of another kind. */
bool paints_read_resource(writer *self, label owner, const char *name, bool is_mesh,
                          cairn_resource_view *view);
bool paints_has_read(const writer *self, const char *name);

#endif
