#include "recovery/recover.h"

#include "formats/binary.h"
#include "formats/error.h"
#include "host.h"
#include "recovery/folder.h"
#include "recovery/journal.h"
#include "recovery/supervision.h"
#include "simulation/simulation.h"
#include "simulation/stream.h"
#include "system/files.h"
#include "system/folders.h"

#include <string.h>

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
    path_text folder = journal_file(found->root, name);
    if (status->is_folder && is_abandoned(folder.text))
        path_format(found->newest, "%s", folder.text);
    return true;
}

/* Returns the document's fingerprint, or zero if the journal has none. */
static uint64_t read_document(const char *folder, char document[CAIRN_PATH_CAPACITY]) {
    byte_buffer content = {0};
    file_load(journal_file(folder, DOCUMENT_FILE).text, &content, NULL);
    path_format(document, "%s", buffer_text(&content));
    byte_reader reader = reader_over(buffer_bytes(&content));
    take_bytes(&reader, strlen(document) + 1);
    uint64_t fingerprint = take_u64(&reader);
    buffer_release(&content);
    return fingerprint;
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
    if (recovery->folder[0])
        read_document(recovery->folder, recovery->document);
    return recovery->folder[0] != 0;
}

/* A command that no longer applies, as may happen on another library, costs only itself. Once the
 * physics has failed or a step has been refused, `is_halted` is set, and only edits are replayed.
 */
static bool play(cairn_simulation *simulation, const command_stream *stream, bool *is_halted,
                 cairn_error *error) {
    uint64_t steps = 0;
    for (size_t i = 0; i < stream->count; i++) {
        for (; !*is_halted && steps < stream->commands[i].step; steps++) {
            bool stepped = simulation_step(simulation, error);
            if (simulation->view.is_lost)
                return false;
            if (!stepped)
                host_log(simulation->host, CAIRN_LOG_WARNING, "the run is recovered in part: %s",
                         error->message);
            *is_halted = !stepped || simulation->view.failure;
        }
        cairn_error refusal;
        if (!simulation_apply(simulation, &stream->commands[i].command, NULL, &refusal))
            host_log(simulation->host, CAIRN_LOG_WARNING, "an edit is not recovered: %s",
                     refusal.message);
    }
    return true;
}

static bool play_streams(cairn_simulation *simulation, const char *folder, uint64_t generation,
                         cairn_error *error) {
    bool done = true, is_halted = false;
    for (; done; generation++) {
        path_text path = generation_file(folder, generation, STREAM_EXTENSION);
        if (!file_is_regular(path.text, NULL))
            break;
        command_stream stream = {0};
        stream_salvage(&stream, path.text);
        done = play(simulation, &stream, &is_halted, error);
        stream_release(&stream);
    }
    if (done && simulation_find_failure(simulation))
        host_log(simulation->host, CAIRN_LOG_WARNING,
                 "the run is recovered up to its last good step");
    return done && simulation_return_with_edits(simulation, error);
}

static bool load(cairn_simulation *simulation, path_text path, cairn_error *error) {
    cairn_simulation_source source = {.size = sizeof source, .path = path.text};
    return simulation_load(simulation, &source, error);
}

/* From the newest checkpoint that leads to a good world, or else from the original. */
static bool replay(cairn_simulation *simulation, const char *folder, cairn_error *error) {
    error_set(error, "%s: there is no checkpoint", folder);
    for (uint64_t generation = UINT64_MAX; (generation = generation_before(folder, generation));)
        if (load(simulation, generation_file(folder, generation, CHECKPOINT_EXTENSION), error) &&
            play_streams(simulation, folder, generation, error))
            return true;
    cairn_error cause;
    if (!load(simulation, journal_file(folder, ORIGINAL_FILE), &cause))
        return false;
    host_log(simulation->host, CAIRN_LOG_WARNING,
             "the world is recovered as it was built, without its run: %s", error->message);
    return true;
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
    if (!done)
        return false;
    char document[CAIRN_PATH_CAPACITY];
    uint64_t fingerprint = read_document(recovery->folder, document);
    known_files_note(&simulation->files, document, fingerprint);
    /* The old journal goes only when a new one holds the world. */
    if (simulation_keep_journal(simulation, recovery->document[0] ? recovery->document : NULL,
                                NULL) &&
        !journal_needs_checkpoint(simulation))
        recovery_discard(recovery);
    journal_note_recovery(simulation);
    return true;
}

bool recovery_read_original(const cairn_recovery *recovery, const cairn_sink *checkpoint,
                            cairn_error *error) {
    path_text path = journal_file(recovery->folder, ORIGINAL_FILE);
    return !file_is_regular(path.text, NULL) || file_read(path.text, 0, checkpoint, error);
}

void recovery_discard(const cairn_recovery *recovery) {
    if (is_abandoned(recovery->folder))
        folder_discard(recovery->folder);
}
