/* The file is its signature and then records: each is sized bytes and their XXH3 in 64 bits. The
 * first holds a recorder's state, and the others hold events as they travel. */
#include "world/autosave.h"

#include <formats/error.h>
#include <formats/log.h>
#include <formats/path.h>
#include <formats/text.h>
#include <xxhash.h>

#define SIGNATURE "Cairn autosave 1\n"

/* Seconds that steps and keys may wait; and after which the file starts anew, which bounds the time
 * that coming back takes. */
static const double LONGEST_WAIT = 2, LONGEST_REPLAY = 30;
/* Bytes of events after which it starts anew too. */
static const size_t MOST_ADDED = (size_t)64 << 20;

static void put_record(byte_buffer *file, cairn_bytes content) {
    put_sized(file, content);
    put_u64(file, XXH3_64bits(content.data, content.size));
}

/* False at the end, or at a record that a kill or a power cut has left unfinished. */
static bool take_record(byte_reader *file, cairn_bytes *content) {
    *content = take_sized(file);
    return take_u64(file) == XXH3_64bits(content->data, content->size) && !file->failed;
}

static void close_file(autosave *self) {
    if (self->file)
        fclose(self->file);
    self->file = NULL;
    buffer_clear(&self->waiting);
}

static bool start_anew(autosave *self, shared_world *world, double now, cairn_error *error) {
    byte_buffer state = {0}, content = {0};
    cairn_sink sink = buffer_sink(&state);
    close_file(self);
    bool done = world->replica->write(world->recorder, &sink, error);
    buffer_append_text(&content, SIGNATURE);
    put_record(&content, buffer_bytes(&state));
    done = done && (!content.failed || error_out_of_memory(error)) &&
           world->files->write(self->path, buffer_bytes(&content), error);
    /* cairn_files.append would wait for the disk, and hold up every player with each edit. */
    self->file = done ? fopen(self->path, "ab") : NULL;
    self->started_at = now;
    self->added = 0;
    buffer_release(&state);
    buffer_release(&content);
    return done && (self->file || error_set(error, "%s: it cannot be opened", self->path));
}

static bool add_waiting(autosave *self) {
    byte_buffer record = {0};
    put_record(&record, buffer_bytes(&self->waiting));
    bool done = !self->waiting.failed && !record.failed &&
                fwrite(record.data, 1, record.size, self->file) == record.size &&
                !fflush(self->file);
    self->added += record.size;
    buffer_clear(&self->waiting);
    buffer_release(&record);
    return done;
}

static void write_now(autosave *self, shared_world *world, double now) {
    cairn_error error;
    bool may_add =
        self->file && now - self->started_at < LONGEST_REPLAY && self->added < MOST_ADDED;
    bool done = (may_add && add_waiting(self)) || start_anew(self, world, now, &error);
    if (!done && !self->has_warned)
        host_log(world->host, CAIRN_LOG_WARNING, "edits are not safe from a crash: %s",
                 error.message);
    self->is_behind = self->has_warned = !done;
    self->has_edit = false;
    self->written_at = now;
}

void autosave_commit(autosave *self, shared_world *world, double now) {
    if (self->is_behind &&
        ((self->has_edit && !self->has_warned) || now - self->written_at > LONGEST_WAIT))
        write_now(self, world, now);
}

void autosave_add(autosave *self, const message *event) {
    if (self->file)
        message_write(event, &self->waiting);
    self->is_behind = *self->path;
    self->has_edit |= event->type == MESSAGE_CHANGE && event->flags & IS_EDIT;
}

void autosave_interrupt(autosave *self) {
    close_file(self);
    self->is_behind = *self->path;
}

static bool replay(shared_world *world, cairn_bytes content, cairn_error *error) {
    byte_reader file = reader_over(content);
    cairn_bytes record;
    if (!text_equals(take_bytes(&file, strlen(SIGNATURE)), SIGNATURE) ||
        !take_record(&file, &record))
        return error_set(error, "it is not an autosave, or is damaged");
    if (!world->replica->read(world->recorder, record, error))
        return false;
    while (take_record(&file, &record)) {
        byte_reader events = reader_over(record);
        for (message event; message_read(&events, SIZE_MAX, &event) == MESSAGE_WHOLE;)
            if (!world_take_event(world, &event, error))
                host_log(world->host, CAIRN_LOG_WARNING, "part of the autosave is passed over: %s",
                         error->message);
    }
    return true;
}

static bool recover(const autosave *self, shared_world *world, cairn_error *error) {
    byte_buffer content = {0};
    cairn_sink sink = buffer_sink(&content);
    bool done =
        world->files->read(self->path, 0, &sink, error) &&
        (replay(world, buffer_bytes(&content), error) || error_prefix(error, "%s", self->path));
    buffer_release(&content);
    return done;
}

bool autosave_open(autosave *self, shared_world *world, const char *path, double now,
                   cairn_error *error) {
    cairn_file_status status;
    *self = (autosave){.written_at = now};
    if (!path_format(self->path, "%s", path))
        return error_set(error, "%s: the path is too long", path);
    return (!world->files->status(path, &status) || recover(self, world, error)) &&
           start_anew(self, world, now, error);
}

void autosave_close(autosave *self, shared_world *world, double now) {
    if (self->is_behind)
        write_now(self, world, now);
    close_file(self);
    buffer_release(&self->waiting);
}
