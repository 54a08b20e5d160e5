#include "catalog.h"

#include <formats/error.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

/* Nearly every entity has these, so an index of them would find nothing sooner. */
#define COMMON_COMPONENTS \
    (CAIRN_COMPONENT_TRANSFORM | CAIRN_COMPONENT_PART | CAIRN_COMPONENT_MATERIAL)

catalog catalog_copy(const catalog *original) {
    for (int index = 0; index < INDEX_COUNT; index++)
        shared_hold(original->indexes[index]);
    shared_hold(original->held_keys);
    return *original;
}

void catalog_release(catalog *version) {
    for (int index = 0; index < INDEX_COUNT; index++)
        shared_release(version->indexes[index]);
    shared_release(version->held_keys);
    *version = (catalog){0};
}

static uint64_t name_group(const char *name) {
    return XXH3_64bits(name, strlen(name));
}

static const void *first_in(const catalog *version, catalog_index index, uint64_t group) {
    tree_walk walk;
    return tree_first(&walk, version->indexes[index], group);
}

const entity *catalog_entity(const catalog *version, cairn_id id) {
    return id ? tree_get(version->indexes[ENTITIES], (tree_key){0, id}) : NULL;
}

const entity *catalog_entity_named(const catalog *version, const char *name) {
    FOR_EACH_INDEXED (entity, found, version, ENTITIES_BY_NAME, name_group(name))
        if (!strcmp(found->values.name, name))
            return found;
    return NULL;
}

const entity *catalog_entity_of_part(const catalog *version, cairn_id part, const char *part_name) {
    const entity *by_id = first_in(version, ENTITIES_BY_PART_ID, part);
    if (part_name)
        FOR_EACH_INDEXED (entity, by_name, version, ENTITIES_BY_PART_NAME, name_group(part_name))
            if (!strcmp(by_name->values.part.name, part_name))
                return by_id && by_id->id < by_name->id ? by_id : by_name;
    return by_id;
}

const entity *catalog_entity_with(const catalog *version, uint32_t component) {
    return first_in(version, ENTITIES_BY_COMPONENT, component);
}

const entity *catalog_main_camera(const catalog *version) {
    const entity *best = NULL;
    FOR_EACH_INDEXED (entity, each, version, ENTITIES_BY_COMPONENT, CAIRN_COMPONENT_CAMERA)
        if (!best || each->values.camera->priority > best->values.camera->priority)
            best = each;
    return best;
}

const resource *catalog_resource(const catalog *version, cairn_id id) {
    return tree_get(version->indexes[RESOURCES], (tree_key){0, id});
}

const resource *catalog_resource_named(const catalog *version, const char *name) {
    FOR_EACH_INDEXED (resource, found, version, RESOURCES_BY_NAME, name_group(name))
        if (!strcmp(found->values.name, name))
            return found;
    return NULL;
}

const char *catalog_kind_name(catalog_index index) {
    return index == ENTITIES ? "entity" : "resource";
}

cairn_id catalog_find(const catalog *version, catalog_index index, const char *name) {
    if (index == ENTITIES) {
        const entity *found = catalog_entity_named(version, name);
        return found ? found->id : 0;
    }
    const resource *found = catalog_resource_named(version, name);
    return found ? found->id : 0;
}

bool catalog_has(const catalog *version, catalog_index index, cairn_id id, cairn_error *error) {
    return tree_get(version->indexes[index], (tree_key){0, id}) ||
           error_set(error, "no %s has the id %" PRIu64, catalog_kind_name(index), id);
}

cairn_id catalog_resolve(const catalog *version, catalog_index index, reference target,
                         cairn_error *error) {
    if (!target.name)
        return catalog_has(version, index, target.id, error) ? target.id : 0;
    cairn_id id = catalog_find(version, index, target.name);
    if (!id)
        error_set(error, "no %s is named \"%s\"", catalog_kind_name(index), target.name);
    return id;
}

cairn_id catalog_next_id(const catalog *version, catalog_index index) {
    return tree_last(version->indexes[index]).id + 1;
}

/* Stores `value` under the key, or with NULL takes away what is there. */
static bool put_in_index(catalog *version, catalog_index index, uint64_t group, cairn_id id,
                         const void *value) {
    tree **root = &version->indexes[index];
    tree_key key = {group, id};
    return value ? tree_put(root, key, value) : tree_remove(root, key);
}

