#include "commands/undo_log.h"

#include <string.h>

void undo_log_add(heap *heap, undo_log *log, const cairn_command *inverse) {
    log->lender = heap_lender(heap);
    kept_command entry = {.memory.host = &log->lender};
    entry.command = command_copy(&entry.memory, inverse);
    *ARRAY_ADD(heap, log->entries) = entry;
}

void undo_log_drop_last(undo_log *log) {
    arena_release(&log->entries.items[--log->entries.count].memory);
}

void undo_log_drop_before(undo_log *log, uint64_t position) {
    uint32_t count = (uint32_t)(position - log->first);
    if (!count)
        return;
    FOR_EACH_OF (entry, log->entries.items, count)
        arena_release(&entry->memory);
    log->entries.count -= count;
    memmove(log->entries.items, log->entries.items + count,
            log->entries.count * sizeof(kept_command));
    log->first = position;
}
