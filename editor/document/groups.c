#include "document/groups.h"

#include "document/family.h"
#include "document/transform.h"

#include <formats/error.h>
#include <formats/list.h>

static cairn_entity_info entity_info(const draft *plan, cairn_id id) {
    cairn_entity_info found = {0};
    plan->sim->tables.scenes->read_entity(plan->sim->view->scene, id, &found);
    return found;
}

static dvec3 scale_of(const cairn_value *placing) {
    const cairn_value *scale = value_find(placing, "scale");
    return scale ? vector_from_value(scale) : DVEC3_ONE;
}

/* The entities of the selection, ascending. A part that has none is left out. */
static byte_buffer chosen_entities(const draft *plan) {
    byte_buffer ids = {.memory = plan->memory};
    FOR_EACH (next, plan->chosen) {
        cairn_id id = next->kind == ITEM_PART     ? context_entity_of(plan->sim, next->id)
                      : next->kind == ITEM_ENTITY ? entity_info(plan, next->id).id
                                                  : 0;
        if (id)
            LIST_ADD(&ids, id);
    }
    LIST_SORT_UNIQUE(&ids, cairn_id, compare_ids);
    return ids;
}

static bool lies_under_any(const draft *plan, cairn_id id, const byte_buffer *ancestors) {
    while ((id = entity_info(plan, id).parent))
        if (ids_have(ancestors, id))
            return true;
    return false;
}

static dvec3 divided(dvec3 a, dvec3 b) {
    return DVEC3(a.x / b.x, a.y / b.y, a.z / b.z);
}

/* Where an entity stands in the world, and how it stretches what is under it. */
typedef struct entity_place {
    dtransform frame;
    dvec3 scale;
} entity_place;

/* Where a transform leads from a place. */
static entity_place placed_within(entity_place outer, const cairn_value *placing) {
    dtransform local = pose_from_value(placing);
    local.position = dvec3_multiply(local.position, outer.scale);
    return (entity_place){dtransform_compose(outer.frame, local),
                          dvec3_multiply(outer.scale, scale_of(placing))};
}

/* For no entity, the world's origin. */
static entity_place place_of(const draft *plan, cairn_id id) {
    const cairn_value *entity = id ? draft_inspect(plan, (item){ITEM_ENTITY, id}) : NULL;
    cairn_id part = entity ? context_resolve(plan->sim, ITEM_PART, value_get(entity, "part")) : 0;
    entity_place outer = entity && !part
                             ? place_of(plan, entity_info(plan, id).parent)
                             : (entity_place){world_part_pose(plan->sim, part), DVEC3_ONE};
    return placed_within(outer, value_get(entity, "transform"));
}

static cairn_value transform_within(arena *memory, entity_place parent, entity_place child) {
    dtransform local = dtransform_relative(parent.frame, child.frame);
    local.position = divided(local.position, parent.scale);
    cairn_value placing = pose_value(memory, local);
    value_set(memory, &placing, "scale", vector_value(memory, divided(child.scale, parent.scale)));
    return placing;
}

/* `material` is for one that has none of its own, or is NULL. */
static void adopt(draft *plan, cairn_id parent, entity_place place, cairn_id child,
                  const cairn_value *material) {
    item target = {ITEM_ENTITY, child};
    arena *memory = plan->memory;
    cairn_value values = RECORD_OF(memory, {"parent", parent ? VALUE_INTEGER(parent) : VALUE_NULL});
    if (!(entity_info(plan, child).components & CAIRN_COMPONENT_PART))
        value_set(memory, &values, "transform",
                  transform_within(memory, place, place_of(plan, child)));
    if (material && !value_get(draft_inspect(plan, target), "material"))
        value_set(memory, &values, "material", *material);
    draft_set(plan, target, values);
}

