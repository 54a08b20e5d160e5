#include "source.h"

#include <formats/error.h>
#include <stdlib.h>
#include <string.h>

void warn(const services *tools, const char *format, ...) {
    cairn_error text;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&text, format, arguments);
    va_end(arguments);
    tools->host->log(tools->host, CAIRN_LOG_WARNING, text.message);
}

size_t source_find(const source *file, const char *path, const char *label) {
    for (size_t i = 0; i < item_count(file); i++)
        if (!strcmp(item_at(file, i)->path, path) && !strcmp(item_at(file, i)->label, label))
            return i;
    return NO_ITEM;
}

static void release_item(item *packed) {
    buffer_release(&packed->data);
    free(packed->path);
    free(packed->label);
}

bool source_add(source *file, const item *form, const void *data, packing_layout layout,
                const char *path, const char *label, cairn_error *error) {
    item made = *form;
    made.path = strdup(path);
    made.label = strdup(label);
    if (made.path && made.label && pack(data, layout, &made.data)) {
        made.content = packed_content(buffer_bytes(&made.data), layout);
        if (buffer_append(&file->items, &made, sizeof made))
            return true;
    }
    release_item(&made);
    return error_out_of_memory(error);
}

void source_release(source *file) {
    for (size_t i = 0; i < item_count(file); i++)
        release_item(item_at(file, i));
    buffer_release(&file->items);
    buffer_release(&file->pieces);
    buffer_release(&file->points);
    buffer_release(&file->triangles);
}

void item_describe(item *packed, arena *memory, cairn_value *resource) {
    value_set(memory, resource, "type", VALUE_TEXT(packed->type));
    for (int i = 0; i < 2 && packed->sizes[i].key; i++)
        value_set(memory, resource, packed->sizes[i].key, VALUE_INTEGER(packed->sizes[i].value));
    value_set(memory, resource, "data", VALUE_TEXT(buffer_text(&packed->data)));
    memory->failed |= packed->data.failed;
}

cairn_resource_info *list_resources(const services *tools, size_t *count) {
    *count = tools->scene ? tools->scenes->read_resources(tools->scene, NULL, 0) : 0;
    cairn_resource_info *resources = calloc(*count + 1, sizeof *resources);
    if (resources && *count)
        tools->scenes->read_resources(tools->scene, resources, *count);
    return resources;
}
