#include "document/past_selections.h"

#include <formats/list.h>

enum { MOST_REMEMBERED = 256 };

typedef struct entry {
    item added;
    selection before;
} entry;

static void forget(past_selections *self, size_t index) {
    selection_release(&LIST_ITEMS(&self->entries, entry)[index].before);
    LIST_ERASE(&self->entries, entry, index, 1);
}

static const entry *find_entry(const past_selections *self, item added) {
    FOR_EACH_IN (entry, next, &self->entries)
        if (item_equals(next->added, added))
            return next;
    return NULL;
}

void past_selections_note(past_selections *self, item added, const selection *before) {
    /* A gesture adds the same item again and again, and its first time counts. */
    if (selection_has(before, added))
        return;
    /* An id that undo has freed is given out again. */
    const entry *outdated = find_entry(self, added);
    if (outdated)
        forget(self, (size_t)(outdated - LIST_ITEMS(&self->entries, entry)));
    else if (LIST_COUNT(&self->entries, entry) == MOST_REMEMBERED)
        forget(self, 0);
    entry made = {.added = added};
    selection_change(&made.before, SELECT_ONLY, before->items, before->count);
    made.before.active = before->active;
    if (!LIST_ADD(&self->entries, made))
        selection_release(&made.before);
}

const selection *past_selections_find(const past_selections *self, item added) {
    const entry *found = find_entry(self, added);
    return found ? &found->before : NULL;
}

void past_selections_release(past_selections *self) {
    FOR_EACH_IN (entry, next, &self->entries)
        selection_release(&next->before);
    buffer_release(&self->entries);
}
