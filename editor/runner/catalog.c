/* The names of everything in the physics world, in one block. */
#include "runner/publisher.h"

#include <formats/list.h>
#include <formats/shared.h>
#include <stdio.h>

static void describe_force(const simulation_context *sim, catalog_entry *entry) {
    arena memory = {0};
    const cairn_value *force = context_inspect(sim, &memory, (item){ITEM_FORCE, entry->id});
    const char *type = value_text(value_get(force, "type"));
    snprintf(entry->type, sizeof entry->type, "%s", type ? type : "");
    entry->part = context_resolve(sim, ITEM_PART, value_get(force, "part"));
    for (size_t axis = 0; axis < 3; axis++) {
        entry->at[axis] = value_number(value_at(value_get(force, "at"), axis));
        entry->force[axis] = value_number(value_at(value_get(force, "force"), axis));
    }
    arena_release(&memory);
}

static bool entries_equal(const catalog_entry *a, const catalog_entry *b) {
    for (size_t axis = 0; axis < 3; axis++)
        if (a->at[axis] != b->at[axis] || a->force[axis] != b->force[axis])
            return false;
    return a->id == b->id && a->part == b->part && !strcmp(a->type, b->type) &&
           (a->name && b->name ? !strcmp(a->name, b->name) : a->name == b->name);
}

static bool catalogs_equal(const catalog *a, const catalog *b) {
    for (size_t kind = 0; kind < COUNT_OF(a->counts); kind++) {
        if (a->counts[kind] != b->counts[kind])
            return false;
        for (size_t index = 0; index < a->counts[kind]; index++)
            if (!entries_equal(&a->entries[kind][index], &b->entries[kind][index]))
                return false;
    }
    return true;
}

/* `ids` holds the kinds one after another, as `counts` says. */
static catalog *build(const simulation_context *sim, const byte_buffer *ids,
                      const size_t counts[]) {
    const cairn_simulation_view *view = sim->view;
    size_t total = LIST_COUNT(ids, cairn_id), text_size = 0;
    FOR_EACH_IN (cairn_id, id, ids) {
        const char *name = view->physics->name(view->world, *id);
        text_size += name ? strlen(name) + 1 : 0;
    }
    catalog *built = shared_create(sizeof *built + total * sizeof(catalog_entry) + text_size, NULL);
    if (!built)
        return NULL;
    catalog_entry *entry = (catalog_entry *)(built + 1);
    char *text = (char *)(entry + total);
    const cairn_id *id = LIST_ITEMS(ids, cairn_id);
    for (size_t kind = 0; kind < COUNT_OF(built->counts); kind++) {
        built->entries[kind] = entry;
        built->counts[kind] = counts[kind];
        for (size_t index = 0; index < counts[kind]; index++, entry++) {
            entry->id = *id++;
            const char *name = view->physics->name(view->world, entry->id);
            size_t size = name ? strlen(name) + 1 : 0;
            entry->name = name ? memcpy(text, name, size) : NULL;
            text += size;
            if (kind == ITEM_FORCE)
                describe_force(sim, entry);
        }
    }
    return built;
}

const catalog *catalog_capture(const simulation_context *sim, const catalog *before) {
    byte_buffer ids = {0};
    size_t counts[ITEM_FORCE + 1];
    for (size_t kind = 0; kind < COUNT_OF(counts); kind++) {
        size_t earlier = LIST_COUNT(&ids, cairn_id);
        context_list(sim, (cairn_kind)kind, &ids);
        counts[kind] = LIST_COUNT(&ids, cairn_id) - earlier;
    }
    catalog *built = ids.failed ? NULL : build(sim, &ids, counts);
    buffer_release(&ids);
    if (built && before && catalogs_equal(built, before)) {
        shared_release(built);
        return shared_hold(before);
    }
    if (built)
        built->revision = context_changes(sim);
    return built;
}
