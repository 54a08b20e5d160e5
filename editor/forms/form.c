/* A form's objects, and the changes that its fields make to them. rows.c draws it. */
#include "forms/form.h"

#include "shell/shell.h"

#include <string.h>

form_travel form_travel_of(const char *type) {
    if (!strcmp(type, "suspension"))
        return TRAVEL_SLIDES_AND_TURNS;
    return !strcmp(type, "slider") || !strcmp(type, "piston") ? TRAVEL_SLIDES : TRAVEL_TURNS;
}

arena *form_memory(const form *self) {
    return shell_scratch(self->owner);
}

void form_change(form *self, const char *key, cairn_value value) {
    self->changes.type = CAIRN_VALUE_RECORD;
    value_set(form_memory(self), &self->changes, key, value_copy(form_memory(self), &value));
}

form form_enter(const form *outer, const char *key) {
    form inner = {.owner = outer->owner, .count = outer->count};
    inner.travel = outer->travel == TRAVEL_SLIDES ? TRAVEL_SLIDES : TRAVEL_TURNS;
    for (size_t i = 0; i < outer->count; i++)
        inner.objects[i] = value_get(outer->objects[i], key);
    return inner;
}

void form_leave(form *outer, const char *key, form *inner) {
    if (inner->changes.count)
        form_change(outer, key, inner->changes);
    outer->dragging |= inner->dragging;
}

cairn_value form_edited_list(arena *memory, const cairn_value *list, size_t index,
                             const cairn_value *changes) {
    cairn_value edited = EMPTY_LIST;
    for (size_t i = 0; i < value_count(list); i++) {
        cairn_value next = list->items[i];
        FOR_EACH_VALUE (change, i == index ? changes : NULL)
            if (change->type == CAIRN_VALUE_NULL)
                value_remove(memory, &next, change->key);
            else
                value_set(memory, &next, change->key, *change);
        if (i != index || changes)
            value_add(memory, &edited, NULL, next);
    }
    return edited;
}
