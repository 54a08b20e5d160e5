#include "document/references.h"

#include "document/queries.h"
#include "document/rule_references.h"

#include <formats/list.h>
#include <formats/text.h>

typedef struct mapping {
    arena *memory;
    reference_mapper *map;
    void *context;
} mapping;

/* False if the reference was dropped. */
static bool map_one(const mapping *how, cairn_value *holder, const char *key, item_kind kind) {
    const cairn_value *target = value_get(holder, key);
    if (!target)
        return true;
    cairn_value mapped = how->map(how->context, kind, target);
    if (mapped.type == CAIRN_VALUE_NULL)
        value_remove(how->memory, holder, key);
    else
        value_set(how->memory, holder, key, mapped);
    return mapped.type != CAIRN_VALUE_NULL;
}

void references_map(arena *memory, cairn_value *entity, reference_mapper *map, void *context) {
    static const char *const resources[][2] = {
        {"model", "mesh"},
        {"material", "color_map"},
        {"material", "normal_map"},
        {"material", "bump_map"},
        {"material", "roughness_map"},
        {"material", "metalness_map"},
        {"material", "emission_map"},
        {"emitter", "texture"},
        {"text", "font"},
    };
    const mapping how = {memory, map, context};
    map_one(&how, entity, "parent", ITEM_ENTITY);
    map_one(&how, entity, "part", ITEM_PART);
    map_one(&how, entity, "constraint", ITEM_CONSTRAINT);
    map_one(&how, entity, "follows", ITEM_ENTITY);
    for (size_t index = 0; index < COUNT_OF(resources); index++)
        map_one(&how, value_edit(memory, entity, resources[index][0]), resources[index][1],
                ITEM_RESOURCE);

    const cairn_value *bindings = value_get(entity, "bindings");
    cairn_value kept = EMPTY_LIST;
    FOR_EACH_VALUE (original, bindings) {
        cairn_value binding = *original;
        if (map_one(&how, &binding, "constraint", ITEM_CONSTRAINT) &&
            map_one(&how, &binding, "force", ITEM_FORCE))
            value_add(memory, &kept, NULL, binding);
    }
    if (bindings)
        value_set(memory, entity, "bindings", kept);
    rule_references_map(memory, entity, map, context);
}

/* The new name for the literal at `quote`, if it is the argument of a look-up. */
static const char *renamed_literal(const char *source, const char *quote, size_t length,
                                   const cairn_value *names) {
    const char *end = quote;
    while (end > source && strchr(" \t(", end[-1]))
        end--;
    for (item_kind kind = ITEM_PART; kind <= ITEM_FORCE; kind++) {
        size_t size = strlen(item_key(kind));
        if ((size_t)(end - source) > size && end[-(ptrdiff_t)size - 1] == '.' &&
            !memcmp(end - size, item_key(kind), size))
            FOR_EACH_VALUE (name, &names[kind])
                if (text_equals((cairn_bytes){quote + 1, length}, name->key))
                    return name->text;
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

static const char *rename_in_source(arena *memory, const char *source, const cairn_value *names) {
    byte_buffer text = {.memory = memory};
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
    return buffer_text(&text);
}

void references_rename_in_scripts(arena *memory, cairn_value *entity,
                                  const cairn_value names[ITEM_KIND_COUNT]) {
    cairn_value *scripts = value_edit(memory, entity, "scripts");
    EDIT_EACH_VALUE (script, memory, scripts)
        value_set(memory, script, "source",
                  VALUE_TEXT(rename_in_source(memory, text_of(script, "source"), names)));
}
