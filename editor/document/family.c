#include "document/family.h"

#include "prefabs/wholes.h"

#include <formats/list.h>

byte_buffer world_entities(const simulation_context *sim, arena *memory) {
    const cairn_simulation_view *view = sim->view;
    byte_buffer entities = scene_entities(sim->tables.scenes, view->scene, memory);
    FOR_EACH_IN (cairn_entity_info, entity, &entities)
        if (entity->part_name)
            entity->part = view->physics->find(view->world, CAIRN_PART, entity->part_name);
    return entities;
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
    byte_buffer new_entities = {.memory = known->memory}, new_parts = {.memory = known->memory};
    FOR_EACH_IN (cairn_entity_info, entity, entities) {
        bool is_known = ids_have(known, entity->id), has_part = ids_have(parts, entity->part);
        if (!is_known && (has_part || ids_have(known, entity->parent)))
            LIST_ADD(&new_entities, entity->id);
        if (is_known && !has_part && is_there(sim, (item){ITEM_PART, entity->part}))
            LIST_ADD(&new_parts, entity->part);
    }
    buffer_append(known, new_entities.data, new_entities.size);
    buffer_append(parts, new_parts.data, new_parts.size);
    LIST_SORT_UNIQUE(known, cairn_id, compare_ids);
    LIST_SORT_UNIQUE(parts, cairn_id, compare_ids);
    return new_entities.size || new_parts.size;
}

family family_of(const simulation_context *sim, arena *memory, const selection *chosen) {
    family members;
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        members.ids[kind] = (byte_buffer){.memory = memory};
    FOR_EACH (next, *chosen)
        if (is_there(sim, *next))
            LIST_ADD(&members.ids[next->kind], next->id);
    byte_buffer entities = world_entities(sim, memory);
    while (!memory->failed &&
           (add_relatives(&members, sim, &entities) || prefab_add_roots(&members, &entities)))
        ;
    return members;
}

family family_of_everything(const simulation_context *sim, arena *memory) {
    family members = {{[ITEM_ENTITY].memory = memory, [ITEM_RESOURCE].memory = memory}};
    for (item_kind kind = ITEM_PART; kind <= ITEM_FORCE; kind++)
        members.ids[kind] = context_list(sim, memory, (cairn_kind)kind);
    byte_buffer entities = scene_entities(sim->tables.scenes, sim->view->scene, memory);
    byte_buffer resources = scene_resources(sim->tables.scenes, sim->view->scene, memory);
    FOR_EACH_IN (cairn_entity_info, entity, &entities)
        LIST_ADD(&members.ids[ITEM_ENTITY], entity->id);
    FOR_EACH_IN (cairn_resource_info, resource, &resources)
        LIST_ADD(&members.ids[ITEM_RESOURCE], resource->id);
    return members;
}
