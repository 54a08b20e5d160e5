#include "document/rule_edits.h"

#include "document/support.h"

static void prepare_sensor(draft *plan, const cairn_value *trigger) {
    const cairn_simulation_view *view = plan->sim->view;
    cairn_id id = context_resolve(plan->sim, ITEM_PART, value_get(trigger, "sensor"));
    cairn_part_state part;
    if (!view->physics->read_part(view->world, id, &part) || part.flags & CAIRN_PART_SENSOR)
        return;
    cairn_value values = RECORD_OF(plan->memory, {"sensor", VALUE_BOOLEAN(true)});
    support_follow_sensor(plan, id, &values);
    draft_set(plan, (item){ITEM_PART, id}, values);
}

static bool plan_addition(draft *plan, cairn_error *error) {
    (void)error;
    cairn_value rule = RECORD_OF(plan->memory, {"when", *plan->arguments});
    draft_add(plan, ITEM_ENTITY,
              RECORD_OF(plan->memory, {"name", VALUE_TEXT("rule")}, {"rule", rule}));
    prepare_sensor(plan, plan->arguments);
    return true;
}

void document_add_rule(document *self, cairn_value trigger) {
    document_plan(self, &(edit){plan_addition, "Add a rule", .arguments = trigger});
}

static bool plan_change(draft *plan, cairn_error *error) {
    (void)error;
    draft_set(plan, (item){ITEM_ENTITY, *(const cairn_id *)plan->request},
              RECORD_OF(plan->memory, {"rule", *plan->arguments}));
    prepare_sensor(plan, value_get(plan->arguments, "when"));
    return true;
}

void document_change_rule(document *self, cairn_id entity, uint64_t gesture, cairn_value changes) {
    document_plan(self, &(edit){plan_change, "Change a rule", gesture, .request = &entity,
                                .request_size = sizeof entity, .arguments = changes});
}

static bool plan_removal(draft *plan, cairn_error *error) {
    (void)error;
    const cairn_scenes *scenes = plan->sim->tables.scenes;
    const cairn_scene *scene = plan->sim->view->scene;
    item owner = {ITEM_ENTITY, *(const cairn_id *)plan->request};
    cairn_entity_info entity;
    if (!scenes->read_entity(scene, owner.id, &entity))
        return true;
    /* A group or a prefab gives each member a transform, which means nothing to a rule. */
    const uint32_t of_a_rule = CAIRN_COMPONENT_RULE | CAIRN_COMPONENT_DRIVER |
                               CAIRN_COMPONENT_TRANSFORM | CAIRN_COMPONENT_FOLLOWS;
    if (entity.components & ~of_a_rule || scenes->read_children(scene, owner.id, NULL, 0))
        draft_set(plan, owner, RECORD_OF(plan->memory, {"rule", VALUE_NULL}));
    else
        draft_remove(plan, owner);
    return true;
}

void document_remove_rule(document *self, cairn_id entity) {
    document_plan(self, &(edit){plan_removal, "Remove a rule", .request = &entity,
                                .request_size = sizeof entity});
}
