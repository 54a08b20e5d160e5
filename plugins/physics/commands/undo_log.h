/* The inverses of the commands since a world's oldest snapshot, by which a restore gets back to the
 * model that the snapshot had. A position counts the commands that were logged before it. */
#ifndef PHYSICS_COMMANDS_UNDO_LOG_H
#define PHYSICS_COMMANDS_UNDO_LOG_H

#include "core/heap.h"

#include <formats/command.h>

/* Empty when zeroed. */
typedef struct undo_log {
    bool is_kept;
    uint64_t first; /* the position of the first entry */
    ARRAY(kept_command) entries;
    cairn_host lender; /* of the entries' memory */
} undo_log;

static inline uint64_t undo_log_end(const undo_log *log) {
    return log->first + log->entries.count;
}

void undo_log_add(heap *heap, undo_log *log, const cairn_command *inverse);
void undo_log_drop_last(undo_log *log);
void undo_log_drop_before(undo_log *log, uint64_t position);

#endif
