/* Everything in one version of a scene, and the indexes that find it. A copy costs nothing, which
 * gives both snapshots and commands that apply wholly or not at all. */
#ifndef SCENE_CATALOG_H
#define SCENE_CATALOG_H

#include "entity.h"
#include "resource.h"
#include "store/tree.h"

#define MAX_TREE_DEPTH 64
/* Of all resources together, so that a small file cannot ask for all memory. */
#define MAX_UNPACKED_BYTES ((size_t)1 << 30)

/* Each is a tree keyed by a group and the object's id. */
typedef enum catalog_index {
    ENTITIES, /* in group zero */
    ENTITIES_BY_NAME,
    ENTITIES_BY_PARENT,
    ENTITIES_BY_PART_ID,
    ENTITIES_BY_PART_NAME,
    ENTITIES_BY_COMPONENT, /* for the components that few entities have: see catalog.c */
    RESOURCES,             /* in group zero */
    RESOURCES_BY_NAME,
    INDEX_COUNT
} catalog_index;

/* Zero is an empty catalog. */
typedef struct catalog {
    tree *indexes[INDEX_COUNT];
    const struct key_set *held_keys; /* shared, so replaced and never changed; or NULL */
    size_t entity_count, resource_count, script_count, unpacked_size;
    uint64_t revision, script_revision;
} catalog;

catalog catalog_copy(const catalog *original);
void catalog_release(catalog *version);

/* Declares `item`, and gives it each value of one group of an index. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name. */
#define FOR_EACH_INDEXED(type, item, version, index, group)                                       \
    for (tree_walk item##_walk, *item##_once = &item##_walk; item##_once; item##_once = NULL)     \
        for (const type *item = tree_first(&item##_walk, (version)->indexes[index], group); item; \
             item = tree_next(&item##_walk))
/* NOLINTEND(bugprone-macro-parentheses) */

const entity *catalog_entity(const catalog *version, cairn_id id);
const entity *catalog_entity_named(const catalog *version, const char *name);
const entity *catalog_entity_of_part(const catalog *version, cairn_id part, const char *part_name);
/* The first with that component. */
const entity *catalog_entity_with(const catalog *version, uint32_t component);
/* The first of the cameras with the highest priority, or NULL. */
const entity *catalog_main_camera(const catalog *version);
const resource *catalog_resource(const catalog *version, cairn_id id);
const resource *catalog_resource_named(const catalog *version, const char *name);

/* For these, `index` is ENTITIES or RESOURCES. */
const char *catalog_kind_name(catalog_index index);
/* Zero if nothing has the name. */
cairn_id catalog_find(const catalog *version, catalog_index index, const char *name);
bool catalog_has(const catalog *version, catalog_index index, cairn_id id, cairn_error *error);
/* The id of what `target` names; or zero, and an error. */
cairn_id catalog_resolve(const catalog *version, catalog_index index, reference target,
                         cairn_error *error);
cairn_id catalog_next_id(const catalog *version, catalog_index index);

/* A catalog that one of these has failed on can only be released. */

/* Takes an entity that nobody else has seen yet, and leaves it without a parent. */
bool catalog_add_entity(catalog *version, entity *added, cairn_error *error);
/* Puts an entity that has just been added under the parent that it names. */
bool catalog_link_entity(catalog *version, entity *added, cairn_error *error);
/* Leaves its children, for a caller that replaces it or removes them too. */
bool catalog_remove_entity(catalog *version, const entity *removed, cairn_error *error);
bool catalog_add_resource(catalog *version, const resource *added, cairn_error *error);
bool catalog_remove_resource(catalog *version, const resource *removed, cairn_error *error);

/* Refuses an entity that is its own ancestor, or lies deeper than MAX_TREE_DEPTH. With
 * `descendants`, their depth is checked too. */
bool catalog_check_ancestry(const catalog *version, const entity *subject, bool descendants,
                            cairn_error *error);

#endif
