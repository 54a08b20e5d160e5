#include "document/joint_entities.h"

#include <formats/list.h>

byte_buffer joint_entities_list(const simulation_context *sim, arena *memory) {
    const uint32_t of_a_hider =
        CAIRN_COMPONENT_CONSTRAINT | CAIRN_COMPONENT_FOLLOWS | CAIRN_ENTITY_HIDDEN;
    const uint32_t of_a_look = of_a_hider | CAIRN_COMPONENT_MATERIAL | CAIRN_COMPONENT_TRANSFORM;
    const cairn_scenes *scenes = sim->tables.scenes;
    byte_buffer all = scene_entities(scenes, sim->view->scene, memory), found = {.memory = memory};
    FOR_EACH_IN (cairn_entity_info, entity, &all) {
        if (!(entity->components & CAIRN_COMPONENT_CONSTRAINT))
            continue;
        const cairn_value *text = context_inspect(sim, memory, (item){ITEM_ENTITY, entity->id});
        bool is_leaf = !scenes->read_children(sim->view->scene, entity->id, NULL, 0);
        joint_entity next = {
            .constraint = context_resolve(sim, ITEM_CONSTRAINT, value_get(text, "constraint")),
            .entity = entity->id,
            .is_only_a_look = is_leaf && !(entity->components & ~of_a_look),
            .only_hides = is_leaf && !(entity->components & ~of_a_hider)};
        LIST_ADD(&found, next);
    }
    LIST_SORT(&found, joint_entity, compare_ids);
    return found;
}

const joint_entity *joint_entities_find(const byte_buffer *list, cairn_id constraint) {
    return find_id(list->data, LIST_COUNT(list, joint_entity), sizeof(joint_entity), constraint);
}

void joint_entities_follow_copy(family *members, const simulation_context *sim, arena *memory) {
    byte_buffer all = joint_entities_list(sim, memory);
    byte_buffer taken = {.memory = memory}, left = {.memory = memory};
    FOR_EACH_IN (joint_entity, look, &all)
        if (look->is_only_a_look)
            LIST_ADD(family_has(members, ITEM_CONSTRAINT, look->constraint) ? &taken : &left,
                     look->entity);
    LIST_SORT(&left, cairn_id, compare_ids);
    FOR_EACH_IN (cairn_id, id, &members->ids[ITEM_ENTITY])
        if (!ids_have(&left, *id))
            LIST_ADD(&taken, *id);
    LIST_SORT_UNIQUE(&taken, cairn_id, compare_ids);
    members->ids[ITEM_ENTITY] = taken;
}

static bool goes_with(const family *members, const simulation_context *sim, cairn_id constraint) {
    cairn_constraint_state joint;
    return family_has(members, ITEM_CONSTRAINT, constraint) ||
           (sim->view->physics->read_constraint(sim->view->world, constraint, &joint) &&
            (family_has(members, ITEM_PART, joint.a) || family_has(members, ITEM_PART, joint.b)));
}

void joint_entities_follow_deletion(family *members, const simulation_context *sim, arena *memory) {
    byte_buffer all = joint_entities_list(sim, memory);
    FOR_EACH_IN (joint_entity, look, &all)
        if (look->is_only_a_look && goes_with(members, sim, look->constraint))
            LIST_ADD(&members->ids[ITEM_ENTITY], look->entity);
    LIST_SORT_UNIQUE(&members->ids[ITEM_ENTITY], cairn_id, compare_ids);
}
