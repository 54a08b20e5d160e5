/* Deleting, attaching and detaching. */
#include "document/draft.h"
#include "document/family.h"

#include <formats/error.h>
#include <formats/list.h>

/* Removing an object also removes its dependants, and removing one twice fails. So a dependant is
 * removed before its owner, or is left to go with it. */
static void remove_family(draft *plan, const family *members) {
    const cairn_simulation_view *view = plan->sim->view;
    for (int gears = 1; gears >= 0; gears--) {
        FOR_EACH_IN (cairn_id, id, &members->ids[ITEM_CONSTRAINT]) {
            cairn_constraint_state constraint;
            if (view->physics->read_constraint(view->world, *id, &constraint) &&
                gears == !strcmp(constraint.type, "gear"))
                draft_remove(plan, (item){ITEM_CONSTRAINT, *id});
        }
    }
    FOR_EACH_IN (cairn_id, id, &members->ids[ITEM_FORCE])
        draft_remove(plan, (item){ITEM_FORCE, *id});
    FOR_EACH_IN (cairn_id, id, &members->ids[ITEM_ENTITY]) {
        cairn_entity_info entity;
        if (plan->sim->tables.scenes->read_entity(view->scene, *id, &entity) &&
            !family_has(members, ITEM_ENTITY, entity.parent))
            draft_remove(plan, (item){ITEM_ENTITY, *id});
    }
    FOR_EACH_IN (cairn_id, id, &members->ids[ITEM_PART])
        draft_remove(plan, (item){ITEM_PART, *id});
    FOR_EACH_IN (cairn_id, id, &members->ids[ITEM_RESOURCE])
        draft_remove(plan, (item){ITEM_RESOURCE, *id});
}

static bool plan_delete(draft *plan, cairn_error *error) {
    family members;
    bool found = family_of(&members, plan->sim, &plan->chosen);
    if (found)
        remove_family(plan, &members);
    family_release(&members);
    return found || error_out_of_memory(error);
}

void document_delete(document *self) {
    document_plan(self, &(edit){.plan = plan_delete, .label = "Delete"});
}

static bool is_attachment(const cairn_constraint_state *constraint) {
    return !strcmp(constraint->type, "attach");
}

/* Marks the parts that are one body with `part`. False if it was marked already. */
static bool visit_body(graph *links, cairn_id part) {
    byte_buffer reached = {0};
    bool is_new = graph_visit(links, part) || !graph_first(links, part);
    if (is_new)
        LIST_ADD(&reached, part);
    for (size_t index = 0; index < LIST_COUNT(&reached, cairn_id); index++) {
        cairn_id next = LIST_ITEMS(&reached, cairn_id)[index];
        for (const graph_link *link = graph_first(links, next); link && link->part == next;
             link++) {
            cairn_id other = graph_other_end(link);
            if (is_attachment(link->constraint) && graph_visit(links, other))
                LIST_ADD(&reached, other);
        }
    }
    buffer_release(&reached);
    return is_new;
}

static bool plan_attach(draft *plan, cairn_error *error) {
    const selection *chosen = &plan->chosen;
    if (chosen->count < 2 || chosen->items[1].kind != ITEM_PART)
        return error_set(error, "select two parts or more");
    cairn_id base = chosen->active.kind == ITEM_PART ? chosen->active.id : chosen->items[0].id;
    graph links;
    plan->memory->failed |= !graph_build(&links, plan->sim);
    if (!plan->memory->failed)
        visit_body(&links, base);
    for (size_t index = 0; index < chosen->count && !plan->memory->failed; index++) {
        item next = chosen->items[index];
        if (next.kind == ITEM_PART && next.id != base && visit_body(&links, next.id))
            draft_add(plan, ITEM_CONSTRAINT,
                      RECORD_OF(plan->memory, {"type", VALUE_TEXT("attach")},
                                {"a", VALUE_INTEGER(base)}, {"b", VALUE_INTEGER(next.id)}));
    }
    graph_release(&links);
    return true;
}

void document_attach(document *self) {
    document_plan(self, &(edit){.plan = plan_attach, .label = "Attach"});
}

static bool plan_detach(draft *plan, cairn_error *error) {
    byte_buffer constraints = {0};
    plan->memory->failed |= !context_constraints(plan->sim, &constraints);
    FOR_EACH_IN (cairn_constraint_state, constraint, &constraints)
        if (is_attachment(constraint) &&
            (selection_has(&plan->chosen, (item){ITEM_PART, constraint->a}) ||
             selection_has(&plan->chosen, (item){ITEM_PART, constraint->b})))
            draft_remove(plan, (item){ITEM_CONSTRAINT, constraint->id});
    buffer_release(&constraints);
    return plan->commands.count || error_set(error, "no selected part is attached");
}

void document_detach(document *self) {
    document_plan(self, &(edit){.plan = plan_detach, .label = "Detach"});
}
