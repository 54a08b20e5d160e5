#include "source.h"

#include <formats/error.h>
#include <formats/text.h>
#include <stdlib.h>
#include <string.h>

size_t source_find(const source *file, const char *path, const char *label) {
    for (size_t i = 0; i < item_count(file); i++)
        if (!strcmp(item_at(file, i)->path, path) && !strcmp(item_at(file, i)->label, label))
            return i;
    return NO_ITEM;
}

bool source_add(source *file, const item *form, const void *data, packing_layout layout,
                const char *path, const char *label, cairn_error *error) {
    byte_buffer text = {0};
    bool is_packed = pack(data, layout, &text);
    item made = *form;
    made.data = arena_copy(&file->memory, buffer_bytes(&text));
    made.content = packed_content(buffer_bytes(&text), layout);
    made.path = arena_copy(&file->memory, text_bytes(path));
    made.label = arena_copy(&file->memory, text_bytes(label));
    buffer_release(&text);
    return (is_packed && !file->memory.failed && LIST_ADD(&file->items, made)) ||
           error_out_of_memory(error);
}

void source_release(source *file) {
    arena_release(&file->memory);
    buffer_release(&file->items);
    buffer_release(&file->submeshes);
    buffer_release(&file->points);
    buffer_release(&file->triangles);
}

void item_describe(const item *packed, arena *memory, cairn_value *resource) {
    value_set(memory, resource, "type", VALUE_TEXT(packed->type));
    for (int i = 0; i < 2 && packed->sizes[i].key; i++)
        value_set(memory, resource, packed->sizes[i].key, VALUE_INTEGER(packed->sizes[i].value));
    value_set(memory, resource, "data", VALUE_TEXT(packed->data));
}

byte_buffer list_resources(const services *tools, arena *memory) {
    byte_buffer resources = {.memory = memory};
    if (tools->scene)
        LIST_READ(&resources, cairn_resource_info, tools->scenes->read_resources, tools->scene);
    return resources;
}

void uri_unescape(const char *uri, char *name) {
    for (; *uri; uri++) {
        bool is_escape = *uri == '%' && strspn(uri + 1, "0123456789abcdefABCDEF") >= 2;
        *name++ = is_escape ? (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri;
        uri += is_escape ? 2 : 0;
    }
    *name = '\0';
}
