#include "document/rule_references.h"

#include "widgets/phrase.h"

#include <formats/list.h>
#include <inttypes.h>

item_kind rule_reference_kind(const char *key) {
    static const struct {
        const char *key;
        item_kind kind;
    } references[] = {
        {"part", ITEM_PART},     {"sensor", ITEM_PART},   {"target", ITEM_PART},
        {"at", ITEM_PART},       {"force", ITEM_FORCE},   {"constraint", ITEM_CONSTRAINT},
        {"entity", ITEM_ENTITY}, {"camera", ITEM_ENTITY}, {"rule", ITEM_ENTITY}};
    FOR_EACH_OF (reference, references, COUNT_OF(references))
        if (!strcmp(reference->key, key))
            return reference->kind;
    return ITEM_KIND_COUNT;
}

static void map_clause(arena *memory, cairn_value *clause, reference_mapper *map, void *context) {
    EDIT_EACH_VALUE (member, memory, clause) {
        item_kind kind = rule_reference_kind(member->key);
        if (kind == ITEM_KIND_COUNT || member->type == CAIRN_VALUE_NULL)
            continue;
        cairn_value mapped = map(context, kind, member);
        if (mapped.type == CAIRN_VALUE_NULL && value_text(member))
            continue;
        if (mapped.type == CAIRN_VALUE_NULL)
            mapped = value_copy_text(
                memory, phrase_of("%s %" PRIu64, item_key(kind), value_id(member)).text);
        mapped.key = member->key;
        *member = mapped;
    }
}

void rule_references_map(arena *memory, cairn_value *entity, reference_mapper *map, void *context) {
    if (!value_get(entity, "rule"))
        return;
    cairn_value *rule = value_edit(memory, entity, "rule");
    map_clause(memory, value_edit(memory, rule, "when"), map, context);
    cairn_value *actions = value_edit(memory, rule, "do");
    EDIT_EACH_VALUE (action, memory, actions)
        map_clause(memory, action, map, context);
}

/* Counts a rule's references. The index says whether they are to entities. */
typedef struct census {
    const family *members;
    const simulation_context *sim;
    arena *memory;
    size_t inside[2], outside[2];
} census;

/* A constraint or a force goes with its parts. */
static bool goes_along(const census *count, item named) {
    const simulation_context *sim = count->sim;
    const family *members = count->members;
    cairn_constraint_state joint;
    if (family_has(members, named.kind, named.id))
        return true;
    if (named.kind == ITEM_CONSTRAINT)
        return sim->view->physics->read_constraint(sim->view->world, named.id, &joint) &&
               family_has(members, ITEM_PART, joint.b) &&
               (!joint.a || family_has(members, ITEM_PART, joint.a));
    const cairn_value *force =
        named.kind == ITEM_FORCE ? context_inspect(sim, count->memory, named) : NULL;
    return family_has(members, ITEM_PART,
                      context_resolve(sim, ITEM_PART, value_get(force, "part")));
}

static cairn_value count_reference(void *context, item_kind kind, const cairn_value *target) {
    census *count = context;
    item named = {kind, context_resolve(count->sim, kind, target)};
    (goes_along(count, named) ? count->inside : count->outside)[kind == ITEM_ENTITY]++;
    return *target;
}

void rule_references_add_rules(family *members, const simulation_context *sim, arena *memory) {
    byte_buffer entities = scene_entities(sim->tables.scenes, sim->view->scene, memory);
    byte_buffer found = {.memory = memory}, *known = &members->ids[ITEM_ENTITY];
    FOR_EACH_IN (cairn_entity_info, entity, &entities) {
        /* A rule that has a part belongs to that part. */
        if (!(entity->components & CAIRN_COMPONENT_RULE) ||
            entity->components & CAIRN_COMPONENT_PART)
            continue;
        census count = {.members = members, .sim = sim, .memory = memory};
        cairn_value rule =
            value_or(context_inspect(sim, memory, (item){ITEM_ENTITY, entity->id}), EMPTY_RECORD);
        rule_references_map(memory, &rule, count_reference, &count);
        bool names_only_entities = !count.inside[0] && !count.outside[0];
        if (count.inside[names_only_entities] && !count.outside[names_only_entities])
            LIST_ADD(&found, entity->id);
    }
    buffer_append(known, found.data, found.size);
    LIST_SORT_UNIQUE(known, cairn_id, compare_ids);
}