static bool index_entity(catalog *version, const entity *subject, const void *value) {
    const char *name = subject->values.name;
    const reference *part = &subject->values.part;
    cairn_id id = subject->id;
    bool done = (!name || put_in_index(version, ENTITIES_BY_NAME, name_group(name), id, value)) &&
                (!part->id || put_in_index(version, ENTITIES_BY_PART_ID, part->id, id, value)) &&
                (!part->name ||
                 put_in_index(version, ENTITIES_BY_PART_NAME, name_group(part->name), id, value));
    for (uint32_t rest = subject->components & ~COMMON_COMPONENTS; rest; rest &= rest - 1)
        done = done && put_in_index(version, ENTITIES_BY_COMPONENT, rest & -rest, id, value);
    version->revision++;
    version->script_revision += subject->values.scripts.count > 0;
    return done && put_in_index(version, ENTITIES, 0, id, value);
}

static bool check_free(cairn_id id, bool id_is_taken, bool name_is_taken, cairn_error *error) {
    if (id >= MAX_ID)
        return error_set(error, "there are no ids left above the highest");
    if (id_is_taken)
        return error_set(error, "another has the id %" PRIu64, id);
    return !name_is_taken || error_set(error, "another has that name");
}

bool catalog_add_entity(catalog *version, entity *added, cairn_error *error) {
    const char *name = added->values.name;
    if (!check_free(added->id, catalog_entity(version, added->id),
                    name && catalog_entity_named(version, name), error))
        return false;
    version->entity_count++;
    version->script_count += added->values.scripts.count;
    return index_entity(version, added, added) || error_out_of_memory(error);
}

bool catalog_link_entity(catalog *version, entity *added, cairn_error *error) {
    if (!is_given(added->values.parent))
        return true;
    added->parent = catalog_resolve(version, ENTITIES, added->values.parent, error);
    if (!added->parent)
        return error_prefix(error, "parent");
    return put_in_index(version, ENTITIES_BY_PARENT, added->parent, added->id, added) ||
           error_out_of_memory(error);
}

bool catalog_remove_entity(catalog *version, const entity *removed, cairn_error *error) {
    version->entity_count--;
    version->script_count -= removed->values.scripts.count;
    return (put_in_index(version, ENTITIES_BY_PARENT, removed->parent, removed->id, NULL) &&
            index_entity(version, removed, NULL)) ||
           error_out_of_memory(error);
}

static bool index_resource(catalog *version, const resource *subject, const void *value) {
    version->revision++;
    return put_in_index(version, RESOURCES_BY_NAME, name_group(subject->values.name), subject->id,
                        value) &&
           put_in_index(version, RESOURCES, 0, subject->id, value);
}

bool catalog_add_resource(catalog *version, const resource *added, cairn_error *error) {
    if (!check_free(added->id, catalog_resource(version, added->id),
                    catalog_resource_named(version, added->values.name), error))
        return false;
    version->resource_count++;
    version->unpacked_size += added->unpacked_size;
    if (version->unpacked_size > MAX_UNPACKED_BYTES)
        return error_set(error, "the resources would unpack to more than %zu MiB",
                         MAX_UNPACKED_BYTES >> 20);
    return index_resource(version, added, added) || error_out_of_memory(error);
}

bool catalog_remove_resource(catalog *version, const resource *removed, cairn_error *error) {
    version->resource_count--;
    version->unpacked_size -= removed->unpacked_size;
    return index_resource(version, removed, NULL) || error_out_of_memory(error);
}

static bool fits_in(const catalog *version, const entity *subject, int levels) {
    FOR_EACH_INDEXED (entity, child, version, ENTITIES_BY_PARENT, subject->id)
        if (levels == 0 || !fits_in(version, child, levels - 1))
            return false;
    return true;
}

bool catalog_check_ancestry(const catalog *version, const entity *subject, bool descendants,
                            cairn_error *error) {
    int depth = 1;
    for (cairn_id above = subject->parent; above && depth <= MAX_TREE_DEPTH; depth++) {
        if (above == subject->id)
            return error_set(error, "parent: it is its own ancestor");
        above = catalog_entity(version, above)->parent;
    }
    if (depth > MAX_TREE_DEPTH ||
        (descendants && !fits_in(version, subject, MAX_TREE_DEPTH - depth)))
        return error_set(error, "parent: the tree has a loop, or is more than %d entities deep",
                         MAX_TREE_DEPTH);
    return true;
}
