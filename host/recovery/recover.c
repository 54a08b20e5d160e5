#include "recovery/recover.h"

#include "formats/error.h"
#include "host.h"
#include "recovery/folder.h"
#include "recovery/journal.h"
#include "recovery/supervision.h"
#include "simulation/simulation.h"
#include "simulation/stream.h"
#include "system/files.h"
#include "system/folders.h"
#include "system/paths.h"

static bool is_abandoned(const char *folder) {
    if (!generation_before(folder, UINT64_MAX))
        return false;
    int lock = folder_lock(folder);
    folder_unlock(lock);
    return lock >= 0;
}

typedef struct search {
    char root[CAIRN_PATH_CAPACITY];
    char *newest;
} search;

static bool consider(void *context, const char *name, const cairn_file_status *status) {
    search *found = context;
    char folder[CAIRN_PATH_CAPACITY];
    if (status->is_folder && is_abandoned(journal_file(folder, found->root, name)))
        path_format(found->newest, "%s", folder);
    return true;
}

bool recovery_find(const cairn_host *host, cairn_recovery *recovery) {
    const supervision *shared = host_get_options(host)->supervision;
    *recovery = (cairn_recovery){0};
    if (shared && is_abandoned(shared->abandoned)) {
        recovery->restarted = true;
        path_format(recovery->folder, "%s", shared->abandoned);
        recovery->reason = shared->reason;
    } else {
        search found = {.newest = recovery->folder};
        if (journal_folder_root(found.root, NULL))
            folder_list(found.root, consider, &found, NULL);
        error_set(&recovery->reason, "The editor did not close properly the last time.");
    }
    char path[CAIRN_PATH_CAPACITY];
    byte_buffer document = {0};
    if (recovery->folder[0] &&
        file_load(journal_file(path, recovery->folder, DOCUMENT_FILE), &document, NULL))
        path_format(recovery->document, "%s", buffer_text(&document));
    buffer_release(&document);
    return recovery->folder[0] != 0;
}

/* A command that no longer applies, as may happen on another library, costs only itself. */
static bool play(cairn_simulation *simulation, const command_stream *stream, cairn_error *error) {
    uint64_t steps = 0;
    for (size_t i = 0; i < stream->count; i++) {
        for (; steps < stream->commands[i].step; steps++)
            if (!simulation_step(simulation, error))
                return false;
        cairn_error refusal;
        if (!simulation_apply(simulation, stream->commands[i].text, NULL, &refusal))
            host_log(simulation->host, CAIRN_LOG_WARNING, "an edit is not recovered: %s",
                     refusal.message);
    }
    return true;
}

static bool play_streams(cairn_simulation *simulation, const char *folder, uint64_t generation,
                         cairn_error *error) {
    char path[CAIRN_PATH_CAPACITY];
    bool done = true;
    for (;
         done && file_is_regular(generation_file(path, folder, generation, STREAM_EXTENSION), NULL);
         generation++) {
        command_stream stream = {0};
        stream_salvage(&stream, path);
        done = play(simulation, &stream, error);
        stream_release(&stream);
    }
    return done;
}

/* From the newest checkpoint that opens. */
static bool replay(cairn_simulation *simulation, const char *folder, cairn_error *error) {
    char path[CAIRN_PATH_CAPACITY];
    error_set(error, "%s: there is no checkpoint", folder);
    for (uint64_t generation = UINT64_MAX; (generation = generation_before(folder, generation));) {
        cairn_simulation_source source = {
            .size = sizeof source,
            .path = generation_file(path, folder, generation, CHECKPOINT_EXTENSION)};
        if (simulation_load(simulation, &source, error))
            return play_streams(simulation, folder, generation, error);
    }
    return false;
}

bool recovery_replay(cairn_simulation *simulation, const cairn_recovery *recovery,
                     cairn_error *error) {
    /* Until the replay is over, it is the old journal that a crash must lead back to. */
    supervision *shared = host_get_options(simulation->host)->supervision;
    if (shared)
        path_format(shared->recovering, "%s", recovery->folder);
    bool done = replay(simulation, recovery->folder, error);
    if (shared)
        shared->recovering[0] = 0;
    /* The old journal goes only when a new one holds the world. */
    if (done && journal_keep(simulation, recovery->document[0] ? recovery->document : NULL, NULL))
        recovery_discard(recovery);
    journal_note_recovery(simulation);
    return done;
}

bool recovery_read_original(const cairn_recovery *recovery, const cairn_sink *checkpoint,
                            cairn_error *error) {
    char path[CAIRN_PATH_CAPACITY];
    return !file_is_regular(journal_file(path, recovery->folder, ORIGINAL_FILE), NULL) ||
           file_read(path, 0, checkpoint, error);
}

void recovery_discard(const cairn_recovery *recovery) {
    if (is_abandoned(recovery->folder))
        folder_discard(recovery->folder);
}
