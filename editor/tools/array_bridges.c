#include "tools/array_bridges.h"

#include "document/joint_entities.h"

#include <formats/list.h>

/* A part that a bridge may end on. The entity of a bridge's part b holds its look and bindings. */
typedef struct pier {
    cairn_id part, entity; /* the second is zero until the part has one */
    cairn_value bindings;
    bool has_new_bindings;
} pier;

static void add_pier(array_piers *piers, const cairn_value *part, cairn_id entity,
                     const cairn_value *entity_text) {
    pier added = {.part = id_of(part, "id"),
                  .entity = entity,
                  .bindings = value_or(value_get(entity_text, "bindings"), EMPTY_LIST)};
    LIST_ADD(&piers->list, added);
}

array_piers array_piers_start(const draft *plan, const fragment *unit) {
    const cairn_value *parts = &unit->objects[ITEM_PART];
    array_piers piers = {.list.memory = plan->memory, .count_a_copy = value_count(parts)};
    piers.entity_indices = arena_allocate(plan->memory, (piers.count_a_copy + 1) * sizeof(size_t));
    for (size_t index = 0; piers.entity_indices && index < piers.count_a_copy; index++) {
        const cairn_value *part = value_at(parts, index);
        item entity = {ITEM_ENTITY, context_entity_of(plan->sim, id_of(part, "id"))};
        const cairn_value *copied = fragment_find(unit, ITEM_ENTITY, entity.id);
        piers.entity_indices[index] =
            copied ? (size_t)(copied - unit->objects[ITEM_ENTITY].items) : SIZE_MAX;
        /* The unit's text lacks the bindings of the joints that were taken out of it. */
        add_pier(&piers, part, entity.id, entity.id ? draft_inspect(plan, entity) : NULL);
    }
    return piers;
}

void array_piers_add(array_piers *piers, const fragment *copy) {
    for (size_t index = 0; piers->entity_indices && index < piers->count_a_copy; index++) {
        const cairn_value *entity =
            value_at(&copy->objects[ITEM_ENTITY], piers->entity_indices[index]);
        add_pier(piers, value_at(&copy->objects[ITEM_PART], index), id_of(entity, "id"), entity);
    }
}

/* What the scene has for one joint of the world. */
typedef struct trimmings {
    cairn_id joint;
    cairn_value look; /* or null */
    cairn_value bindings;
} trimmings;

static cairn_value bindings_of(const draft *plan, cairn_id joint) {
    byte_buffer entities = world_entities(plan->sim, plan->memory);
    cairn_value found = EMPTY_LIST;
    FOR_EACH_IN (cairn_entity_info, entity, &entities) {
        if (!(entity->components & CAIRN_COMPONENT_BINDINGS))
            continue;
        const cairn_value *text = draft_inspect(plan, (item){ITEM_ENTITY, entity->id});
        FOR_EACH_VALUE (binding, value_get(text, "bindings"))
            if (context_resolve(plan->sim, ITEM_CONSTRAINT, value_get(binding, "constraint")) ==
                joint)
                value_add(plan->memory, &found, NULL, *binding);
    }
    return found;
}

static trimmings trimmings_of(const draft *plan, const byte_buffer *looks, cairn_id joint) {
    trimmings found = {.joint = joint};
    if (!joint)
        return found;
    found.bindings = bindings_of(plan, joint);
    const joint_entity *look = joint_entities_find(looks, joint);
    if (look && look->is_only_a_look) {
        found.look = value_or(draft_inspect(plan, (item){ITEM_ENTITY, look->entity}), VALUE_NULL);
        value_remove(plan->memory, &found.look, "id");
        value_remove(plan->memory, &found.look, "follows");
    }
    return found;
}

static void add_trimmings(draft *plan, const trimmings *model, cairn_id joint, pier *holder) {
    arena *memory = plan->memory;
    cairn_value look = model->look;
    if (!holder->entity && (value_count(&look) || value_count(&model->bindings)))
        holder->entity =
            draft_add(plan, ITEM_ENTITY, RECORD_OF(memory, {"part", VALUE_INTEGER(holder->part)}));
    if (value_count(&look)) {
        value_set(memory, &look, "parent", VALUE_INTEGER(holder->entity));
        value_set(memory, &look, "constraint", VALUE_INTEGER(joint));
        draft_add(plan, ITEM_ENTITY, look);
    }
    FOR_EACH_VALUE (original, &model->bindings) {
        cairn_value binding = *original;
        value_set(memory, &binding, "constraint", VALUE_INTEGER(joint));
        value_append(memory, &holder->bindings, binding);
        holder->has_new_bindings = true;
    }
}

void array_draft_bridges(draft *plan, const array_layout *layout, const byte_buffer *bridges,
                         array_piers *piers) {
    pier *all = LIST_ITEMS(&piers->list, pier);
    byte_buffer looks = joint_entities_list(plan->sim, plan->memory);
    trimmings model = {0};
    FOR_EACH_IN (array_bridge, bridge, bridges) {
        if (bridge->model != model.joint)
            model = trimmings_of(plan, &looks, bridge->model);
        for (size_t index = 0, next; index < array_count(layout); index++) {
            if (!array_neighbour(layout, index, bridge->offset, &next))
                continue;
            const pier *a = &all[index * piers->count_a_copy + bridge->a];
            pier *b = &all[next * piers->count_a_copy + bridge->b];
            cairn_value joint = bridge->joint;
            value_set(plan->memory, &joint, "a", VALUE_INTEGER(a->part));
            value_set(plan->memory, &joint, "b", VALUE_INTEGER(b->part));
            add_trimmings(plan, &model, draft_add(plan, ITEM_CONSTRAINT, joint), b);
        }
    }
    FOR_EACH_IN (pier, holder, &piers->list)
        if (holder->has_new_bindings)
            draft_set(plan, (item){ITEM_ENTITY, holder->entity},
                      RECORD_OF(plan->memory, {"bindings", holder->bindings}));
}
