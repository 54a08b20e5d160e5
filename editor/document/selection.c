#include "document/selection.h"

#include <formats/list.h>

static int compare_items(const void *first, const void *second) {
    const item *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

const item *selection_find(const selection *chosen, item wanted) {
    return chosen->count
               ? bsearch(&wanted, chosen->items, chosen->count, sizeof wanted, compare_items)
               : NULL;
}

bool selection_has(const selection *chosen, item wanted) {
    return selection_find(chosen, wanted);
}

/* Sorts a copy, with no repeats and no empty items. */
static bool make_set(selection *set, const item *items, size_t count) {
    *set = (selection){.items = malloc((count + 1) * sizeof *items)};
    if (!set->items)
        return false;
    FOR_EACH_OF (next, items, count)
        if (next->id)
            set->items[set->count++] = *next;
    set->count = sort_unique(set->items, set->count, sizeof *items, compare_items);
    return true;
}

static bool stays(select_mode mode, bool was_selected, bool is_given) {
    switch (mode) {
    case SELECT_ADD:
        return true;
    case SELECT_TOGGLE:
        return was_selected != is_given;
    case SELECT_REMOVE:
        return !is_given;
    default:
        return is_given;
    }
}

static void merge(const selection *old, const selection *given, select_mode mode,
                  selection *merged) {
    for (size_t from_old = 0, from_given = 0; from_old < old->count || from_given < given->count;) {
        int order = from_old == old->count ? 1
                    : from_given == given->count
                        ? -1
                        : compare_items(&old->items[from_old], &given->items[from_given]);
        if (stays(mode, order <= 0, order >= 0))
            merged->items[merged->count++] =
                order <= 0 ? old->items[from_old] : given->items[from_given];
        from_old += order <= 0;
        from_given += order >= 0;
    }
}

void selection_change(selection *chosen, select_mode mode, const item *items, size_t count) {
    selection given, merged = {.items = malloc((chosen->count + count + 1) * sizeof *items)};
    if (make_set(&given, items, count) && merged.items) {
        merge(chosen, &given, mode, &merged);
        if (count && selection_has(&merged, items[count - 1]))
            merged.active = items[count - 1];
        else if (selection_has(&merged, chosen->active))
            merged.active = chosen->active;
        else if (merged.count)
            merged.active = merged.items[0];
        selection replaced = *chosen;
        *chosen = merged;
        merged = replaced;
    }
    selection_release(&given);
    selection_release(&merged);
}

selection selection_copy(arena *memory, const selection *chosen) {
    const void *items =
        arena_copy(memory, (cairn_bytes){chosen->items, chosen->count * sizeof(item)});
    return (selection){(item *)items, memory->failed ? 0 : chosen->count, chosen->active};
}

void selection_release(selection *chosen) {
    free(chosen->items);
    *chosen = (selection){0};
}
