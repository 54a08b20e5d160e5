#include "prefabs/census.h"

#include "document/carry.h"
#include "document/references.h"

#include <formats/list.h>
#include <stdio.h>

const census_entity *census_entity_of(const census *taken, cairn_id id) {
    return find_id(taken->entities.data, LIST_COUNT(&taken->entities, census_entity),
                   sizeof(census_entity), id);
}

static int compare_members(const void *first, const void *second) {
    const census_entity *a = first, *b = second;
    return a->root != b->root ? compare_ids(&a->root, &b->root) : compare_ids(&a->id, &b->id);
}

static int compare_links(const void *first, const void *second) {
    const census_link *a = first, *b = second;
    return a->holder != b->holder ? compare_ids(a, b) : compare_ids(&a->id, &b->id);
}

static void list_entities(census *taken) {
    byte_buffer all = world_entities(taken->sim, taken->memory);
    FOR_EACH_IN (cairn_entity_info, info, &all) {
        census_entity entity = {.id = info->id,
                                .parent = info->parent,
                                .part = info->part,
                                .components = info->components};
        if (info->components & CAIRN_COMPONENT_FOLLOWS) {
            arena scratch = {0};
            const cairn_value *text =
                context_inspect(taken->sim, &scratch, (item){ITEM_ENTITY, info->id});
            entity.follows = context_resolve(taken->sim, ITEM_ENTITY, value_get(text, "follows"));
            taken->memory->failed |= !text;
            arena_release(&scratch);
        }
        LIST_ADD(&taken->entities, entity);
    }
}

static void find_roots(census *taken) {
    FOR_EACH_IN (census_entity, entity, &taken->entities) {
        const census_entity *above = entity;
        while (above && !census_is_source(above) &&
               !census_is_source(census_entity_of(taken, above->follows)))
            above = census_entity_of(taken, above->parent);
        entity->root = above ? above->id : 0;
        if (entity->root)
            LIST_ADD(&taken->members, *entity);
    }
    LIST_SORT(&taken->members, census_entity, compare_members);
}

static void list_links(census *taken) {
    const cairn_simulation_view *view = taken->sim->view;
    byte_buffer constraints = context_constraints(taken->sim, taken->memory);
    FOR_EACH_IN (cairn_constraint_state, state, &constraints) {
        census_link link = {
            .holder = state->b, .id = state->id, .other = state->a, .kind = ITEM_CONSTRAINT};
        memcpy(link.type, state->type, sizeof link.type);
        if (state->a || !is_grab_name(view->physics->name(view->world, state->id)))
            LIST_ADD(&taken->links, link);
    }
    byte_buffer forces = context_list(taken->sim, taken->memory, CAIRN_FORCE);
    FOR_EACH_IN (cairn_id, id, &forces) {
        const cairn_value *text =
            context_inspect(taken->sim, taken->memory, (item){ITEM_FORCE, *id});
        census_link link = {.holder =
                                context_resolve(taken->sim, ITEM_PART, value_get(text, "part")),
                            .id = *id,
                            .kind = ITEM_FORCE};
        snprintf(link.type, sizeof link.type, "%s", text_of(text, "type"));
        LIST_ADD(&taken->links, link);
    }
    LIST_SORT(&taken->links, census_link, compare_links);
}

census census_take(const simulation_context *sim, arena *memory) {
    census taken = {.sim = sim,
                    .memory = memory,
                    .next_id = context_status(sim).next_id,
                    .entities.memory = memory,
                    .members.memory = memory,
                    .links.memory = memory};
    list_entities(&taken);
    find_roots(&taken);
    if (taken.members.size)
        list_links(&taken);
    return taken;
}

