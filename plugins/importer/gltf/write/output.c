#include "gltf/write/output.h"

#include <formats/base64.h>
#include <formats/binary.h>
#include <formats/error.h>
#include <formats/list.h>

#define MOST_BYTES (1u << 30) /* as many as are read */
#define LINES_DEPTH 2         /* of text: a line for each item of each list */

typedef struct node_entry {
    cairn_value record, children;
    size_t parent;
    bool is_aside;
} node_entry;

void output_start(output *file, arena *memory) {
    *file = (output){memory, .nodes.memory = memory, .extensions = EMPTY_RECORD,
                     .shared.memory = memory};
    for (collection each = 0; each < COLLECTION_COUNT; each++)
        file->lists[each] = EMPTY_LIST;
}

void output_release(output *file) {
    buffer_release(&file->binary);
}

cairn_value output_add(output *file, collection to, cairn_value record) {
    cairn_value index = VALUE_INTEGER(file->lists[to].count);
    value_add(file->memory, &file->lists[to], NULL, record);
    return index;
}

cairn_value output_share(output *file, collection to, cairn_value record) {
    uint64_t key = hash_value(to, &record);
    cairn_value index = map_get(&file->shared, key);
    return index.type ? index : map_put(&file->shared, key, output_add(file, to, record));
}

static void pad(byte_buffer *bytes, uint8_t filler) {
    while (bytes->size % 4 && !bytes->failed)
        put_u8(bytes, filler);
}

/* Of what has been appended to the buffer from `start` on. */
static cairn_value close_view(output *file, size_t start, uint32_t target) {
    cairn_value view =
        RECORD_OF(file->memory, {"buffer", VALUE_INTEGER(0)}, {"byteOffset", VALUE_INTEGER(start)},
                  {"byteLength", VALUE_INTEGER(file->binary.size - start)});
    if (target)
        value_set(file->memory, &view, "target", VALUE_INTEGER(target));
    pad(&file->binary, 0);
    file->memory->failed |= file->binary.failed;
    return output_add(file, BUFFER_VIEWS, view);
}

cairn_value output_view(output *file, cairn_bytes content, uint32_t target) {
    size_t start = file->binary.size;
    buffer_append(&file->binary, content.data, content.size);
    return close_view(file, start, target);
}

static cairn_value accessor_of(output *file, cairn_value view, component_type type, size_t count,
                               int width) {
    return RECORD_OF(file->memory, {"bufferView", view}, {"componentType", VALUE_INTEGER(type)},
                     {"count", VALUE_INTEGER(count)}, {"type", VALUE_TEXT(accessor_types[width])});
}

cairn_value output_floats(output *file, const void *first, size_t count, int width, size_t stride,
                          uint32_t target) {
    size_t start = file->binary.size;
    float low[4] = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX};
    float high[4] = {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (size_t element = 0; element < count; element++) {
        const float *numbers = (const float *)((const uint8_t *)first + element * stride);
        for (int i = 0; i < width; i++) {
            uint32_t bits;
            memcpy(&bits, &numbers[i], sizeof bits);
            put_u32(&file->binary, bits);
            low[i] = minimum(low[i], numbers[i]);
            high[i] = maximum(high[i], numbers[i]);
        }
    }
    cairn_value accessor =
        accessor_of(file, close_view(file, start, target), COMPONENT_FLOAT, count, width);
    value_set(file->memory, &accessor, "min", value_of_floats(file->memory, low, (size_t)width));
    value_set(file->memory, &accessor, "max", value_of_floats(file->memory, high, (size_t)width));
    return output_add(file, ACCESSORS, accessor);
}

/* The highest value of a type restarts a strip, and may not be an index. */
cairn_value output_indices(output *file, const uint32_t *indices, size_t count,
                           size_t vertex_count) {
    size_t start = file->binary.size;
    bool is_short = vertex_count <= UINT16_MAX;
    for (size_t i = 0; i < count; i++)
        for (int byte = 0; byte < (is_short ? 2 : 4); byte++)
            put_u8(&file->binary, (uint8_t)(indices[i] >> 8 * byte));
    return output_add(file, ACCESSORS,
                      accessor_of(file, close_view(file, start, TARGET_INDICES),
                                  is_short ? COMPONENT_UNSIGNED_SHORT : COMPONENT_UNSIGNED_INT,
                                  count, 1));
}

void output_extend(output *file, cairn_value *record, const char *extension, const char *key,
                   cairn_value value) {
    cairn_value all = value_or(value_get(record, "extensions"), EMPTY_RECORD);
    cairn_value own = value_or(value_get(&all, extension), EMPTY_RECORD);
    if (key)
        value_set(file->memory, &own, key, value);
    value_set(file->memory, &all, extension, own);
    value_set(file->memory, record, "extensions", all);
    if (!value_get(&file->extensions, extension))
        value_add(file->memory, &file->extensions, extension, VALUE_NULL);
}