static bool plan_group(draft *plan, cairn_error *error) {
    (void)error;
    arena *memory = plan->memory;
    byte_buffer chosen = chosen_entities(plan), members = {.memory = memory},
                bare = {.memory = memory};
    FOR_EACH_IN (cairn_id, id, &chosen)
        if (!lies_under_any(plan, *id, &chosen))
            LIST_ADD(&members, *id);
    FOR_EACH (next, plan->chosen)
        if (next->kind == ITEM_PART && !context_entity_of(plan->sim, next->id))
            LIST_ADD(&bare, next->id);

    /* The group takes its members' place in the tree, if they all have the same one. */
    cairn_id shared =
        members.size && !bare.size ? entity_info(plan, *LIST_ITEMS(&members, cairn_id)).parent : 0;
    FOR_EACH_IN (cairn_id, id, &members)
        shared = entity_info(plan, *id).parent == shared ? shared : 0;
    entity_place above = place_of(plan, shared), place = above;
    place.frame.position = *(const dvec3 *)plan->request;
    cairn_value made = RECORD_OF(memory, {"name", VALUE_TEXT("group")},
                                 {"transform", transform_within(memory, above, place)});
    if (shared)
        value_set(memory, &made, "parent", VALUE_INTEGER(shared));
    cairn_id group = draft_add(plan, ITEM_ENTITY, made);

    FOR_EACH_IN (cairn_id, id, &members)
        adopt(plan, group, place, *id, NULL);
    FOR_EACH_IN (cairn_id, part, &bare)
        draft_add(
            plan, ITEM_ENTITY,
            RECORD_OF(memory, {"part", VALUE_INTEGER(*part)}, {"parent", VALUE_INTEGER(group)}));
    return true;
}

void document_group(document *self, dvec3 centre) {
    document_plan(self, &(edit){plan_group, "Group", .selects = true, .request = &centre,
                                .request_size = sizeof centre});
}

/* One with a script, a light or the like is more than a group, and removing it would lose that. */
static bool is_only_a_group(cairn_entity_info info) {
    return !(info.components & ~(uint32_t)(CAIRN_COMPONENT_TRANSFORM | CAIRN_COMPONENT_MATERIAL));
}

static bool plan_ungroup(draft *plan, cairn_error *error) {
    byte_buffer chosen = chosen_entities(plan);
    FOR_EACH_IN (cairn_id, id, &chosen) {
        cairn_entity_info group = entity_info(plan, *id);
        if (!is_only_a_group(group) || lies_under_any(plan, *id, &chosen))
            continue;
        const cairn_value *own = draft_inspect(plan, (item){ITEM_ENTITY, *id});
        entity_place above = place_of(plan, group.parent);
        byte_buffer children = {.memory = plan->memory};
        LIST_READ(&children, cairn_entity_info, plan->sim->tables.scenes->read_children,
                  plan->sim->view->scene, *id);
        FOR_EACH_IN (cairn_entity_info, child, &children)
            adopt(plan, group.parent, above, child->id, value_get(own, "material"));
        draft_remove(plan, (item){ITEM_ENTITY, *id});
    }
    return plan->commands.count ||
           error_set(error,
                     "select a group that has nothing of its own but a place and a material");
}

void document_ungroup(document *self) {
    document_plan(self, &(edit){.plan = plan_ungroup, .label = "Ungroup"});
}

void groups_carry_parts(draft *plan, cairn_id group, const cairn_value *own,
                        const cairn_value *values, byte_buffer *changes) {
    const cairn_value *before = value_get(own, "transform"),
                      *given = value_get(values, "transform");
    if (!given || value_get(own, "part"))
        return;
    cairn_value after = EMPTY_RECORD;
    if (given->type == CAIRN_VALUE_RECORD) {
        value_merge(plan->memory, &after, value_or(before, EMPTY_RECORD));
        value_merge(plan->memory, &after, *given);
    }
    entity_place outer = place_of(plan, entity_info(plan, group).parent);
    entity_place from = placed_within(outer, before), to = placed_within(outer, &after);
    selection_transform change = {from.frame, to.frame, divided(to.scale, from.scale), true};
    item subject = {ITEM_ENTITY, group};
    family members = family_of(plan->sim, plan->memory, &(selection){&subject, 1, subject});
    FOR_EACH_IN (cairn_id, part, &members.ids[ITEM_PART])
        transform_part(plan, &change, *part, changes);
}
