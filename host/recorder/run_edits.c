#include "recorder/run_edits.h"

#include "formats/list.h"

#include <stdio.h>

typedef struct run_edit {
    char label[64];
    uint64_t moment;
    kept_command made;
} run_edit;

static void keep_first(run_edit_list *list, size_t count) {
    for (size_t i = count; i < LIST_COUNT(&list->entries, run_edit); i++)
        arena_release(&LIST_ITEMS(&list->entries, run_edit)[i].made.memory);
    list->entries.size = count * sizeof(run_edit);
    list->done = count;
}

bool run_edits_add(run_edit_list *list, const char *label, uint64_t moment,
                   const cairn_command *command) {
    keep_first(list, list->done);
    run_edit entry = {.moment = moment};
    snprintf(entry.label, sizeof entry.label, "%s", label);
    entry.made.command = command_copy(&entry.made.memory, command);
    if (entry.made.memory.failed || !LIST_ADD(&list->entries, entry)) {
        arena_release(&entry.made.memory);
        return false;
    }
    list->done++;
    return true;
}

void run_edits_undo(run_edit_list *list) {
    list->done -= list->done > 0;
}

void run_edits_redo(run_edit_list *list, uint64_t moment) {
    if (list->done < LIST_COUNT(&list->entries, run_edit))
        LIST_ITEMS(&list->entries, run_edit)[list->done++].moment = moment;
}

void run_edits_end_at(run_edit_list *list, uint64_t moment) {
    size_t count = list->done;
    while (count && LIST_ITEMS(&list->entries, run_edit)[count - 1].moment > moment)
        count--;
    if (count < list->done)
        keep_first(list, count);
}

size_t run_edits_read(const run_edit_list *list, cairn_history_entry *edits, size_t capacity) {
    const run_edit *entries = LIST_ITEMS(&list->entries, run_edit);
    for (size_t i = 0; i < list->done && i < capacity; i++)
        edits[i] = (cairn_history_entry){entries[i].label, &entries[i].made.command};
    return list->done;
}

uint64_t run_edits_moment(const run_edit_list *list, size_t index) {
    return LIST_ITEMS(&list->entries, run_edit)[index].moment;
}

void run_edits_release(run_edit_list *list) {
    keep_first(list, 0);
    buffer_release(&list->entries);
}
