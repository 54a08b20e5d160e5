#include "document/draft.h"

#include <ctype.h>
#include <formats/text.h>
#include <search.h>
#include <stdio.h>

/* A name that the draft has given out, or the stem of some. */
typedef struct name_entry {
    item_kind kind;
    const char *text;
    bool is_given;
    unsigned last_number; /* that was put after it */
} name_entry;

static int compare_names(const void *first, const void *second) {
    const name_entry *a = first, *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->text, b->text);
}

draft draft_start(simulation_context *sim, arena *memory) {
    return (draft){.sim = sim,
                   .memory = memory,
                   .next_ids = {[ITEM_PART] = context_next_id(sim, ITEM_PART),
                                [ITEM_ENTITY] = context_next_id(sim, ITEM_ENTITY),
                                [ITEM_RESOURCE] = context_next_id(sim, ITEM_RESOURCE)}};
}

void draft_release(draft *plan) {
    while (plan->names)
        tdelete(*(name_entry **)plan->names, &plan->names, compare_names);
    arena_release(&plan->commands.memory);
}

cairn_command draft_whole(const draft *plan) {
    const command_list *list = &plan->commands;
    return list->count == 1 ? *list->commands : command_group(list->commands, list->count);
}

const cairn_value *draft_inspect(const draft *plan, item wanted) {
    return context_inspect(plan->sim, plan->memory, wanted);
}

void draft_command(draft *plan, const cairn_command *command) {
    plan->memory->failed |= !command_list_add(&plan->commands, command);
}

void draft_set(draft *plan, item target, cairn_value values) {
    cairn_command command = set_command(target, values);
    if (target.kind == ITEM_PART &&
        (value_get(&values, "position") || value_get(&values, "rotation")))
        command.flags = CAIRN_COMMAND_ALONE;
    draft_command(plan, &command);
}

void draft_remove(draft *plan, item target) {
    draft_command(plan,
                  &(cairn_command){CAIRN_OP_REMOVE, item_subject(target.kind), .id = target.id});
}

cairn_id draft_reserve_id(draft *plan, item_kind kind) {
    return plan->next_ids[item_id_series(kind)]++;
}

/* How much of a name is left without a space and a number at its end. */
static size_t stem_length(const char *name) {
    size_t length = strlen(name), end = length;
    while (end && isdigit((unsigned char)name[end - 1]))
        end--;
    return end > 1 && end < length && name[end - 1] == ' ' ? end - 1 : length;
}

/* Finds the entry, or makes it. NULL if memory runs out. */
static name_entry *enter_name(draft *plan, item_kind kind, cairn_bytes text) {
    name_entry *entry = arena_allocate(plan->memory, sizeof *entry);
    if (entry)
        *entry = (name_entry){.kind = kind, .text = arena_copy(plan->memory, text)};
    name_entry **node = entry ? tsearch(entry, &plan->names, compare_names) : NULL;
    plan->memory->failed |= !node;
    return plan->memory->failed ? NULL : *node;
}

const char *draft_reserve_name(draft *plan, item_kind kind, const char *wanted) {
    size_t capacity = strlen(wanted) + sizeof " 4294967295";
    char *numbered = arena_allocate(plan->memory, capacity);
    name_entry *stem = enter_name(plan, kind, (cairn_bytes){wanted, stem_length(wanted)});
    name_entry *name = enter_name(plan, kind, text_bytes(wanted));
    while (stem && name && (name->is_given || context_find(plan->sim, kind, name->text))) {
        stem->last_number = stem->last_number ? stem->last_number + 1 : 2;
        snprintf(numbered, capacity, "%s %u", stem->text, stem->last_number);
        name = enter_name(plan, kind, text_bytes(numbered));
    }
    if (!name)
        return wanted;
    name->is_given = true;
    return name->text;
}

cairn_id draft_add(draft *plan, item_kind kind, cairn_value object) {
    cairn_id id = id_of(&object, "id");
    if (!id) {
        const char *name = text_of(&object, "name");
        id = draft_reserve_id(plan, kind);
        value_set(plan->memory, &object, "id", VALUE_INTEGER(id));
        if (*name)
            value_set(plan->memory, &object, "name",
                      VALUE_TEXT(draft_reserve_name(plan, kind, name)));
    }
    cairn_command command = add_command(kind, object);
    draft_command(plan, &command);
    return id;
}