/* How many entries of a sorted list have an id at `offset` that is less than `id`. */
static size_t count_below(const byte_buffer *list, size_t size, size_t offset, cairn_id id) {
    size_t low = 0, high = list->size / size;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_ids(list->data + middle * size + offset, &id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static byte_buffer entries_with(const byte_buffer *list, size_t size, size_t offset, cairn_id id) {
    size_t first = count_below(list, size, offset, id);
    size_t count = count_below(list, size, offset, id + 1) - first;
    return count ? (byte_buffer){.data = list->data + first * size, .size = count * size}
                 : (byte_buffer){0};
}

byte_buffer census_members(const census *taken, cairn_id root) {
    return entries_with(&taken->members, sizeof(census_entity), offsetof(census_entity, root),
                        root);
}

byte_buffer census_links(const census *taken, cairn_id holder) {
    return entries_with(&taken->links, sizeof(census_link), offsetof(census_link, holder), holder);
}

/* A source's objects */

/* Adds the links that `holders` have, and whose other end is among them too, or is the world. */
static void add_links_within(const census *taken, const byte_buffer *holders, byte_buffer *found) {
    FOR_EACH_IN (cairn_id, holder, holders) {
        byte_buffer links = census_links(taken, *holder);
        FOR_EACH_IN (census_link, link, &links)
            if (!link->other || ids_have(holders, link->other))
                LIST_ADD(found, *link);
    }
}

static int compare_link_ids(const void *first, const void *second) {
    return compare_ids(&((const census_link *)first)->id, &((const census_link *)second)->id);
}

static byte_buffer links_among(const census *taken, const byte_buffer *parts) {
    byte_buffer links = {.memory = taken->memory}, joints = {.memory = taken->memory};
    add_links_within(taken, parts, &links);
    FOR_EACH_IN (census_link, link, &links)
        LIST_ADD(&joints, link->id);
    LIST_SORT(&joints, cairn_id, compare_ids);
    add_links_within(taken, &joints, &links); /* gears */
    LIST_SORT(&links, census_link, compare_link_ids);
    return links;
}

static cairn_value read_object(const census *taken, item wanted) {
    cairn_value object = value_or(context_inspect(taken->sim, taken->memory, wanted), EMPTY_RECORD);
    value_set(taken->memory, &object, "id", VALUE_INTEGER(wanted.id));
    return object;
}

static cairn_value read_link(const census *taken, const census_link *link) {
    static const char *const clocks[] = {"born", "offset", "coordinate"};
    arena *memory = taken->memory;
    cairn_value object = read_object(taken, (item){link->kind, link->id});
    value_set(memory, &object, link->kind == ITEM_FORCE ? "part" : "b",
              VALUE_INTEGER(link->holder));
    if (link->kind == ITEM_FORCE)
        return object;
    if (link->other)
        value_set(memory, &object, "a", VALUE_INTEGER(link->other));
    for (int end = 0; end < constraint_frame_count(link->type); end++)
        value_set(memory, &object, frame_key(end),
                  pose_value(memory, pose_from_value(value_get(&object, frame_key(end)))));
    FOR_EACH_OF (key, clocks, COUNT_OF(clocks))
        value_remove(memory, &object, *key);
    return object;
}

static cairn_value refer_by_id(void *sim, item_kind kind, const cairn_value *target) {
    cairn_id id = kind == ITEM_RESOURCE ? 0 : context_resolve(sim, kind, target);
    return id ? VALUE_INTEGER(id) : *target;
}

static cairn_value read_entity(const census *taken, const census_entity *member) {
    static const char *const of_the_root[] = {"parent", "transform", "visible", "prefab"};
    cairn_value entity = read_object(taken, (item){ITEM_ENTITY, member->id});
    value_remove(taken->memory, &entity, "follows");
    value_remove(taken->memory, &entity, "locked");
    FOR_EACH_OF (key, of_the_root, member->id == member->root ? COUNT_OF(of_the_root) : 0)
        value_remove(taken->memory, &entity, *key);
    references_map(taken->memory, &entity, refer_by_id, (void *)taken->sim);
    return entity;
}

fragment census_read_source(const census *taken, cairn_id root) {
    arena *memory = taken->memory;
    const cairn_simulation_view *view = taken->sim->view;
    fragment source = {.memory = memory, .extent = DBOX3_EMPTY};
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        source.objects[kind] = EMPTY_LIST;

    byte_buffer members = census_members(taken, root), parts = {.memory = memory};
    FOR_EACH_IN (census_entity, member, &members) {
        cairn_part_state state;
        value_add(memory, &source.objects[ITEM_ENTITY], NULL, read_entity(taken, member));
        if (member->part && view->physics->read_part(view->world, member->part, &state))
            LIST_ADD(&parts, member->part);
    }
    LIST_SORT_UNIQUE(&parts, cairn_id, compare_ids);
    FOR_EACH_IN (cairn_id, id, &parts)
        value_add(memory, &source.objects[ITEM_PART], NULL,
                  read_object(taken, (item){ITEM_PART, *id}));
    byte_buffer links = links_among(taken, &parts);
    FOR_EACH_IN (census_link, link, &links)
        value_add(memory, &source.objects[link->kind], NULL, read_link(taken, link));
    return source;
}
