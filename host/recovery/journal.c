#include "recovery/journal.h"

#include "formats/error.h"
#include "formats/json_slices.h"
#include "formats/number.h"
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

/* A new checkpoint is due when replaying the stream would take this many seconds, or this many
 * times as long as a checkpoint does if that is longer; or when the stream has this many bytes. */
#define LONGEST_REPLAY 2.0
#define REPLAY_TO_CHECKPOINT_RATIO 30.0
#define LARGEST_STREAM (UINT64_C(16) << 20)
/* s between tries, while the disk is full. */
#define RETRY_INTERVAL 5.0
/* A call into a plugin may take one more second for each so many parts, before it is a hang. */
#define PARTS_PER_SECOND 5000

struct journal {
    char folder[CAIRN_PATH_CAPACITY];
    int lock;
    flusher *flusher;
    supervision *supervision;

    uint64_t generation, steps; /* the steps count from its checkpoint */
    growing_file stream;        /* closed while the journal is broken */
    uint64_t line_start;
    byte_buffer line;

    bool is_due, has_warned, has_edits;
    double call_start, replay_seconds, checkpoint_seconds, retry_time;
};

static void break_off(cairn_simulation *simulation, const char *reason) {
    journal *log = simulation->journal;
    if (!log->has_warned)
        host_log(simulation->host, CAIRN_LOG_WARNING, "edits are not safe from a crash: %s",
                 reason);
    log->has_warned = true;
    log->retry_time = clock_seconds() + RETRY_INTERVAL;
    growing_file_close(&log->stream);
}

static bool write_generation(journal *log, cairn_bytes checkpoint, bool continues,
                             cairn_error *error) {
    char path[CAIRN_PATH_CAPACITY];
    log->generation += continues && log->stream.is_open ? 1 : 2;
    log->steps = 0;
    growing_file_close(&log->stream);
    return file_write_lazily(
               generation_file(path, log->folder, log->generation, CHECKPOINT_EXTENSION),
               checkpoint, error) &&
           growing_file_create(
               &log->stream, generation_file(path, log->folder, log->generation, STREAM_EXTENSION),
               error);
}

static bool begin_generation(cairn_simulation *simulation, cairn_bytes checkpoint, bool continues,
                             cairn_error *error) {
    journal *log = simulation->journal;
    byte_buffer made = {0};
    cairn_sink sink = buffer_sink(&made);
    double start = clock_seconds();
    bool done =
        (checkpoint.size || simulation_checkpoint(simulation, &sink, error)) &&
        write_generation(log, checkpoint.size ? checkpoint : buffer_bytes(&made), continues, error);
    buffer_release(&made);
    log->checkpoint_seconds = clock_seconds() - start;
    log->replay_seconds = 0;
    log->is_due = false;
    log->has_warned &= !done;
    flusher_notify(log->flusher, log->generation);
    return done;
}

static void begin_generation_or_warn(cairn_simulation *simulation, cairn_bytes checkpoint,
                                     bool continues) {
    cairn_error error;
    if (!begin_generation(simulation, checkpoint, continues, &error))
        break_off(simulation, error.message);
}

static bool is_checkpoint_due(const journal *log) {
    if (!log->stream.is_open)
        return clock_seconds() > log->retry_time;
    return log->is_due || log->stream.size > LARGEST_STREAM ||
           (log->replay_seconds > LONGEST_REPLAY &&
            log->replay_seconds > REPLAY_TO_CHECKPOINT_RATIO * log->checkpoint_seconds);
}

static void add(cairn_simulation *simulation, cairn_bytes text) {
    journal *log = simulation->journal;
    if (log->stream.is_open && (log->line.failed || !growing_file_add(&log->stream, text)))
        break_off(simulation, "the journal cannot be written; is the disk full?");
    flusher_notify(log->flusher, log->generation);
}

static void start_line(journal *log) {
    char number[NUMBER_TEXT_CAPACITY];
    number_format_unsigned(log->steps, number);
    buffer_clear(&log->line);
    buffer_append_text(&log->line, "{\"step\": ");
    buffer_append_text(&log->line, number);
}

void journal_enter_plugin(cairn_simulation *simulation) {
    supervision *shared = simulation->journal ? simulation->journal->supervision : NULL;
    supervision_enter_plugin(shared);
    if (shared)
        shared->patience = (uint32_t)(simulation_status(simulation).part_count / PARTS_PER_SECOND);
}

void journal_leave_plugin(cairn_simulation *simulation) {
    if (simulation->journal)
        supervision_leave_plugin(simulation->journal->supervision);
}

