#include "document/locks.h"

#include "document/draft.h"

#include <formats/error.h>
#include <formats/list.h>

typedef struct marking {
    mark_kind kind;
    bool wanted, everything;
    item items[]; /* ends with no item */
} marking;

/* `wanted` false gives a null, which takes the key away. */
static cairn_value mark_values(arena *memory, mark_kind kind, bool wanted) {
    return RECORD_OF(memory, {kind == MARK_LOCKED ? "locked" : "visible",
                              wanted ? VALUE_BOOLEAN(kind == MARK_LOCKED) : VALUE_NULL});
}

static bool speaks_for(const cairn_entity_info *entity, const selection *targets) {
    return selection_has(targets, (item){ITEM_ENTITY, entity->id}) ||
           selection_has(targets, (item){ITEM_PART, entity->part});
}

static void add_marked_entity(draft *plan, cairn_id part, mark_kind kind) {
    const char *name = plan->sim->view->physics->name(plan->sim->view->world, part);
    cairn_value entity = mark_values(plan->memory, kind, true);
    value_set(plan->memory, &entity, "part", name ? VALUE_TEXT(name) : VALUE_INTEGER(part));
    draft_add(plan, ITEM_ENTITY, entity);
}

static void give_mark(draft *plan, const byte_buffer *entities, const selection *targets,
                      mark_kind kind) {
    byte_buffer covered = {.memory = plan->memory};
    FOR_EACH_IN (cairn_entity_info, entity, entities) {
        if (!speaks_for(entity, targets))
            continue;
        if (!entity_has_mark(entity, kind))
            draft_set(plan, (item){ITEM_ENTITY, entity->id}, mark_values(plan->memory, kind, true));
        if (kind == MARK_LOCKED || !entity_only_rides(entity))
            LIST_ADD(&covered, entity->part);
    }
    LIST_SORT(&covered, cairn_id, compare_ids);
    FOR_EACH (next, *targets)
        if (next->kind == ITEM_PART && !ids_have(&covered, next->id))
            add_marked_entity(plan, next->id, kind);
}

/* Whether the entity is there only to hold the mark, and so can go with it. */
static bool only_holds_mark(const draft *plan, const cairn_entity_info *entity,
                            const byte_buffer *parents) {
    enum { ID_PART_AND_MARK = 3 };
    return entity_has_only_a_part(entity) && !ids_have(parents, entity->id) &&
           value_count(draft_inspect(plan, (item){ITEM_ENTITY, entity->id})) == ID_PART_AND_MARK;
}

/* With no `targets`, off everything. */
static void take_mark(draft *plan, const byte_buffer *entities, const selection *targets,
                      mark_kind kind) {
    byte_buffer bearers = {.memory = plan->memory}, parents = {.memory = plan->memory};
    FOR_EACH_IN (cairn_entity_info, entity, entities) {
        LIST_ADD(&parents, entity->parent);
        if (targets && !speaks_for(entity, targets))
            continue;
        for (const cairn_entity_info *at = entity; at; at = entities_find(entities, at->parent))
            if (entity_has_mark(at, kind))
                LIST_ADD(&bearers, at->id);
    }
    LIST_SORT_UNIQUE(&bearers, cairn_id, compare_ids);
    LIST_SORT_UNIQUE(&parents, cairn_id, compare_ids);
    FOR_EACH_IN (cairn_id, id, &bearers) {
        if (only_holds_mark(plan, entities_find(entities, *id), &parents))
            draft_remove(plan, (item){ITEM_ENTITY, *id});
        else
            draft_set(plan, (item){ITEM_ENTITY, *id}, mark_values(plan->memory, kind, false));
    }
}

static bool plan_marking(draft *plan, cairn_error *error) {
    const marking *asked = plan->request;
    byte_buffer entities = world_entities(plan->sim, plan->memory);
    size_t count = 0;
    while (asked->items[count].id)
        count++;
    if (!count && !asked->everything)
        return error_set(error, "select a part or an entity. A constraint or a force goes with its "
                                "parts");
    selection targets = {0};
    selection_change(&targets, SELECT_ONLY, asked->items, count);
    if (asked->wanted)
        give_mark(plan, &entities, &targets, asked->kind);
    else
        take_mark(plan, &entities, asked->everything ? NULL : &targets, asked->kind);
    selection_release(&targets);
    return true;
}

static void post_marking(document *self, const char *label, const marking *head, const item *items,
                         size_t count) {
    byte_buffer request = {.memory = &self->scratch};
    item end = {0};
    buffer_append(&request, head, sizeof *head);
    FOR_EACH_OF (next, items, count)
        if (next->kind == ITEM_PART || next->kind == ITEM_ENTITY)
            LIST_ADD(&request, *next);
    LIST_ADD(&request, end);
    document_plan(
        self, &(edit){plan_marking, label, .request = request.data, .request_size = request.size});
}

void document_set_mark(document *self, const item *items, size_t count, mark_kind kind,
                       bool wanted) {
    static const char *const labels[][2] = {
        [MARK_LOCKED] = {"Unlock", "Lock"}, [MARK_HIDDEN] = {"Show", "Hide"}};
    post_marking(self, labels[kind][wanted], &(marking){.kind = kind, .wanted = wanted}, items,
                 count);
}

void document_clear_marks(document *self, mark_kind kind) {
    post_marking(self, kind == MARK_LOCKED ? "Unlock everything" : "Show everything",
                 &(marking){.kind = kind, .everything = true}, NULL, 0);
}