size_t output_node(output *file, size_t parent, const char *name, dtransform local) {
    arena *memory = file->memory;
    node_entry made = {EMPTY_RECORD, EMPTY_LIST, parent, false};
    if (name)
        value_add(memory, &made.record, "name", VALUE_TEXT(name));
    if (dvec3_length(local.position) > 0)
        value_add(memory, &made.record, "translation", vector_value(memory, local.position));
    if (dvec3_length(dquat_vector(local.rotation)) > 0)
        value_add(memory, &made.record, "rotation", rotation_value(memory, local.rotation));
    size_t index = LIST_COUNT(&file->nodes, node_entry);
    LIST_ADD(&file->nodes, made);
    return index;
}

/* NULL if memory ran out before the node was added. */
static node_entry *entry_of(output *file, size_t node) {
    return node < LIST_COUNT(&file->nodes, node_entry) ? LIST_ITEMS(&file->nodes, node_entry) + node
                                                       : NULL;
}

cairn_value *output_node_record(output *file, size_t node) {
    node_entry *entry = entry_of(file, node);
    return entry ? &entry->record : NULL;
}

void output_set_aside(output *file, size_t node) {
    node_entry *entry = entry_of(file, node);
    if (entry)
        entry->is_aside = true;
}

static void list_nodes(output *file) {
    arena *memory = file->memory;
    cairn_value roots = EMPTY_LIST, scene = EMPTY_RECORD;
    FOR_EACH_IN (node_entry, each, &file->nodes) {
        node_entry *parent = entry_of(file, each->parent);
        if (!each->is_aside)
            value_add(memory, parent ? &parent->children : &roots, NULL,
                      VALUE_INTEGER(each - LIST_ITEMS(&file->nodes, node_entry)));
    }
    FOR_EACH_IN (node_entry, each, &file->nodes) {
        if (each->children.count)
            value_set(memory, &each->record, "children", each->children);
        output_add(file, NODES, each->record);
    }
    if (roots.count)
        value_set(memory, &scene, "nodes", roots);
    output_add(file, SCENES, scene);
}

static void list_buffer(output *file, bool is_binary) {
    cairn_value buffer = RECORD_OF(file->memory, {"byteLength", VALUE_INTEGER(file->binary.size)});
    if (!is_binary) {
        byte_buffer uri = {.memory = file->memory};
        buffer_append_text(&uri, "data:application/octet-stream;base64,");
        base64_encode(buffer_bytes(&file->binary), &uri);
        value_set(file->memory, &buffer, "uri", VALUE_TEXT(buffer_text(&uri)));
    }
    output_add(file, BUFFERS, buffer);
}

/* No extension is required: a program without them still has the looks. No list may be empty. */
static cairn_value whole_json(output *file, cairn_value extras) {
    arena *memory = file->memory;
    cairn_value asset = RECORD_OF(memory, {"version", VALUE_TEXT("2.0")},
                                  {"generator", VALUE_TEXT("Cairn " CAIRN_VERSION)});
    cairn_value root = RECORD_OF(memory, {"asset", asset}, {"scene", VALUE_INTEGER(0)});
    for (collection each = 0; each < COLLECTION_COUNT; each++) {
        const collection_place *place = &collection_places[each];
        if (file->lists[each].count && place->extension)
            output_extend(file, &root, place->extension, place->key, file->lists[each]);
        else if (file->lists[each].count)
            value_set(memory, &root, place->key, file->lists[each]);
    }
    cairn_value used = EMPTY_LIST;
    FOR_EACH_VALUE (each, &file->extensions)
        value_add(memory, &used, NULL, VALUE_TEXT(each->key));
    if (used.count)
        value_set(memory, &root, "extensionsUsed", used);
    value_set(memory, &root, "extras", RECORD_OF(memory, {"cairn", extras}));
    return root;
}

static void put_chunk(byte_buffer *bytes, uint32_t type, const byte_buffer *content) {
    put_u32(bytes, (uint32_t)content->size);
    put_u32(bytes, type);
    buffer_append(bytes, content->data, content->size);
}

static void write_glb(const output *file, const cairn_value *root, byte_buffer *bytes) {
    byte_buffer json = {0};
    value_print(root, 0, &json);
    pad(&json, ' ');
    size_t rest = file->binary.size ? GLB_CHUNK_HEADER_SIZE + file->binary.size : 0;
    put_u32(bytes, GLB_MAGIC);
    put_u32(bytes, GLB_VERSION);
    put_u32(bytes, (uint32_t)(GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE + json.size + rest));
    put_chunk(bytes, GLB_JSON_CHUNK, &json);
    if (rest)
        put_chunk(bytes, GLB_BINARY_CHUNK, &file->binary);
    bytes->failed |= json.failed;
    buffer_release(&json);
}

bool output_write(output *file, cairn_value extras, bool is_binary, byte_buffer *bytes,
                  cairn_error *error) {
    list_nodes(file);
    if (file->binary.size)
        list_buffer(file, is_binary);
    cairn_value root = whole_json(file, extras);
    if (is_binary)
        write_glb(file, &root, bytes);
    else
        value_print(&root, LINES_DEPTH, bytes);
    if (file->memory->failed || bytes->failed)
        return error_out_of_memory(error);
    return bytes->size <= MOST_BYTES ||
           error_set(error, "the file would be past the limit of %u bytes", MOST_BYTES);
}
