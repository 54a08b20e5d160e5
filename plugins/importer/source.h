/* A file's content, read into the forms that a world keeps. */
#ifndef IMPORTER_SOURCE_H
#define IMPORTER_SOURCE_H

#include <cairn/files.h>
#include <cairn/importer.h>
#include <formats/command.h>
#include <formats/list.h>
#include <formats/log.h>
#include <formats/packing.h>

typedef struct services {
    const cairn_host *host;
    const cairn_files *files;
    const cairn_scenes *scenes;
    const cairn_scene *scene; /* may be NULL */
} services;

/* A cairn_resource_info for each of the scene's resources. */
byte_buffer list_resources(const services *tools, arena *memory);

/* glTF and Collada name a file by a URI, in which %20 is a space. `name` has as much room. */
void uri_unescape(const char *uri, char *name);

/* One resource, packed. */
typedef struct item {
    const char *type;
    struct {
        const char *key;
        uint32_t value;
    } sizes[2];
    const char *data;
    uint64_t content;
    const char *path;  /* of the file that it came from; a model's textures may have their own */
    const char *label; /* tells it from that file's other items; "" if there are none */
} item;

enum { COLOR_MAP, NORMAL_MAP, BUMP_MAP, ROUGHNESS_MAP, METALNESS_MAP, EMISSION_MAP, MAP_COUNT };
#define NO_ITEM SIZE_MAX
#define ITEM_LABEL_CAPACITY 32

/* The triangles of a model that have one material. */
typedef struct submesh {
    size_t mesh, maps[MAP_COUNT]; /* items */
    float color[4], emission[3], roughness, metalness;
    float uv_scale[2], normal_scale, alpha_cutoff;
    cairn_wrap wrap[2];
    bool has_uv, double_sided, blended, unlit, pixelated;
} submesh;

/* Zero is empty. */
typedef struct source {
    arena memory;          /* of the items' texts */
    byte_buffer items;     /* item */
    byte_buffer submeshes; /* submesh */
    /* All of a model's submeshes together. */
    byte_buffer points;    /* vec3 */
    byte_buffer triangles; /* uint32_t[3] */
    double unit;           /* m, as a model's file states it; or zero */
    bool states_up;
} source;

static inline size_t item_count(const source *file) {
    return file->items.size / sizeof(item);
}

static inline item *item_at(const source *file, size_t index) {
    return (item *)file->items.data + index;
}

void source_release(source *file);

/* NO_ITEM if there is none. */
size_t source_find(const source *file, const char *path, const char *label);
/* Packs `data` into a new last item, of which `form` gives the type and sizes. */
bool source_add(source *file, const item *form, const void *data, packing_layout layout,
                const char *path, const char *label, cairn_error *error);

/* Adds the members that hold its content to a resource's record, which borrows the content. */
void item_describe(const item *packed, arena *memory, cairn_value *resource);

#endif
