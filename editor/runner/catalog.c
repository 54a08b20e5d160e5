/* The names of everything in the physics world. */
#include "runner/publisher.h"

#include <formats/list.h>
#include <formats/shared.h>
#include <formats/text.h>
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

/* A world may have a great many of each kind, so the entries are allocated at once. */
static void list_kind(catalog *built, const simulation_context *sim, item_kind kind) {
    byte_buffer ids = context_list(sim, &built->memory, (cairn_kind)kind);
    catalog_entry *entries =
        arena_allocate(&built->memory, LIST_COUNT(&ids, cairn_id) * sizeof *entries);
    built->entries[kind] = entries;
    for (size_t index = 0; entries && index < LIST_COUNT(&ids, cairn_id); index++) {
        cairn_id id = LIST_ITEMS(&ids, cairn_id)[index];
        const char *name = sim->view->physics->name(sim->view->world, id);
        entries[built->counts[kind]++] = (catalog_entry){
            .id = id, .name = name ? arena_copy(&built->memory, text_bytes(name)) : NULL};
        if (kind == ITEM_FORCE)
            describe_force(sim, &entries[index]);
    }
}

static void dispose(void *built) {
    arena_release(&((catalog *)built)->memory);
}

const catalog *catalog_capture(const simulation_context *sim, const catalog *before) {
    catalog *built = shared_create(sizeof *built, dispose);
    if (!built)
        return NULL;
    built->revision = context_changes(sim);
    for (item_kind kind = ITEM_PART; kind <= ITEM_FORCE; kind++)
        list_kind(built, sim, kind);
    bool failed = built->memory.failed;
    if (!failed && !(before && catalogs_equal(built, before)))
        return built;
    shared_release(built);
    return failed ? NULL : shared_hold(before);
}
