#include "prefabs/twins.h"

#include <formats/list.h>

twin *twins_find(const twins *pairs, item_kind kind, cairn_id original) {
    const byte_buffer *list = &pairs->of_kind[kind];
    return (twin *)find_id(list->data, LIST_COUNT(list, twin), sizeof(twin), original);
}

cairn_id twins_copy_of(const twins *pairs, item_kind kind, cairn_id original) {
    const twin *found = twins_find(pairs, kind, original);
    return found ? found->copy : 0;
}

/* Where the user has duplicated one of the copy's entities, the older is the twin. */
static void pair_entities(twins *pairs, const census *taken, cairn_id copy_root) {
    byte_buffer members = census_members(taken, copy_root);
    FOR_EACH_IN (census_entity, member, &members) {
        twin *entity = twins_find(pairs, ITEM_ENTITY, member->follows);
        if (!entity || entity->copy)
            continue;
        entity->copy = member->id;
        twin *part = twins_find(pairs, ITEM_PART, census_entity_of(taken, member->follows)->part);
        if (part && !part->copy)
            part->copy = member->part;
    }
}

static void pair_link(twins *pairs, const census *taken, item_kind kind, const cairn_value *link) {
    item_kind ends = is_gear(link) ? ITEM_CONSTRAINT : ITEM_PART;
    cairn_id holder = twins_copy_of(pairs, ends, id_of(link, kind == ITEM_FORCE ? "part" : "b"));
    cairn_id other = twins_copy_of(pairs, ends, id_of(link, "a"));
    twin *paired = twins_find(pairs, kind, id_of(link, "id"));
    if (!paired || !holder || (id_of(link, "a") && !other))
        return;
    byte_buffer candidates = census_links(taken, holder);
    FOR_EACH_IN (census_link, candidate, &candidates) {
        if (!candidate->is_paired && candidate->kind == kind && candidate->other == other &&
            !strcmp(candidate->type, text_of(link, "type"))) {
            candidate->is_paired = true;
            paired->copy = candidate->id;
            return;
        }
    }
}

static bool is_there(const simulation_context *sim, arena *memory, item wanted) {
    const cairn_simulation_view *view = sim->view;
    cairn_part_state part;
    cairn_constraint_state constraint;
    cairn_entity_info entity;
    switch (wanted.kind) {
    case ITEM_PART:
        return view->physics->read_part(view->world, wanted.id, &part);
    case ITEM_CONSTRAINT:
        return view->physics->read_constraint(view->world, wanted.id, &constraint);
    case ITEM_ENTITY:
        return sim->tables.scenes->read_entity(view->scene, wanted.id, &entity);
    default:
        return context_inspect(sim, memory, wanted);
    }
}

twins twins_pair(const census *taken, const fragment *source, cairn_id copy_root) {
    const cairn_simulation_view *view = taken->sim->view;
    twins pairs;
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        pairs.of_kind[kind] = (byte_buffer){.memory = taken->memory};
        FOR_EACH_VALUE (object, &source->objects[kind])
            LIST_ADD(&pairs.of_kind[kind], ((twin){.original = id_of(object, "id")}));
    }
    pair_entities(&pairs, taken, copy_root);
    for (int gears = 0; gears < 2; gears++)
        FOR_EACH_VALUE (constraint, &source->objects[ITEM_CONSTRAINT])
            if (gears == is_gear(constraint))
                pair_link(&pairs, taken, ITEM_CONSTRAINT, constraint);
    FOR_EACH_VALUE (force, &source->objects[ITEM_FORCE])
        pair_link(&pairs, taken, ITEM_FORCE, force);

    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        FOR_EACH_IN (twin, pair, &pairs.of_kind[kind]) {
            if (pair->copy && !is_there(taken->sim, taken->memory, (item){kind, pair->copy}))
                pair->copy = 0;
            if (pair->copy && kind <= ITEM_FORCE)
                pair->name = view->physics->name(view->world, pair->copy);
        }
    }
    return pairs;
}
