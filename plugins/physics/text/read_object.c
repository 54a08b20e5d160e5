/* Drafts, from the keys of JSON objects. */
#include "text/read.h"

#include "model/settle.h"

#include <formats/error.h>
#include <formats/hint.h>
#include <formats/text.h>
#include <stdio.h>

bool read_check_keys(const json_t *object, const char *const *keys, cairn_error *error) {
    if (!json_is_object(object))
        return read_refuse(object, "an object", error);
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        size_t count = 0;
        while (keys[count] && strcmp(keys[count], key) != 0)
            count++;
        if (!keys[count])
            return hint_refuse(&(word_hint){key, hint_nearest(key, keys, count), 0}, "key", error);
    }
    return true;
}

static void list_keys(const property *const *properties, cairn_error *error) {
    const char *lead = "; it takes";
    FOR_EACH_PROPERTY (each, properties) {
        if (!(each->flags & PROPERTY_INTERNAL)) {
            error_set(error, "%s%s %s", error->message, lead, each->name);
            lead = ",";
        }
    }
}

static const property *require_property(const property *const *properties, const char *key,
                                        cairn_error *error) {
    FOR_EACH_PROPERTY (each, properties)
        if (each->name[0] == key[0] && !strcmp(each->name, key))
            return each;
    word_hint hint = {.given = key};
    FOR_EACH_PROPERTY (each, properties)
        hint_offer(&hint, each->name);
    hint_refuse(&hint, "key", error);
    if (error && !hint.nearest)
        list_keys(properties, error);
    return NULL;
}

/* Returns the property that the key names, or NULL. */
static const property *read_entry(cairn_world *world, const property *const *properties,
                                  const char *key, const json_t *value, void *object,
                                  cairn_error *error) {
    const property *property = require_property(properties, key, error);
    if (!property || read_value(world, property, value, object, error))
        return property;
    error_prefix(error, "%s", key);
    return NULL;
}

bool read_members(cairn_world *world, const property *outer, const json_t *values, void *object,
                  cairn_error *error) {
    if (!json_is_object(values))
        return read_refuse(values, "an object", error);
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)values, key, value)
        if (!read_entry(world, outer->members, key, value, object, error))
            return false;
    return true;
}

bool read_changes(cairn_world *world, const json_t *values, draft *draft, cairn_error *error) {
    if (!json_is_object(values))
        return read_refuse(values, "an object", error);
    const char *key, *type = draft->schema->name;
    json_t *value;
    json_object_foreach ((json_t *)values, key, value) {
        if (type && !strcmp(key, "type")) {
            if (!json_is_string(value) || strcmp(json_string_value(value), type) != 0)
                return error_set(error, "type: it cannot change; remove this %s and add another",
                                 type);
            continue;
        }
        const property *property =
            read_entry(world, draft->schema->properties, key, value, draft, error);
        if (!property)
            return false;
        *(json_is_null(value) ? &draft->cleared : &draft->given) |= property->roles;
    }
    return true;
}

static uint32_t read_type(const family *family, const json_t *json, cairn_error *error) {
    if (family->schema_count == 1)
        return 0;
    const json_t *value = json_object_get(json, "type");
    word_hint hint = {.given = json_string_value(value)};
    uint32_t type = hint.given ? family_find_type(family, text_bytes(hint.given)) : NONE;
    if (type != NONE)
        return type;
    if (hint.given) {
        for (uint32_t i = 0; i < family->schema_count; i++)
            hint_offer(&hint, family->schemas[i].name);
        hint_refuse(&hint, "type", error);
    } else {
        read_refuse(value, "a string", error);
        error_prefix(error, "type");
    }
    return NONE;
}

bool read_draft(cairn_world *world, const family *family, const json_t *json, draft *draft,
                cairn_error *error) {
    if (!json_is_object(json))
        return read_refuse(json, "an object", error);
    uint32_t type = read_type(family, json, error);
    if (type == NONE)
        return false;
    draft_start(draft, family, type);
    if (!read_changes(world, json, draft, error))
        return false;
    FOR_EACH_PROPERTY (each, draft->schema->properties) {
        if (!(each->flags & PROPERTY_REQUIRED))
            continue;
        const json_t *value = json_object_get(json, each->name);
        if (!value || json_is_null(value))
            return property_refuse_missing(each, error);
    }
    return true;
}

shape *read_shape(cairn_world *world, const json_t *json, cairn_error *error) {
    draft draft;
    return read_draft(world, &shape_family, json, &draft, error)
               ? settle_shape(world, &draft, error)
               : NULL;
}

label read_label(const char *noun, const json_t *json) {
    const char *name = json_string_value(json_object_get(json, "name"));
    const json_t *id = json_object_get(json, "id");
    if (name || json_integer_value(id) > 0)
        return make_label(noun, name, (cairn_id)json_integer_value(id));
    label bare;
    snprintf(bare.text, sizeof bare.text, "%s", noun);
    return bare;
}
