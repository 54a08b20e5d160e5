#include "document/family.h"

#include <formats/list.h>

bool world_entities(const simulation_context *sim, byte_buffer *entities) {
    const cairn_simulation_view *view = sim->view;
    scene_entities(sim->tables.scenes, view->scene, entities);
    FOR_EACH_IN (cairn_entity_info, entity, entities)
        if (entity->part_name)
            entity->part = view->physics->find(view->world, CAIRN_PART, entity->part_name);
    return !entities->failed;
}

bool world_resources(const simulation_context *sim, byte_buffer *resources) {
    size_t count = sim->tables.scenes->read_resources(sim->view->scene, NULL, 0);
    cairn_resource_info *space = count ? buffer_extend(resources, count * sizeof *space) : NULL;
    if (space)
        sim->tables.scenes->read_resources(sim->view->scene, space, count);
    return !resources->failed;
}

static bool is_complete(const family *members) {
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        if (members->ids[kind].failed)
            return false;
    return true;
}

static bool is_there(const simulation_context *sim, item wanted) {
    cairn_part_state part;
    if (wanted.kind == ITEM_PART)
        return sim->view->physics->read_part(sim->view->world, wanted.id, &part);
    arena memory = {0};
    bool there = context_inspect(sim, &memory, wanted);
    arena_release(&memory);
    return there;
}

/* Adds the entities of the members' parts, the children of their entities, and the parts of those
 * entities. True if it added any. */
static bool add_relatives(family *members, const simulation_context *sim,
                          const byte_buffer *entities) {
    byte_buffer *parts = &members->ids[ITEM_PART], *known = &members->ids[ITEM_ENTITY];
    byte_buffer new_entities = {0}, new_parts = {0};
    FOR_EACH_IN (cairn_entity_info, entity, entities) {
        bool is_known = ids_have(known, entity->id), has_part = ids_have(parts, entity->part);
        if (!is_known && (has_part || ids_have(known, entity->parent)))
            LIST_ADD(&new_entities, entity->id);
        if (is_known && !has_part && is_there(sim, (item){ITEM_PART, entity->part}))
            LIST_ADD(&new_parts, entity->part);
    }
    bool grew = new_entities.size || new_parts.size;
    known->failed |= new_entities.failed || new_parts.failed;
    buffer_append(known, new_entities.data, new_entities.size);
    buffer_append(parts, new_parts.data, new_parts.size);
    ids_sort(known);
    ids_sort(parts);
    buffer_release(&new_entities);
    buffer_release(&new_parts);
    return grew && is_complete(members);
}

bool family_of(family *members, const simulation_context *sim, const selection *chosen) {
    *members = (family){0};
    for (size_t index = 0; index < chosen->count; index++)
        if (is_there(sim, chosen->items[index]))
            LIST_ADD(&members->ids[chosen->items[index].kind], chosen->items[index].id);
    byte_buffer entities = {0};
    bool listed = world_entities(sim, &entities);
    while (listed && add_relatives(members, sim, &entities))
        ;
    buffer_release(&entities);
    return listed && is_complete(members);
}

bool family_of_everything(family *members, const simulation_context *sim) {
    *members = (family){0};
    for (item_kind kind = ITEM_PART; kind <= ITEM_FORCE; kind++)
        context_list(sim, (cairn_kind)kind, &members->ids[kind]);
    byte_buffer entities = {0}, resources = {0};
    bool listed = world_entities(sim, &entities) && world_resources(sim, &resources);
    FOR_EACH_IN (cairn_entity_info, entity, &entities)
        LIST_ADD(&members->ids[ITEM_ENTITY], entity->id);
    FOR_EACH_IN (cairn_resource_info, resource, &resources)
        LIST_ADD(&members->ids[ITEM_RESOURCE], resource->id);
    buffer_release(&entities);
    buffer_release(&resources);
    return listed && is_complete(members);
}

void family_release(family *members) {
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        buffer_release(&members->ids[kind]);
}
