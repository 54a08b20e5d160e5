#include "prefabs/adoption.h"

#include <formats/list.h>

typedef struct adopter {
    draft *plan;
    const census *before, *taken;
    graph joints;
} adopter;

/* False for a part that has a place in the tree already, such as in a copy. */
static bool adopt(const adopter *work, cairn_id part, cairn_id root) {
    arena *memory = work->plan->memory;
    const census_entity *top =
        census_entity_of(work->taken, context_entity_of(work->plan->sim, part));
    if (!top) {
        draft_add(
            work->plan, ITEM_ENTITY,
            RECORD_OF(memory, {"parent", VALUE_INTEGER(root)}, {"part", VALUE_INTEGER(part)}));
        return true;
    }
    if (top->root)
        return false;
    while (top->parent)
        top = census_entity_of(work->taken, top->parent);
    if (census_entity_of(work->before, top->id))
        return false;
    draft_set(work->plan, (item){ITEM_ENTITY, top->id},
              RECORD_OF(memory, {"parent", VALUE_INTEGER(root)}));
    return true;
}

static void adopt_into(adopter *work, cairn_id root) {
    byte_buffer members = census_members(work->taken, root);
    byte_buffer reached = {.memory = work->plan->memory};
    FOR_EACH_IN (census_entity, member, &members)
        if (member->part)
            LIST_ADD(&reached, member->part);
    for (size_t index = 0; index < LIST_COUNT(&reached, cairn_id); index++) {
        cairn_id part = LIST_ITEMS(&reached, cairn_id)[index];
        for (const graph_link *link = graph_first(&work->joints, part); link && link->part == part;
             link++)
            if (link->other >= work->before->next_id && graph_visit(&work->joints, link->other) &&
                adopt(work, link->other, root))
                LIST_ADD(&reached, link->other);
    }
}

void prefab_adopt(draft *plan, const census *before, const census *taken) {
    if (taken->next_id == before->next_id)
        return;
    adopter work = {plan, before, taken, graph_of(plan->sim, plan->memory)};
    FOR_EACH_IN (census_entity, entity, &taken->entities)
        if (census_is_source(entity))
            adopt_into(&work, entity->id);
}
