#include "recovery/journal.h"

#include "formats/binary.h"
#include "formats/error.h"
#include "formats/json_slices.h"
#include "formats/text.h"
#include "host.h"
#include "recovery/flusher.h"
#include "recovery/folder.h"
#include "recovery/supervision.h"
#include "simulation/simulation.h"
#include "system/clock.h"
#include "system/files.h"
#include "system/folders.h"
#include "system/paths.h"

#include <stdlib.h>

/* Bytes in a stream after which a new checkpoint is due. */
#define LARGEST_STREAM (UINT64_C(16) << 20)
/* A call into a plugin counts as a hang after a time limit. The limit grows by a second for each
 * PARTS_PER_SECOND parts in the world. */
#define PARTS_PER_SECOND 5000
/* It also grows with the bytes of the world and of the command, since a texture can be large. */
enum { BYTES_PER_SECOND = 500000 };

struct journal {
    char folder[CAIRN_PATH_CAPACITY];
    char document[CAIRN_PATH_CAPACITY]; /* or empty */
    int lock;
    flusher *flusher;
    supervision *supervision;

    uint64_t generation, steps; /* the steps count from its checkpoint */
    growing_file stream;        /* closed while the journal is broken */
    uint64_t line_start;
    byte_buffer line;

    bool has_warned, has_edits;
};

static void stop_writing(cairn_simulation *simulation, const char *reason) {
    journal *log = simulation->journal;
    if (!log->has_warned)
        host_log(simulation->host, CAIRN_LOG_WARNING, "edits are not safe from a crash: %s",
                 reason);
    log->has_warned = true;
    growing_file_close(&log->stream);
}

static bool write_generation(journal *log, cairn_bytes checkpoint, bool continues,
                             cairn_error *error) {
    log->generation += continues && log->stream.is_open ? 1 : 2;
    log->steps = 0;
    growing_file_close(&log->stream);
    path_text world = generation_file(log->folder, log->generation, CHECKPOINT_EXTENSION);
    path_text stream = generation_file(log->folder, log->generation, STREAM_EXTENSION);
    return file_write_lazily(world.text, checkpoint, error) &&
           growing_file_create(&log->stream, stream.text, error);
}

void journal_start_from(cairn_simulation *simulation, cairn_bytes world, bool continues) {
    journal *log = simulation->journal;
    cairn_error error;
    if (!log)
        return;
    if (write_generation(log, world, continues, &error))
        log->has_warned = false;
    else
        stop_writing(simulation, error.message);
    flusher_notify(log->flusher, log->generation);
}

bool journal_needs_checkpoint(const cairn_simulation *simulation) {
    const journal *log = simulation->journal;
    return log && (!log->stream.is_open || log->stream.size > LARGEST_STREAM);
}

static void add(cairn_simulation *simulation, cairn_bytes text) {
    journal *log = simulation->journal;
    if (log->stream.is_open && (log->line.failed || !growing_file_add(&log->stream, text)))
        stop_writing(simulation, "the journal cannot be written; is the disk full?");
    flusher_notify(log->flusher, log->generation);
}

static void encode_line(journal *log, const cairn_command *command) {
    cairn_sink sink = buffer_sink(&log->line);
    buffer_clear(&log->line);
    command_write_line(command, log->steps, &sink);
}

void journal_enter_plugin(cairn_simulation *simulation) {
    supervision *shared = simulation->journal ? simulation->journal->supervision : NULL;
    supervision_enter_plugin(shared);
    if (shared)
        shared->extra_seconds =
            (uint32_t)(simulation_status(simulation).part_count / PARTS_PER_SECOND +
                       (simulation->trail.start.size + trail_command_bytes(&simulation->trail)) /
                           BYTES_PER_SECOND);
}

void journal_leave_plugin(cairn_simulation *simulation) {
    if (simulation->journal)
        supervision_leave_plugin(simulation->journal->supervision);
}

void journal_begin_command(cairn_simulation *simulation, const cairn_command *command) {
    journal *log = simulation->journal;
    if (!log)
        return;
    encode_line(log, command);
    if (log->supervision)
        log->supervision->extra_seconds += (uint32_t)(log->line.size / BYTES_PER_SECOND);
    log->line_start = log->stream.size;
    add(simulation, buffer_bytes(&log->line));
}

/* Recovery stops at the first line that it cannot read, and a typed command may nest deeper than
 * the JSON reader allows. */
static bool is_readable(cairn_bytes line) {
    return json_measure(line).depth <= JSON_NESTING_LIMIT;
}

