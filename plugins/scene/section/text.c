#include "text.h"

#include "keys.h"

#include <formats/error.h>
#include <formats/hint.h>
#include <inttypes.h>
#include <string.h>

bool check_keys(const json_t *object, const char *const *keys, cairn_error *error) {
    if (!json_is_object(object))
        return error_set(error, "expected an object");
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        const char *const *known = keys;
        while (*known && strcmp(*known, key) != 0)
            known++;
        if (*known)
            continue;
        word_hint hint = {.given = key};
        for (known = keys; *known; known++)
            hint_offer(&hint, *known);
        return hint_refuse(&hint, "key", error);
    }
    return true;
}

bool blame(cairn_error *error, const char *kind, const char *name, cairn_id id) {
    return name ? error_prefix(error, "%s \"%.100s\"", kind, name)
                : error_prefix(error, "%s %" PRIu64, kind, id);
}

bool take_id(const catalog *version, catalog_index index, json_t *object, cairn_id *id,
             cairn_error *error) {
    const json_t *given = json_object_get(object, "id");
    *id = given ? id_from_json(given) : catalog_next_id(version, index);
    if (given)
        json_object_del(object, "id");
    return *id || error_set(error, "id: expected a whole number from 1 to 2^53 - 1");
}

bool object_read(catalog *version, catalog_index index, cairn_id id, const json_t *object,
                 cairn_error *error) {
    void *added = index == ENTITIES ? (void *)entity_create(id, object, error)
                                    : (void *)resource_create(id, object, error);
    bool done = added && (index == ENTITIES ? catalog_add_entity(version, added, error)
                                            : catalog_add_resource(version, added, error));
    shared_release(added);
    return done;
}

static bool read_entity(catalog *version, json_t *object, cairn_error *error) {
    cairn_id id;
    return take_id(version, ENTITIES, object, &id, error) &&
           object_read(version, ENTITIES, id, object, error);
}

static bool read_resource(catalog *version, json_t *object, cairn_error *error) {
    cairn_id id;
    return take_id(version, RESOURCES, object, &id, error) &&
           object_read(version, RESOURCES, id, object, error);
}

static bool read_held_key(catalog *version, json_t *key, cairn_error *error) {
    return keys_set(version, json_string_value(key), true, error);
}

static bool read_list(catalog *version, const json_t *section, const char *key,
                      bool (*read)(catalog *, json_t *, cairn_error *), cairn_error *error) {
    const json_t *list = json_object_get(section, key);
    if (list && !json_is_array(list))
        return error_set(error, "%s: expected a list", key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        if (read(version, item, error))
            continue;
        const char *name = json_string_value(json_object_get(item, "name"));
        return name ? error_prefix(error, "%s[%zu] (\"%.100s\")", key, i, name)
                    : error_prefix(error, "%s[%zu]", key, i);
    }
    return true;
}

/* A parent may come after its children, so they are linked once all are there. */
static bool link_entities(catalog *version, cairn_error *error) {
    FOR_EACH_INDEXED (entity, added, version, ENTITIES, 0)
        if (!catalog_link_entity(version, (entity *)added, error))
            return blame(error, "entity", added->values.name, added->id);
    FOR_EACH_INDEXED (entity, added, version, ENTITIES, 0)
        if (!catalog_check_ancestry(version, added, false, error))
            return blame(error, "entity", added->values.name, added->id);
    return true;
}

bool section_read(catalog *version, json_t *section, cairn_error *error) {
    static const char *const keys[] = {"entities", "resources", "held_keys", NULL};
    return check_keys(section, keys, error) &&
           read_list(version, section, "entities", read_entity, error) &&
           read_list(version, section, "resources", read_resource, error) &&
           read_list(version, section, "held_keys", read_held_key, error) &&
           link_entities(version, error);
}

void object_write(const catalog *version, catalog_index index, cairn_id id, json_writer *writer) {
    const entity *subject = index == ENTITIES ? catalog_entity(version, id) : NULL;
    if (subject)
        entity_write(subject, catalog_entity(version, subject->parent), true, writer);
    else
        resource_write(catalog_resource(version, id), true, writer);
}

/* An id is left out where a reader would give it anyway, as in a file written by hand. */
void section_write(const catalog *version, json_writer *writer) {
    json_begin_object(writer, JSON_LINES);
    json_write_key(writer, "entities");
    json_begin_array(writer, JSON_LINES);
    cairn_id last = 0;
    FOR_EACH_INDEXED (entity, each, version, ENTITIES, 0) {
        entity_write(each, catalog_entity(version, each->parent), each->id != last + 1, writer);
        last = each->id;
    }
    json_end_array(writer);

    if (version->resource_count) {
        json_write_key(writer, "resources");
        json_begin_array(writer, JSON_LINES);
        last = 0;
        FOR_EACH_INDEXED (resource, each, version, RESOURCES, 0) {
            resource_write(each, each->id != last + 1, writer);
            last = each->id;
        }
        json_end_array(writer);
    }
    if (json_array_size(version->held_keys)) {
        json_write_key(writer, "held_keys");
        json_write_value(writer, version->held_keys, 0);
    }
    json_end_object(writer);
}
