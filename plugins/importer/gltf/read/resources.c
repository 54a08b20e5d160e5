#include "gltf/read/resources.h"

#include "gltf/read/ledger.h"
#include "gltf/read/primitives.h"
#include "gltf/read/storage.h"
#include "image.h"

#include <formats/error.h>
#include <formats/text.h>

#define MOST_RESOURCE_BYTES (1u << 30) /* unpacked, as in any world */

/* In the table of what is known, for what has been tried and gave nothing. */
#define NOTHING VALUE_BOOLEAN(false)

void resources_start(reader *self) {
    byte_buffer held = list_resources(self->file.tools, self->memory);
    FOR_EACH_IN (cairn_resource_info, each, &held)
        map_put(&self->known, key_of(KEY_CONTENT, each->content, hash_text(0, each->type)),
                VALUE_TEXT(each->name));
    FOR_EACH_VALUE (each, self->file.lists[IMAGES])
        map_put(&self->known, key_of(KEY_IMAGE_NAME, hash_text(0, text_or(each, "name", "")), 0),
                VALUE_INTEGER(index_of(&self->file, each, IMAGES)));
}

/* Makes a resource of the item that has just been packed, which unpacks to `size` bytes. */
static cairn_value add_packed(reader *self, const cairn_value *json, const char *name,
                              size_t size) {
    const item *packed = item_at(&self->packed, item_count(&self->packed) - 1);
    if ((self->resource_bytes += size) > MOST_RESOURCE_BYTES)
        refuse(&self->file, json, "the meshes and images are past the limit of %u bytes, unpacked",
               MOST_RESOURCE_BYTES);
    uint64_t key = key_of(KEY_CONTENT, packed->content, hash_text(0, packed->type));
    if (map_get(&self->known, key).type)
        return map_get(&self->known, key);
    const char *wanted = get_text(&self->file, json, "name", "");
    cairn_value given =
        VALUE_TEXT(ledger_give_name(self, CAIRN_SUBJECT_RESOURCE, *wanted ? wanted : name));
    cairn_value record = RECORD_OF(self->memory, {"name", given});
    item_describe(packed, self->memory, &record);
    value_add(self->memory, &self->resources, NULL, record);
    return map_put(&self->known, key, given);
}

static cairn_value pack_mesh(reader *self, const cairn_value *mesh, uv_mapping uv,
                             triangles *read) {
    const double *m = uv.rows;
    FOR_EACH_IN (cairn_vertex, vertex, &read->vertices) {
        double u = vertex->uv[0], v = vertex->uv[1];
        vertex->uv[0] = (float)dclamp(m[0] * u + m[1] * v + m[2], -FLT_MAX, FLT_MAX);
        vertex->uv[1] = (float)dclamp(m[3] * u + m[4] * v + m[5], -FLT_MAX, FLT_MAX);
    }
    uint32_t vertices = (uint32_t)LIST_COUNT(&read->vertices, cairn_vertex);
    uint32_t count = (uint32_t)LIST_COUNT(&read->indices, uint32_t[3]);
    item form = {.type = "mesh", .sizes = {{"vertices", vertices}, {"triangles", count}}};
    if (buffer_append(&read->vertices, read->indices.data, read->indices.size) &&
        source_add(&self->packed, &form, read->vertices.data, mesh_layout(vertices, count), "", "",
                   NULL))
        return add_packed(self, mesh, "mesh", read->vertices.size);
    self->memory->failed = true;
    return NOTHING;
}

const char *resources_mesh(reader *self, const cairn_value *mesh, const cairn_value *primitive,
                           dmat3 baked, uv_mapping uv) {
    uint64_t key = key_of(KEY_MESH, (uintptr_t)primitive,
                          hash_bytes(hash_bytes(0, &baked, sizeof baked), &uv, sizeof uv));
    cairn_value name = map_get(&self->known, key);
    if (!name.type) {
        triangles read = {0};
        primitive_use use = {true, (uint32_t)uv.set, {.basis = baked}};
        bool is_read = primitive_read(self, mesh, primitive, use, &read);
        name = map_put(&self->known, key, is_read ? pack_mesh(self, mesh, uv, &read) : NOTHING);
        triangles_release(&read);
    }
    return value_text(&name);
}

/* glTF's images are PNG or JPEG, and WebP by an extension. No other decoder is let near the file.
 */
static bool decode(cairn_bytes content, image *picture, cairn_error *error) {
    static const struct {
        const char *format, *start;
    } signatures[] = {{"png", "\x89PNG"}, {"jpg", "\xFF\xD8\xFF"}, {"webp", "RIFF"}};
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (content.size > strlen(signatures[i].start) &&
            !memcmp(content.data, signatures[i].start, strlen(signatures[i].start)))
            return image_decode(content, signatures[i].format, picture, error);
    return error_set(error, "it is not PNG, JPEG or WebP");
}

static cairn_value pack_image(reader *self, const cairn_value *json) {
    document *file = &self->file;
    const cairn_value *view = get_item(file, json, "bufferView", BUFFER_VIEWS);
    cairn_bytes content = view ? storage_view(file, view) : (cairn_bytes){0};
    cairn_error error = {""};
    image picture = {0};
    bool done = (view || storage_fetch(file, json, &content, &error)) && is_good(self) &&
                decode(content, &picture, &error);
    done = done && source_add_image(file->tools, &self->packed, &picture, file->path, "", &error);
    free(picture.pixels);
    if (done)
        return add_packed(self, json, "texture", 4 * (size_t)picture.width * picture.height);
    label subject = label_of_item(file, json, IMAGES);
    if (is_good(self))
        host_log(file->tools->host, CAIRN_LOG_WARNING, "%s: %s is left out: %s", file->path,
                 subject.text, error.message);
    return NOTHING;
}

const char *resources_image(reader *self, const cairn_value *json) {
    uint64_t key = key_of(KEY_IMAGE, index_of(&self->file, json, IMAGES), 0);
    cairn_value name = map_get(&self->known, key);
    if (!name.type)
        name = map_put(&self->known, key, pack_image(self, json));
    return value_text(&name);
}

void resources_restore_texture(reader *self, cairn_value *record, const char *key) {
    const char *wanted = text_or(record, key, NULL);
    if (!wanted)
        return;
    cairn_value index = map_get(&self->known, key_of(KEY_IMAGE_NAME, hash_text(0, wanted), 0));
    const char *name =
        index.type
            ? resources_image(self, value_at(self->file.lists[IMAGES], (size_t)index.integer))
            : NULL;
    if (!index.type)
        losses_add(&self->file.lost, label_of("image", wanted, 0), "the file no longer has it");
    value_set(self->memory, record, key, name ? VALUE_TEXT(name) : VALUE_NULL);
}
