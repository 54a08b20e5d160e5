#include "text.h"

#include "keys.h"

#include <formats/error.h>
#include <inttypes.h>

bool prefix_with_object(cairn_error *error, const char *kind, const char *name, cairn_id id) {
    return name ? error_prefix(error, "%s \"%.100s\"", kind, name)
                : error_prefix(error, "%s %" PRIu64, kind, id);
}

bool object_read(catalog *version, catalog_index index, const cairn_value *object, cairn_id *id,
                 cairn_error *error) {
    const cairn_value *given = value_get(object, "id");
    *id = given ? id_from_value(given) : catalog_next_id(version, index);
    if (!*id)
        return error_set(error, "id: expected a whole number from 1 to 2^53 - 1");
    void *added = index == ENTITIES ? (void *)entity_create(*id, object, error)
                                    : (void *)resource_create(*id, object, error);
    bool done = added && (index == ENTITIES ? catalog_add_entity(version, added, error)
                                            : catalog_add_resource(version, added, error));
    shared_release(added);
    return done;
}

/* Where an index is wanted, this stands for the held keys. */
#define HELD_KEYS INDEX_COUNT

static bool read_list(catalog *version, const cairn_value *section, const char *key,
                      catalog_index index, cairn_error *error) {
    const cairn_value *list = value_get(section, key);
    if (list && list->type != CAIRN_VALUE_LIST)
        return error_set(error, "%s: expected a list", key);
    for (size_t i = 0; i < value_count(list); i++) {
        if (index == HELD_KEYS
                ? keys_read(version, &list->items[i], error)
                : object_read(version, index, &list->items[i], &(cairn_id){0}, error))
            continue;
        const char *name = value_text(value_get(&list->items[i], "name"));
        return name ? error_prefix(error, "%s[%zu] (\"%.100s\")", key, i, name)
                    : error_prefix(error, "%s[%zu]", key, i);
    }
    return true;
}

/* A parent may come after its children, so they are linked once all are there. */
static bool link_entities(catalog *version, cairn_error *error) {
    FOR_EACH_INDEXED (entity, added, version, ENTITIES, 0)
        if (!catalog_link_entity(version, (entity *)added, error))
            return prefix_with_object(error, "entity", added->values.name, added->id);
    FOR_EACH_INDEXED (entity, added, version, ENTITIES, 0)
        if (!catalog_check_ancestry(version, added, false, error))
            return prefix_with_object(error, "entity", added->values.name, added->id);
    return true;
}

bool section_read(void *version, const cairn_value *section, cairn_error *error) {
    static const char *const keys[] = {"entities", "resources", "held_keys", NULL};
    return value_check_keys(section, keys, error) &&
           read_list(version, section, "entities", ENTITIES, error) &&
           read_list(version, section, "resources", RESOURCES, error) &&
           read_list(version, section, "held_keys", HELD_KEYS, error) &&
           link_entities(version, error);
}

cairn_value object_value(arena *memory, const catalog *version, catalog_index index, cairn_id id,
                         bool with_id) {
    cairn_value record = EMPTY_RECORD;
    if (with_id)
        value_add(memory, &record, "id", VALUE_INTEGER(id));
    if (index == RESOURCES) {
        properties_add_in_order(memory, resource_properties, &catalog_resource(version, id)->given,
                                &record);
        return record;
    }
    const entity *subject = catalog_entity(version, id),
                 *parent = catalog_entity(version, subject->parent);
    properties_add_in_order(memory, entity_properties, &subject->given, &record);
    if (parent) /* it may have been renamed since */
        value_set(memory, &record, "parent",
                  parent->values.name ? VALUE_TEXT(parent->values.name)
                                      : VALUE_INTEGER(parent->id));
    return record;
}

void object_write(const catalog *version, catalog_index index, cairn_id id, bool with_id,
                  json_writer *writer) {
    arena memory = {0};
    value_write_releasing(writer, NULL, object_value(&memory, version, index, id, with_id),
                          &memory);
}

/* An id is left out where a reader would give it anyway, as in a file written by hand. */
static void write_list(const catalog *version, const char *key, catalog_index index,
                       json_writer *writer) {
    json_write_key(writer, key);
    json_begin_array(writer, JSON_LINES);
    cairn_id last = 0;
    FOR_EACH_INDEXED (cairn_id, id, version, index, 0) { /* each object starts with its id */
        object_write(version, index, *id, *id != last + 1, writer);
        last = *id;
    }
    json_end_array(writer);
}

void section_write(const catalog *version, json_writer *writer) {
    json_begin_object(writer, JSON_LINES);
    write_list(version, "entities", ENTITIES, writer);
    if (version->resource_count)
        write_list(version, "resources", RESOURCES, writer);
    keys_write(version, writer);
    json_end_object(writer);
}
