#include "document/references.h"

#include "document/queries.h"
#include "runner/list.h"

/* False if the reference was dropped. */
static bool map_one(json_t *holder, const char *key, item_kind kind, reference_mapper *map,
                    void *context) {
    json_t *target = json_object_get(holder, key);
    if (!target)
        return true;
    json_t *mapped = map(context, kind, target);
    if (mapped)
        json_object_set_new(holder, key, mapped);
    else
        json_object_del(holder, key);
    return mapped;
}

void references_map(json_t *entity, reference_mapper *map, void *context) {
    static const char *const resources[][2] = {
        {"model", "mesh"},        {"material", "color_map"},     {"material", "normal_map"},
        {"material", "bump_map"}, {"material", "roughness_map"}, {"material", "metalness_map"},
        {"emitter", "texture"},
    };
    map_one(entity, "parent", ITEM_ENTITY, map, context);
    map_one(entity, "part", ITEM_PART, map, context);
    for (size_t index = 0; index < COUNT_OF(resources); index++)
        map_one(json_object_get(entity, resources[index][0]), resources[index][1], ITEM_RESOURCE,
                map, context);

    json_t *bindings = json_object_get(entity, "bindings");
    for (size_t count = json_array_size(bindings); count; count--) {
        json_t *binding = json_array_get(bindings, count - 1);
        if (!map_one(binding, "constraint", ITEM_CONSTRAINT, map, context) ||
            !map_one(binding, "force", ITEM_FORCE, map, context))
            json_array_remove(bindings, count - 1);
    }
}

/* The new name for the literal at `quote`, if it is the argument of a look-up. */
static const char *renamed_literal(const char *source, const char *quote, size_t length,
                                   const json_t *names) {
    const char *end = quote;
    while (end > source && strchr(" \t(", end[-1]))
        end--;
    for (item_kind kind = ITEM_PART; kind <= ITEM_FORCE; kind++) {
        size_t size = strlen(item_key(kind));
        if ((size_t)(end - source) > size && end[-(ptrdiff_t)size - 1] == '.' &&
            !memcmp(end - size, item_key(kind), size))
            return json_string_value(
                json_object_getn(json_object_get(names, item_key(kind)), quote + 1, length));
    }
    return NULL;
}

static void append_escaped(byte_buffer *text, const char *name) {
    for (; *name; name++) {
        if (strchr("\\'\"\n\r", *name))
            buffer_append_text(text, "\\");
        buffer_append(text, name, 1);
    }
}

static json_t *rename_in_source(const char *source, const json_t *names) {
    byte_buffer text = {0};
    const char *copied = source;
    for (const char *quote = strpbrk(source, "'\""); quote; quote = strpbrk(quote + 1, "'\"")) {
        const char *close = strchr(quote + 1, *quote);
        const char *name = close ? renamed_literal(source, quote, close - quote - 1, names) : NULL;
        if (name) {
            buffer_append(&text, copied, quote + 1 - copied);
            append_escaped(&text, name);
            copied = quote = close;
        }
    }
    buffer_append_text(&text, copied);
    json_t *renamed = text.failed ? NULL : json_string(buffer_text(&text));
    buffer_release(&text);
    return renamed;
}

void references_rename_in_scripts(json_t *entity, const json_t *names) {
    size_t index;
    json_t *script;
    json_array_foreach (json_object_get(entity, "scripts"), index, script)
        json_object_set_new(script, "source", rename_in_source(text_of(script, "source"), names));
}
