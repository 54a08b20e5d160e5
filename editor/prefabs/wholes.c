#include "prefabs/wholes.h"

#include <formats/list.h>

static const uint32_t IN_A_PREFAB = CAIRN_COMPONENT_PREFAB | CAIRN_COMPONENT_FOLLOWS;

/* The highest of an entity's ancestors that is marked, or zero. */
static cairn_id root_above(const byte_buffer *entities, const cairn_entity_info *entity) {
    cairn_id root = 0;
    while ((entity = entities_find(entities, entity->parent)))
        root = entity->components & IN_A_PREFAB ? entity->id : root;
    return root;
}

bool prefab_add_roots(family *members, const byte_buffer *entities) {
    byte_buffer *known = &members->ids[ITEM_ENTITY];
    byte_buffer touched = {.memory = known->memory}, incomplete = {.memory = known->memory};
    FOR_EACH_IN (cairn_entity_info, entity, entities) {
        cairn_id root = entity->part && entity->parent ? root_above(entities, entity) : 0;
        if (root)
            LIST_ADD(family_has(members, ITEM_PART, entity->part) ? &touched : &incomplete, root);
    }
    LIST_SORT_UNIQUE(&incomplete, cairn_id, compare_ids);
    size_t before = known->size;
    FOR_EACH_IN (cairn_id, root, &touched)
        if (!ids_have(&incomplete, *root))
            LIST_ADD(known, *root);
    LIST_SORT_UNIQUE(known, cairn_id, compare_ids);
    return known->size > before;
}

static int compare_with_entity(const void *id, const void *entity) {
    return compare_ids(id, &(cairn_id){id_of(entity, "id")});
}

/* Whether the entity and its ancestors up to a source's root are in the world as they are in the
 * list. The root's name tells it from another world's that happens to have its id. */
static bool is_from_source(const simulation_context *sim, const cairn_value *entities,
                           cairn_id id) {
    const cairn_value *entity =
        bsearch(&id, entities->items, entities->count, sizeof *entity, compare_with_entity);
    cairn_entity_info there;
    if (!entity || !sim->tables.scenes->read_entity(sim->view->scene, id, &there))
        return false;
    if (value_is_true(value_get(entity, "prefab")))
        return there.components & CAIRN_COMPONENT_PREFAB &&
               !strcmp(there.name ? there.name : "", text_of(entity, "name"));
    return there.parent == id_of(entity, "parent") && is_from_source(sim, entities, there.parent);
}

const cairn_id *prefab_find_originals(const simulation_context *sim, arena *memory,
                                      const cairn_value *entities) {
    bool has_source = false;
    FOR_EACH_VALUE (entity, entities)
        has_source |= value_is_true(value_get(entity, "prefab"));
    cairn_id *originals =
        has_source ? arena_allocate(memory, entities->count * sizeof *originals) : NULL;
    for (uint32_t index = 0; originals && index < entities->count; index++) {
        const cairn_value *entity = &entities->items[index];
        cairn_id own = id_of(entity, "id"), followed = id_of(entity, "follows");
        originals[index] = is_from_source(sim, entities, own)        ? own
                           : is_from_source(sim, entities, followed) ? followed
                                                                     : 0;
    }
    return originals;
}
