/* A glTF file as it is put together: its lists, its tree of nodes and its one buffer. If memory
 * runs out, its arena says so. */
#ifndef IMPORTER_GLTF_OUTPUT_H
#define IMPORTER_GLTF_OUTPUT_H

#include "gltf/collections.h"
#include "gltf/extras.h"

#define NO_NODE SIZE_MAX

typedef struct output {
    arena *memory;
    cairn_value lists[COLLECTION_COUNT]; /* but for the nodes */
    byte_buffer nodes;
    byte_buffer binary;
    cairn_value extensions; /* a record, whose keys are those that are used */
    map shared;
} output;

void output_start(output *file, arena *memory);
void output_release(output *file);

/* Each gives the index of an item, as a value. */
cairn_value output_add(output *file, collection to, cairn_value record);
/* Equal records are one item. */
cairn_value output_share(output *file, collection to, cairn_value record);
cairn_value output_view(output *file, cairn_bytes content, uint32_t target);
/* Of `count` vectors of `width` floats, `stride` bytes apart. It states their bounds. */
cairn_value output_floats(output *file, const void *first, size_t count, int width, size_t stride,
                          uint32_t target);
cairn_value output_indices(output *file, const uint32_t *indices, size_t count,
                           size_t vertex_count);

/* Sets a member of a record's extension, and notes that the file uses the extension. */
void output_extend(output *file, cairn_value *record, const char *extension, const char *key,
                   cairn_value value);

/* `parent` may be NO_NODE, or a node that is still to come. `name` may be NULL. */
size_t output_node(output *file, size_t parent, const char *name, dtransform local);
/* The record of a node, until the next one is added. */
cairn_value *output_node_record(output *file, size_t node);
/* Keeps a node with no parent out of the scene. */
void output_set_aside(output *file, size_t node);

/* Appends the whole file, with `extras` at its top. */
bool output_write(output *file, cairn_value extras, bool is_binary, byte_buffer *bytes,
                  cairn_error *error);

#endif