static void begin_call(cairn_simulation *simulation) {
    if (is_checkpoint_due(simulation->journal))
        begin_generation_or_warn(simulation, (cairn_bytes){0}, true);
    simulation->journal->call_start = clock_seconds();
    journal_enter_plugin(simulation);
}

static void end_call(cairn_simulation *simulation) {
    journal_leave_plugin(simulation);
    simulation->journal->replay_seconds += clock_seconds() - simulation->journal->call_start;
}

void journal_begin_command(cairn_simulation *simulation, cairn_bytes command) {
    journal *log = simulation->journal;
    if (!log)
        return;
    begin_call(simulation);
    start_line(log);
    for (json_slicer member = json_slice_object(command); json_slice_next(&member);) {
        if (json_slice_equals(member.key, "step"))
            continue;
        buffer_append_text(&log->line, ", ");
        buffer_append(&log->line, member.key.data, member.key.size);
        buffer_append_text(&log->line, ": ");
        buffer_append(&log->line, member.value.data, member.value.size);
    }
    buffer_append_text(&log->line, "}");
    for (size_t i = 0; i < log->line.size; i++)
        if (log->line.data[i] == '\n' || log->line.data[i] == '\r')
            log->line.data[i] = ' ';
    log->line_start = log->stream.size;
    add(simulation, buffer_bytes(&log->line));
}

void journal_end_command(cairn_simulation *simulation, bool was_applied) {
    journal *log = simulation->journal;
    if (!log)
        return;
    end_call(simulation);
    log->has_edits |= was_applied;
    if (was_applied)
        add(simulation, text_bytes("\n"));
    else if (log->stream.is_open && !growing_file_cut(&log->stream, log->line_start))
        break_off(simulation, "the journal cannot be cut");
}

void journal_begin_step(cairn_simulation *simulation) {
    if (simulation->journal)
        begin_call(simulation);
}

void journal_end_step(cairn_simulation *simulation, bool was_taken) {
    journal *log = simulation->journal;
    if (!log)
        return;
    end_call(simulation);
    if (!was_taken)
        return;
    log->steps++;
    start_line(log);
    buffer_append_text(&log->line, ", \"op\": \"group\", \"commands\": []}\n");
    add(simulation, buffer_bytes(&log->line));
}

void journal_note_recovery(cairn_simulation *simulation) {
    if (simulation->journal)
        simulation->journal->has_edits = true;
}

void journal_note_load(cairn_simulation *simulation, cairn_bytes checkpoint) {
    if (simulation->journal)
        begin_generation_or_warn(simulation, checkpoint, false);
}

/* The checkpoint waits for the next call, so that it does not lengthen the swap's pause. */
void journal_note_swap(cairn_simulation *simulation) {
    if (!simulation->journal)
        return;
    simulation->journal->is_due = true;
    supervision_note_library(simulation->journal->supervision, &simulation->view.library->source);
}

static bool open_folder(journal *log, cairn_error *error) {
    char root[CAIRN_PATH_CAPACITY], stamp[CLOCK_STAMP_CAPACITY];
    clock_stamp(stamp);
    if (!journal_folder_root(root, error) ||
        !folder_make(journal_file(log->folder, root, stamp), error))
        return false;
    log->lock = folder_lock(log->folder);
    if (log->lock < 0)
        return error_set(error, "%s: cannot lock the folder", log->folder);
    log->flusher = flusher_start(log->folder);
    return log->flusher || error_out_of_memory(error);
}

static bool open_journal(cairn_simulation *simulation, cairn_error *error) {
    journal *log = malloc(sizeof *log);
    if (!log)
        return error_out_of_memory(error);
    *log = (journal){.lock = -1, .supervision = host_get_options(simulation->host)->supervision};
    simulation->journal = log;
    if (!open_folder(log, error) || !begin_generation(simulation, (cairn_bytes){0}, false, error)) {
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
    char path[CAIRN_PATH_CAPACITY];
    bool done = file_write_lazily(journal_file(path, log->folder, name), content, error);
    flusher_notify(log->flusher, log->generation);
    return done;
}

bool journal_keep(cairn_simulation *simulation, const char *document, cairn_error *error) {
    char path[CAIRN_PATH_CAPACITY] = "";
    if (document && !path_make_absolute(path, document))
        return error_set(error, "%s: the path is too long", document);
    return (simulation->journal || open_journal(simulation, error)) &&
           keep_file(simulation->journal, DOCUMENT_FILE, text_bytes(path), error);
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
