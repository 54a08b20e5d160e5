/* Deleting, attaching and detaching. */
#include "document/draft.h"
#include "document/joint_entities.h"
#include "document/rule_references.h"

#include <formats/error.h>
#include <formats/list.h>

/* Removing an object also removes its dependants, and removing one twice fails. So a dependant is
 * removed before its owner, or is left to go with it. */
static bool plan_delete(draft *plan, cairn_error *error) {
    (void)error;
    family members = family_of(plan->sim, plan->memory, &plan->chosen);
    if (value_is_true(plan->arguments))
        rule_references_add_rules(&members, plan->sim, plan->memory);
    joint_entities_follow_deletion(&members, plan->sim, plan->memory);
    const cairn_simulation_view *view = plan->sim->view;
    for (int gears = 1; gears >= 0; gears--) {
        FOR_EACH_IN (cairn_id, id, &members.ids[ITEM_CONSTRAINT]) {
            cairn_constraint_state constraint;
            if (view->physics->read_constraint(view->world, *id, &constraint) &&
                gears == !strcmp(constraint.type, "gear"))
                draft_remove(plan, (item){ITEM_CONSTRAINT, *id});
        }
    }
    FOR_EACH_IN (cairn_id, id, &members.ids[ITEM_FORCE])
        draft_remove(plan, (item){ITEM_FORCE, *id});
    FOR_EACH_IN (cairn_id, id, &members.ids[ITEM_ENTITY]) {
        cairn_entity_info entity;
        if (plan->sim->tables.scenes->read_entity(view->scene, *id, &entity) &&
            !family_has(&members, ITEM_ENTITY, entity.parent))
            draft_remove(plan, (item){ITEM_ENTITY, *id});
    }
    FOR_EACH_IN (cairn_id, id, &members.ids[ITEM_PART])
        draft_remove(plan, (item){ITEM_PART, *id});
    FOR_EACH_IN (cairn_id, id, &members.ids[ITEM_RESOURCE])
        draft_remove(plan, (item){ITEM_RESOURCE, *id});
    return true;
}

void document_delete(document *self) {
    document_plan(self, &(edit){.plan = plan_delete, .label = "Delete"});
}

void document_cut(document *self) {
    document_plan(self,
                  &(edit){.plan = plan_delete, .label = "Cut", .arguments = VALUE_BOOLEAN(true)});
}

static bool is_attachment(const cairn_constraint_state *constraint) {
    return !strcmp(constraint->type, "attach");
}

static bool joins_body(const graph *links, const graph_link *link) {
    (void)links;
    return is_attachment(link->constraint);
}

static bool plan_attach(draft *plan, cairn_error *error) {
    const selection *chosen = &plan->chosen;
    if (chosen->count < 2 || chosen->items[1].kind != ITEM_PART)
        return error_set(error, "select two parts or more");
    cairn_id base = chosen->active.kind == ITEM_PART ? chosen->active.id : chosen->items[0].id;
    graph links = graph_of(plan->sim, plan->memory);
    byte_buffer joined = {.memory = plan->memory};
    graph_spread(&links, base, &joined, joins_body);
    FOR_EACH (next, *chosen)
        if (next->kind == ITEM_PART && next->id != base &&
            graph_spread(&links, next->id, &joined, joins_body))
            draft_add(plan, ITEM_CONSTRAINT,
                      RECORD_OF(plan->memory, {"type", VALUE_TEXT("attach")},
                                {"a", VALUE_INTEGER(base)}, {"b", VALUE_INTEGER(next->id)}));
    return true;
}

void document_attach(document *self) {
    document_plan(self, &(edit){.plan = plan_attach, .label = "Attach"});
}

static bool plan_detach(draft *plan, cairn_error *error) {
    byte_buffer constraints = context_constraints(plan->sim, plan->memory);
    FOR_EACH_IN (cairn_constraint_state, constraint, &constraints)
        if (is_attachment(constraint) &&
            world_whole_of(plan->sim, constraint->b) != constraint->a &&
            (selection_has(&plan->chosen, (item){ITEM_PART, constraint->a}) ||
             selection_has(&plan->chosen, (item){ITEM_PART, constraint->b})))
            draft_remove(plan, (item){ITEM_CONSTRAINT, constraint->id});
    return plan->commands.count || error_set(error, "no selected part is attached");
}

void document_detach(document *self) {
    document_plan(self, &(edit){.plan = plan_detach, .label = "Detach"});
}