void journal_end_command(cairn_simulation *simulation, bool was_applied) {
    journal *log = simulation->journal;
    if (!log)
        return;
    log->has_edits |= was_applied;
    if (!log->stream.is_open)
        return;
    if (!was_applied && !growing_file_cut(&log->stream, log->line_start))
        stop_writing(simulation, "the journal cannot be cut");
    else if (was_applied && !is_readable(buffer_bytes(&log->line)))
        stop_writing(simulation, "the journal cannot hold a command");
    else if (was_applied)
        add(simulation, text_bytes("\n"));
}

void journal_add_step(cairn_simulation *simulation) {
    journal *log = simulation->journal;
    if (!log)
        return;
    log->steps++;
    encode_line(log, &(cairn_command){.op = CAIRN_OP_GROUP}); /* empty: only its step matters */
    buffer_append_text(&log->line, "\n");
    add(simulation, buffer_bytes(&log->line));
}

void journal_note_recovery(cairn_simulation *simulation) {
    if (simulation->journal)
        simulation->journal->has_edits = true;
}

void journal_note_swap(cairn_simulation *simulation) {
    if (simulation->journal)
        supervision_note_library(simulation->journal->supervision,
                                 &simulation->view.library->source);
}

static bool open_folder(journal *log, cairn_error *error) {
    char root[CAIRN_PATH_CAPACITY], stamp[CLOCK_STAMP_CAPACITY];
    clock_stamp(stamp);
    if (!journal_folder_root(root, error) ||
        !path_format(log->folder, "%s", journal_file(root, stamp).text) ||
        !folder_make(log->folder, error))
        return false;
    log->lock = folder_lock(log->folder);
    if (log->lock < 0)
        return error_set(error, "%s: cannot lock the folder", log->folder);
    log->flusher = flusher_start(log->folder);
    return log->flusher || error_out_of_memory(error);
}

bool journal_open(cairn_simulation *simulation, cairn_bytes world, cairn_error *error) {
    journal *log = malloc(sizeof *log);
    if (!log)
        return error_out_of_memory(error);
    *log = (journal){.lock = -1, .supervision = host_get_options(simulation->host)->supervision};
    simulation->journal = log;
    if (!open_folder(log, error) || !write_generation(log, world, false, error)) {
        journal_close(log);
        simulation->journal = NULL;
        return false;
    }
    supervision_note_library(log->supervision, &simulation->view.library->source);
    if (log->supervision)
        path_format(log->supervision->folder, "%s", log->folder);
    return true;
}

static bool keep_file(journal *log, const char *name, cairn_bytes content, cairn_error *error) {
    bool done = file_write_lazily(journal_file(log->folder, name).text, content, error);
    flusher_notify(log->flusher, log->generation);
    return done;
}

/* One file holds both the path and the fingerprint, so that a crash cannot part them. */
static bool write_document(cairn_simulation *simulation, cairn_error *error) {
    journal *log = simulation->journal;
    byte_buffer content = {0};
    buffer_append(&content, log->document, strlen(log->document) + 1);
    put_u64(&content, known_files_find(&simulation->files, log->document));
    bool done = content.failed ? error_out_of_memory(error)
                               : keep_file(log, DOCUMENT_FILE, buffer_bytes(&content), error);
    buffer_release(&content);
    return done;
}

bool journal_name_document(cairn_simulation *simulation, const char *document, cairn_error *error) {
    char path[CAIRN_PATH_CAPACITY] = "";
    if (document && !path_make_absolute(path, document))
        return error_set(error, "%s: the path is too long", document);
    path_format(simulation->journal->document, "%s", path);
    return write_document(simulation, error);
}

void journal_note_save(cairn_simulation *simulation) {
    if (simulation->journal)
        write_document(simulation, NULL);
}

bool journal_keep_original(cairn_simulation *simulation, cairn_bytes checkpoint,
                           cairn_error *error) {
    return !simulation->journal || keep_file(simulation->journal, ORIGINAL_FILE, checkpoint, error);
}

void journal_close(journal *log) {
    if (!log)
        return;
    flusher_stop(log->flusher);
    growing_file_close(&log->stream);
    if (log->supervision && log->has_edits)
        path_format(log->supervision->closed, "%s", log->folder);
    else if (log->lock >= 0)
        folder_discard(log->folder);
    if (log->supervision)
        log->supervision->folder[0] = 0;
    folder_unlock(log->lock);
    buffer_release(&log->line);
    free(log);
}
